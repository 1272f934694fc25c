/// A component as it will be exported, and the zones that its times were read in.
///
/// A class, so that the copies of an event share one text.
package final class SourceText: Sendable {
    /// UTF-8, folded, with CRLF.
    package let bytes: [UInt8]
    package let usage: ZoneUsage
    /// Whether it came with no sign of its age, so that its `DTSTAMP` is only the time at which it was read.
    package let isUndated: Bool
    /// Whether it was decoded, and so may be anything. The writer checks it before any of it is stored.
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
    package var owner: OwnAddresses = OwnAddresses()

    package static func == (_: EventOrigin, _: EventOrigin) -> Bool { true }
    package func hash(into hasher: inout Hasher) {}
}
