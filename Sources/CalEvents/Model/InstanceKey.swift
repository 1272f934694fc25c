import CalDates

/// Names an instance of a series, in whichever form or zone its time is written. Keys sort as their instances do.
///
/// Keys of different series, or for different viewers of a floating series, say nothing about each other.
package struct InstanceKey: Hashable, Comparable, Sendable {
    /// Sorts before the key of every instance.
    package static let lowest: InstanceKey = InstanceKey(Instant(seconds: .min))
    /// Sorts after the key of every instance.
    package static let highest: InstanceKey = InstanceKey(Instant(seconds: .max))

    /// When the instance starts. For an all-day series, that is the start of its day in UTC.
    package let instant: Instant

    package init(_ instant: Instant) {
        self.instant = instant
    }

    /// The lowest key after this one.
    var next: InstanceKey { InstanceKey(instant + 1) }

    package static func < (first: InstanceKey, second: InstanceKey) -> Bool { first.instant < second.instant }
}

extension Range<InstanceKey> {
    /// The keys of the instances that start at these instants.
    init(instants: Range<Instant>) {
        self = InstanceKey(instants.lowerBound)..<InstanceKey(instants.upperBound)
    }

    /// The keys from before the year 1 up to `end`, which is left out.
    init(before end: InstanceKey) {
        let first = InstanceKey(Zone.utc.start(of: Day.supported.lowerBound - 1))
        self = first..<Swift.max(first, end)
    }

    /// The keys from `first` until the year 9999 ends.
    init(from first: InstanceKey) {
        self = first..<Swift.max(first, InstanceKey(.endOfTime))
    }
}
