import CalSupport
import Foundation

/// A calendar day, with no time and no zone.
///
/// A day is a number, so arithmetic on days cannot be upset by a change of the clocks. Days are `Strideable`:
/// `first...last` is a collection. Year, month and day are those of the proleptic Gregorian calendar.
///
/// ```swift
/// let day = Day(2014, 9, 2)
/// day.weekday             // .tuesday
/// (day + 30).description  // "2014-10-02"
/// ```
public struct Day: Hashable, Strideable, Sendable {
    /// Arithmetic stops this many days from 1970 instead of overflowing.
    @inlinable package static var limit: Int { 100_000_000 }
    static let yearLimit = limit / 366

    /// The days that can be typed, read from a file or written to one: the years 1 to 9999.
    public static let supported = Day(1, 1, 1)...Day(9999, 12, 31)

    /// The days since 1 January 1970.
    public let number: Int

    /// The day that is `number` days after 1 January 1970.
    @inlinable public init(number: Int) {
        self.number = number.limited(to: Self.limit)
    }

    /// The day with these numbers, or the nearest that exists: `Day(2014, 2, 30)` is 28 February.
    public init(_ year: Int, _ month: Int, _ day: Int) {
        let year = year.limited(to: Self.yearLimit)
        let month = month.clamped(to: 1...12)
        let day = day.clamped(to: 1...Gregorian.dayCount(year: year, month: month))
        self.init(number: Gregorian.dayNumber(year: year, month: month, day: day))
    }

    /// The day with exactly these numbers, or `nil` if the years 1 to 9999 have none.
    public init?(year: Int, month: Int, day: Int) {
        guard (1...9999).contains(year), (1...12).contains(month) else { return nil }
        guard (1...Gregorian.dayCount(year: year, month: month)).contains(day) else { return nil }
        self.init(year, month, day)
    }

    /// The day that it is in `zone` at `date`.
    public init(_ date: Date, in zone: Zone) {
        self = zone.wallTime(at: date).day
    }

    /// The Gregorian year, month and day of the month.
    public var components: (year: Int, month: Int, day: Int) { Gregorian.components(dayNumber: number) }

    /// The Gregorian year.
    public var year: Int { components.year }

    /// The Gregorian month that holds the day. Its ``Month/number`` is from 1 to 12.
    public var month: Month { Month(containing: self) }

    /// The day of the week.
    public var weekday: Weekday { Weekday.thursday.advanced(by: number) }

    /// The instant by which to ask Foundation about this day, in UTC.
    package var noonUTC: Date { Date(unixSeconds: number * .day + 12 * .hour) }

    /// The first day of the week that holds this day.
    public func startOfWeek(firstWeekday: Weekday) -> Day {
        self - firstWeekday.days(until: weekday)
    }

    /// The first such weekday from this day on.
    package func first(_ weekday: Weekday) -> Day {
        self + self.weekday.days(until: weekday)
    }

    /// The week of the year. Week 1 is the first with `minimumDays` in the year; the defaults are ISO 8601's.
    public func weekNumber(firstWeekday: Weekday = .monday, minimumDays: Int = 4) -> Int {
        // The week belongs to the year in which its last `minimumDays` begin.
        let decidingDay = startOfWeek(firstWeekday: firstWeekday) + (7 - minimumDays.clamped(to: 1...7))
        return (decidingDay - Day(decidingDay.year, 1, 1)) / 7 + 1
    }

    /// The same day of a later or earlier month, or that month's last day if it is too short.
    public func adding(months: Int, in system: CalendarSystem = .gregorian) -> Day {
        let month = Month(containing: self, in: system)
        return month.advanced(by: months).day(month.number(of: self))
    }

    /// The day that many days later.
    @inlinable public func advanced(by days: Int) -> Day { Day(number: number + days.limited(to: 2 * Self.limit)) }

    /// The days from this day to `other`.
    @inlinable public func distance(to other: Day) -> Int { other.number - number }

    /// The day that many days later.
    @inlinable public static func + (day: Day, days: Int) -> Day { day.advanced(by: days) }

    /// The day that many days earlier.
    @inlinable public static func - (day: Day, days: Int) -> Day { day.advanced(by: -days.limited(to: 2 * limit)) }

    /// The days from `earlier` to `later`.
    @inlinable public static func - (later: Day, earlier: Day) -> Int { earlier.distance(to: later) }

    /// Whether two days are the same.
    @inlinable public static func == (first: Day, second: Day) -> Bool { first.number == second.number }

    /// Whether the first day comes before the second.
    @inlinable public static func < (first: Day, second: Day) -> Bool { first.number < second.number }
}

extension Day: LosslessStringConvertible, TextCodable {
    /// Reads `2014-09-02`. ``DateParser`` reads the other ways that people write a day.
    public init?(_ description: String) {
        guard let day = Day(inAnyYear: description), Day.supported.contains(day) else { return nil }
        self = day
    }

    /// Reads the description of any day, also outside the years 1 to 9999.
    package init?(inAnyYear text: String) {
        let unsigned = text.utf8.drop { $0 == "-" }
        guard let numbers = unsigned.numbers(separatedBy: "-"), numbers.count == 3 else { return nil }
        guard numbers[0] < 1_000_000, (1...12).contains(numbers[1]), numbers[2] <= 31 else { return nil }

        let year = text.hasPrefix("-") ? -numbers[0] : numbers[0]
        self.init(number: Gregorian.dayNumber(year: year, month: numbers[1], day: numbers[2]))
        guard description == text else { return nil }
    }

    /// The day in ISO 8601: `2014-09-02`.
    public var description: String {
        let (year, month, day) = components
        return "\(year.padded(to: 4))-\(month.padded(to: 2))-\(day.padded(to: 2))"
    }
}

/// A day of the week, numbered as Foundation numbers them.
public enum Weekday: Int, CaseIterable, Hashable, Codable, Sendable {
    case sunday = 1
    case monday, tuesday, wednesday, thursday, friday, saturday

    /// The weekday that many days later, or earlier if `days` is negative.
    public func advanced(by days: Int) -> Weekday {
        Weekday(rawValue: (rawValue - 1 + days % 7).modulo(7) + 1) ?? self
    }

    /// How many days it takes to reach `other`, from 0 to 6.
    public func days(until other: Weekday) -> Int {
        (other.rawValue - rawValue).modulo(7)
    }

    /// The seven weekdays, starting with this one.
    public var week: [Weekday] { (0..<7).map(advanced(by:)) }

    /// Reads an English name or at least two letters of it, in any case.
    public init?(name: String) {
        guard let number = EnglishNames.position(of: name, in: EnglishNames.weekdays, minLetters: 2) else { return nil }
        self.init(rawValue: number)
    }

    package var englishName: String { EnglishNames.weekdays[rawValue - 1] }
}
