import CalSupport
import Foundation

/// A point in time, to the second, that is the same in every zone. A ``Zone`` turns it into a ``WallTime``, and back.
///
/// The public API speaks in `Date`; inside, whole seconds keep comparisons exact.
@usableFromInline
package struct Instant: Hashable, Strideable, Sendable {
    /// The seconds since 1970-01-01T00:00 in UTC.
    @usableFromInline package let seconds: Int

    @inlinable package init(seconds: Int) {
        self.seconds = seconds
    }

    /// The second in which `date` lies.
    package init(_ date: Date) {
        self.init(seconds: date.unixSeconds)
    }

    /// When a clock that is `offset` seconds ahead of UTC shows `time`.
    @inlinable package init(_ time: WallTime, offset: Int) {
        self.init(seconds: time.seconds - offset)
    }

    /// The last second of the year 9999 in UTC.
    package static let endOfTime: Instant = Instant(.endOfTime, offset: 0)

    /// What a clock that is `offset` seconds ahead of UTC shows at this instant.
    @inlinable package func wallTime(offset: Int) -> WallTime {
        WallTime(seconds: seconds + offset)
    }

    @inlinable package func advanced(by seconds: Int) -> Instant { Instant(seconds: self.seconds + seconds) }

    @inlinable package func distance(to other: Instant) -> Int { other.seconds - seconds }

    @inlinable package static func + (instant: Instant, seconds: Int) -> Instant { instant.advanced(by: seconds) }

    @inlinable package static func - (instant: Instant, seconds: Int) -> Instant { instant.advanced(by: -seconds) }

    /// The seconds from `earlier` to `later`.
    @inlinable package static func - (later: Instant, earlier: Instant) -> Int { earlier.distance(to: later) }

    @inlinable package static func == (first: Instant, second: Instant) -> Bool { first.seconds == second.seconds }

    @inlinable package static func < (first: Instant, second: Instant) -> Bool { first.seconds < second.seconds }
}

extension Date {
    package init(_ instant: Instant) {
        self.init(unixSeconds: instant.seconds)
    }

    package init(unixSeconds: Int) {
        self.init(timeIntervalSince1970: TimeInterval(unixSeconds))
    }

    /// The whole seconds since 1970, held to the range in which arithmetic on days is safe.
    package var unixSeconds: Int { Int(flooring: timeIntervalSince1970, limit: Day.limit * .day) }
}

extension DateInterval {
    package init(instants: Range<Instant>) {
        self.init(start: Date(instants.lowerBound), end: Date(instants.upperBound))
    }
}
