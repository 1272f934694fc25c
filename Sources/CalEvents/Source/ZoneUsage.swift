import CalDates

/// A `TZID` as a file wrote it, and what it meant there.
package struct ZoneReference: Hashable, Sendable {
    /// Stands for the viewer's zone, where floating times are if their calendar names no other.
    package static let viewer: ZoneReference = ZoneReference(name: "", zone: nil)

    package let name: String
    /// `nil` if the name could not be resolved.
    package let zone: Zone?

    package init(name: String, zone: Zone?) {
        self.name = name
        self.zone = zone
    }
}

/// What some components' times mean because of the file around them. An export has to preserve it.
package struct ZoneUsage: Hashable, Sendable {
    /// The `TZID`s that are used.
    package var named: [ZoneReference] = []
    /// The zones that floating times are in: an `X-WR-TIMEZONE`, or the viewer's.
    package var floating: [ZoneReference] = []

    package init() {}
}
