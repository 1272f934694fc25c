import CalDates

/// A component as it will be exported, and the zones that its times were read in.
///
/// A class, so that the copies of an event share one text.
package final class SourceText: Sendable {
    /// UTF-8, folded, with CRLF.
    package let bytes: [UInt8]
    package let usage: ZoneUsage
    /// Whether it came without `DTSTAMP` or `LAST-MODIFIED`, so that its `DTSTAMP` is only the time of its import.
    package let isUndated: Bool
    /// Whether it came from a `Decoder`, and so is not trusted. The writer checks it before any of it is stored.
    package let isUnchecked: Bool

    package init(_ bytes: [UInt8], usage: ZoneUsage, isUndated: Bool = false, isUnchecked: Bool = false) {
        self.bytes = bytes
        self.usage = usage
        self.isUndated = isUndated
        self.isUnchecked = isUnchecked
    }
}

/// Where an event was read from. It is no part of the event's equality, which is about what the event says.
package struct EventOrigin: Hashable, Sendable {
    /// `nil` for an event that was made in code and has not been written yet.
    package var text: SourceText?
    /// Whose calendar it is in.
    package var owner = OwnAddresses()

    package static func == (_: EventOrigin, _: EventOrigin) -> Bool { true }
    package func hash(into hasher: inout Hasher) {}
}

/// A `TZID` as a file wrote it, and what it meant there.
package struct ZoneReference: Hashable, Sendable {
    /// Stands for the viewer's zone, where floating times are if their calendar names no other.
    package static let viewer = ZoneReference(name: "", zone: nil)

    package let name: String
    /// `nil` if the name could not be resolved.
    package let zone: Zone?

    package init(name: String, zone: Zone?) {
        self.name = name
        self.zone = zone
    }
}

/// The zones that some components' times were read in, which their file decided. An export has to preserve them.
package struct ZoneUsage: Hashable, Sendable {
    /// The `TZID`s that are used.
    package var named: [ZoneReference] = []
    /// The zones that floating times are in: an `X-WR-TIMEZONE`, or the viewer's.
    package var floating: [ZoneReference] = []

    package init() {}
}
