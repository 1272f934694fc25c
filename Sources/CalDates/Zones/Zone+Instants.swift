import CalSupport

/// Between instants and what the zone's clocks show.
extension Zone {
    package func offset(at instant: Instant) -> Int {
        rules.offset(at: instant)
    }

    package func wallTime(at instant: Instant) -> WallTime {
        instant.wallTime(offset: offset(at: instant))
    }

    package func instant(at time: WallTime) -> Instant {
        Self.instant(at: time, offsetAt: offset(at:))
    }

    /// When the clocks first show `time` or later. For a time that they skip, that is the moment they jump.
    package func firstInstant(reaching time: WallTime) -> Instant {
        Self.firstInstant(reaching: time, offsetAt: offset(at:))
    }

    package func start(of day: Day) -> Instant {
        firstInstant(reaching: WallTime(day))
    }

    package func instants(of days: ClosedRange<Day>) -> Range<Instant> {
        let first = start(of: days.lowerBound)
        return first..<max(first, start(of: days.upperBound + 1))
    }

    /// The days on which `instants` lie. An empty range lies on the day of its start.
    package func days(touchedBy instants: Range<Instant>) -> ClosedRange<Day> {
        let first = wallTime(at: instants.lowerBound).day
        guard !instants.isEmpty else { return first...first }
        return first...max(first, wallTime(at: instants.upperBound - 1).day)
    }

    /// The least and the greatest offset within two days of `instant`.
    package func offsets(near instant: Instant) -> ClosedRange<Int> {
        let before = offset(at: instant - 2 * .day)
        let during = offset(at: instant)
        let after = offset(at: instant + 2 * .day)
        return min(before, during, after)...max(before, during, after)
    }

    /// The work of ``instant(at:)``, for any source of offsets.
    @inline(__always)
    static func instant(at time: WallTime, offsetAt: (Instant) -> Int) -> Instant {
        // No offset reaches a day, so these two lie on either side of any change that matters.
        let offsetBefore = offsetAt(Instant(time, offset: .day))
        let offsetAfter = offsetAt(Instant(time, offset: -.day))

        let beforeChange = Instant(time, offset: offsetBefore)
        if offsetBefore == offsetAfter || offsetAt(beforeChange) == offsetBefore {
            return beforeChange
        }

        let afterChange = Instant(time, offset: offsetAfter)
        let isSkipped = offsetAt(afterChange) != offsetAfter
        if isSkipped {
            return beforeChange
        }
        return afterChange
    }

    /// The work of ``firstInstant(reaching:)``, for any source of offsets.
    static func firstInstant(reaching time: WallTime, offsetAt: (Instant) -> Int) -> Instant {
        func secondsPastTime(at instant: Instant) -> Int {
            instant - Instant(time, offset: offsetAt(instant))
        }

        let instant = instant(at: time, offsetAt: offsetAt)
        let skipped = secondsPastTime(at: instant)
        guard skipped > 0 else { return instant }
        return ((instant - skipped)..<instant).partitionPoint { secondsPastTime(at: $0) >= 0 }
    }
}
