import CalDates

/// A `TZID` as a file wrote it, and what it meant there.
package struct ZoneReference: Hashable, Sendable {
    /// Stands for the viewer's zone, where floating times are if their calendar names no other.
    package static let viewer: ZoneReference = ZoneReference(name: "", zone: nil)

    package let name: String
    /// `nil` if the name could not be resolved.
    package let zone: Zone?

    package init(name: String, zone: Zone?) {
        (self.name, self.zone) = (name, zone)
    }
}

/// What some components' times mean because of the file around them. An export has to preserve it.
package struct ZoneUsage: Hashable, Sendable {
    /// The `TZID`s that are used.
    package var named: [ZoneReference] = []
    /// The zones that floating times are in: an `X-WR-TIMEZONE`, or the viewer's.
    package var floating: [ZoneReference] = []

    package init() {}

    mutating func formUnion(_ other: ZoneUsage) {
        // Past the limit the series is refused, so the rest need not be gathered.
        for reference in other.named where named.count <= ICSLimits.zonesPerSeries && !named.contains(reference) {
            named.append(reference)
        }
        for reference in other.floating where !floating.contains(reference) { floating.append(reference) }
    }
}

/// Gives meaning to the times of a component.
struct ZoneScope: Sendable {
    /// Where floating times are.
    let floating: ZoneReference
    let resolve: @Sendable (String) -> Zone?
}

extension ZoneScope {
    /// The scope in which a component was once read, with more zones that go by their own names.
    init(_ usage: ZoneUsage, adding zones: [Zone] = []) {
        self.init(floating: usage.floating.first ?? .viewer) { name in
            zones.first { $0.identifier == name } ?? usage.named.first { $0.name == name }?.zone
        }
    }
}
