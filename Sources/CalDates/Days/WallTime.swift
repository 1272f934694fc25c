import CalSupport

/// What a calendar and a clock on the wall show: a day and a time of day, with no zone.
///
/// A ``Zone`` turns it into an instant, and back.
public struct WallTime: Hashable, Comparable, Sendable {
    /// Seconds since the clock showed 1970-01-01T00:00, with 86,400 in every day.
    @usableFromInline package let seconds: Int

    /// The last second of the year 9999.
    package static let endOfTime: WallTime = WallTime(Day.supported.upperBound, second: .day - 1)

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
        let parts = description.fields(separatedBy: "T")
        guard parts.count == 2, let day = Day(parts[0]) else { return nil }

        guard let clock = parts[1].utf8.numbers(separatedBy: ":"), clock.count == 3 else { return nil }
        guard clock[0] < 24, clock[1] < 60, clock[2] < 60 else { return nil }
        self.init(day, hour: clock[0], minute: clock[1], second: clock[2])
    }

    /// The time in ISO 8601: `2014-09-02T09:30:00`.
    public var description: String { "\(day.description)T\(hourAndMinute):\(second.padded(to: 2))" }
}
