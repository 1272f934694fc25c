import CalSupport
import Foundation

/// What a calendar and a clock on the wall show: a day and a time of day, with no zone.
///
/// A ``Zone`` turns it into an instant, and back.
public struct WallTime: Hashable, Comparable, Sendable {
    /// Seconds since the clock showed 1970-01-01T00:00, with 86,400 in every day.
    @usableFromInline package let seconds: Int

    /// The last second of the year 9999.
    package static let endOfTime = WallTime(Day.supported.upperBound, second: .day - 1)

    @inlinable package init(seconds: Int) {
        self.seconds = seconds.limited(to: Day.limit * .day)
    }

    /// That time on `day`. Hours, minutes and seconds past their range run on into the next.
    public init(_ day: Day, hour: Int = 0, minute: Int = 0, second: Int = 0) {
        let limit = Day.limit
        let time = hour.limited(to: limit) * .hour + minute.limited(to: limit) * .minute + second.limited(to: limit)
        self.init(seconds: day.number * .day + time)
    }

    /// A time as files write it, where 24:00:00 is the next midnight and a leap second is second 59.
    package init?(_ day: Day, writtenHour hour: Int, minute: Int, second: Int) {
        let isOnClock = (0..<24).contains(hour) && (0..<60).contains(minute) && (0...60).contains(second)
        let isEndOfDay = hour == 24 && minute == 0 && second == 0
        guard isOnClock || isEndOfDay else { return nil }
        self.init(day, hour: hour, minute: minute, second: min(second, 59))
    }

    /// The day.
    public var day: Day { Day(number: seconds.floorDivided(by: .day)) }

    /// The seconds that the clock shows since 00:00.
    public var secondOfDay: Int { seconds.modulo(.day) }

    /// The hour, from 0 to 23.
    public var hour: Int { secondOfDay / .hour }

    /// The minute, from 0 to 59.
    public var minute: Int { secondOfDay / .minute % 60 }

    /// The second, from 0 to 59.
    public var second: Int { secondOfDay % 60 }

    /// The time that the clock shows after its hands have moved on by `seconds`.
    @inlinable public func adding(seconds: Int) -> WallTime {
        WallTime(seconds: self.seconds + seconds.limited(to: Day.limit * .day))
    }

    /// Whether the first time comes before the second.
    @inlinable public static func < (first: WallTime, second: WallTime) -> Bool { first.seconds < second.seconds }

    /// The seconds that the clock's hands move from `earlier` to `later`.
    @inlinable package static func - (later: WallTime, earlier: WallTime) -> Int { later.seconds - earlier.seconds }

    /// `09:30`.
    package var hourAndMinute: String { "\(hour.padded(to: 2)):\(minute.padded(to: 2))" }
}

extension WallTime: TextCodable {
    /// Reads `2014-09-02T09:30:00`. ``DateParser`` reads the other ways that people write a time.
    public init?(_ description: String) {
        self.init(description, readingDay: { Day($0) })
    }

    /// Reads the description of any time, also outside the years 1 to 9999.
    package init?(inAnyYear text: String) {
        self.init(text, readingDay: Day.init(inAnyYear:))
        guard description == text else { return nil }
    }

    private init?(_ text: String, readingDay: (String) -> Day?) {
        let parts = text.components(separatedBy: "T")
        guard parts.count == 2, let day = readingDay(parts[0]) else { return nil }

        guard let clock = parts[1].utf8.numbers(separatedBy: ":"), clock.count == 3 else { return nil }
        guard clock[0] < 24, clock[1] < 60, clock[2] < 60 else { return nil }
        self.init(day, hour: clock[0], minute: clock[1], second: clock[2])
    }

    /// The time in ISO 8601: `2014-09-02T09:30:00`.
    public var description: String { "\(day.description)T\(hourAndMinute):\(second.padded(to: 2))" }
}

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
    package static let endOfTime = Instant(.endOfTime, offset: 0)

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

/// Lengths of time in seconds.
extension Int {
    @inlinable package static var minute: Int { 60 }
    @inlinable package static var hour: Int { 3600 }
    @inlinable package static var day: Int { 86_400 }

    /// The seconds in so many hours, and then perhaps minutes and seconds.
    init(clockFields: [Int]) {
        self = zip(clockFields, [Int.hour, .minute, 1]).map(*).reduce(0, +)
    }
}
