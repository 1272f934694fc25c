import CalDates
import CalSupport

/// How an event repeats: an `RRULE` of RFC 5545, with the calendar systems of RFC 7529.
///
/// ```swift
/// let rule = try RecurrenceRule(parsing: "FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,TH")
/// rule.phrase()  // "every 2 weeks on Monday and Thursday"
/// ```
///
/// In the lists, negative numbers count from the end, and numbers out of range match nothing.
public struct RecurrenceRule: Hashable, Sendable {
    /// The unit that a rule steps by.
    public enum Frequency: String, CaseIterable, Hashable, Codable, Sendable {
        case secondly, minutely, hourly, daily, weekly, monthly, yearly
    }

    /// A weekday, or one particular such weekday of a month or year.
    public struct NthWeekday: Hashable, Sendable {
        /// The weekday.
        public var weekday: Weekday
        /// Which one: 1 is the first, -1 the last, and `nil` every one.
        public var ordinal: Int?

        /// Every `weekday`, or the one at `ordinal`.
        public init(_ weekday: Weekday, ordinal: Int? = nil) {
            self.weekday = weekday
            self.ordinal = ordinal
        }
    }

    /// A month of the year.
    public struct MonthNumber: Hashable, Sendable, ExpressibleByIntegerLiteral {
        /// The number, from 1.
        public var number: Int
        /// Whether it is the leap month that follows that number.
        public var isLeap: Bool

        /// A month, or the leap month after it.
        public init(_ number: Int, isLeap: Bool = false) {
            self.number = number
            self.isLeap = isLeap
        }

        /// The ordinary month with that number.
        public init(integerLiteral number: Int) {
            self.init(number)
        }
    }

    /// What becomes of a day or a leap month that a year does not have.
    public enum Skip: String, Hashable, Codable, Sendable {
        case omit, backward, forward
    }

    /// `FREQ`.
    public var frequency: Frequency
    /// `INTERVAL`: how many units make a step.
    public var interval: Int
    /// `COUNT`: how many instances there are, the start included.
    public var count: Int?
    /// `UNTIL`: the last time at which an instance may start. A date covers that whole day.
    public var until: EventTime?
    /// `BYMONTH`.
    public var months: [MonthNumber] = []
    /// `BYWEEKNO`.
    public var weekNumbers: [Int] = []
    /// `BYYEARDAY`.
    public var daysOfYear: [Int] = []
    /// `BYMONTHDAY`.
    public var daysOfMonth: [Int] = []
    /// `BYDAY`.
    public var weekdays: [NthWeekday] = []
    /// `BYHOUR`.
    public var hours: [Int] = []
    /// `BYMINUTE`.
    public var minutes: [Int] = []
    /// `BYSECOND`.
    public var seconds: [Int] = []
    /// `BYSETPOS`: which of the instances in each step to keep.
    public var positions: [Int] = []
    /// `WKST`.
    public var firstWeekday: Weekday = .monday
    /// `RSCALE`: the system whose months and years the rule counts.
    public var system: CalendarSystem = .gregorian
    /// `SKIP`.
    public var skip: Skip = .omit

    /// A rule that steps by `interval` units, for ever unless `count` or `until` ends it.
    public init(_ frequency: Frequency, interval: Int = 1, count: Int? = nil, until: EventTime? = nil) {
        self.frequency = frequency
        self.interval = interval
        self.count = count
        self.until = until
    }

    /// The times that the rule gives on the wall clock, lazily and in order. `start` is always the first.
    ///
    /// No zone is involved, so `until` counts as written. ``EventSeries`` gives the occurrences of a real event.
    public func instances(from start: WallTime) -> some Sequence<WallTime> & Sendable {
        RuleInstances(first: start, rest: RuleIterator(self, start: start, through: lastWallTime, budget: .max))
    }

    /// The last time on the wall clock that `until` allows, taken as written.
    var lastWallTime: WallTime {
        guard let until else { return .endOfTime }
        return min(until.lastWallTime, .endOfTime)
    }

    /// The most that any calendar system has. A Hebrew or Chinese leap year has thirteen months.
    static let maxDaysInMonth = 31
    static let maxDaysInYear = 385
    static let maxWeeksInYear = 56

    var namesTimesOfDay: Bool { !(hours.isEmpty && minutes.isEmpty && seconds.isEmpty) }

    /// The rule as if it never ended.
    package var withoutLimit: RecurrenceRule {
        var rule = self
        rule.count = nil
        rule.until = nil
        return rule
    }

    /// A step longer than this leaves the supported years at any frequency, and could overflow.
    var boundedInterval: Int { interval.clamped(to: 1...(1 << 39)) }
}

extension RecurrenceRule.Frequency {
    /// The length of the unit, for those shorter than a day.
    var secondsWithinDay: Int? {
        switch self {
        case .secondly: 1
        case .minutely: .minute
        case .hourly: .hour
        default: nil
        }
    }

    var isWithinDay: Bool { secondsWithinDay != nil }

    /// Whether the unit is made of months, and so has no fixed length.
    var countsMonths: Bool { self == .monthly || self == .yearly }
}

extension RecurrenceRule.MonthNumber {
    init(of month: Month) {
        // Asking a month is slow in some systems.
        self.init(month.number, isLeap: month.system.hasLeapMonths && month.isLeap)
    }
}

/// A time as the `UNTIL` of a rule.
extension EventTime {
    /// The last second that it covers, which for a date is 23:59:59.
    var lastWallTime: WallTime {
        isAllDay ? wallTime.adding(seconds: .day - 1) : wallTime
    }

    /// The date that it means on an all-day series.
    var lastDayOfAllDaySeries: Day {
        guard case .utc(let time) = self else { return wallTime.day }

        // Exchange writes the last day's local midnight in UTC, which east of Greenwich is the evening before.
        let isEasternMidnight = time.secondOfDay > 12 * .hour && time.secondOfDay.isMultiple(of: 30 * .minute)
        guard isEasternMidnight else { return time.day }
        return time.day + 1
    }
}

private struct RuleInstances: Sequence, IteratorProtocol, Sendable {
    var first: WallTime?
    var rest: RuleIterator

    mutating func next() -> WallTime? {
        first.take() ?? rest.next()
    }
}

extension RecurrenceRule {
    /// Google writes a birthday on an 18th as `FREQ=YEARLY;BYMONTHDAY=18`, and means only the month of the start.
    package func withImpliedMonth(from start: Day) -> RecurrenceRule {
        guard frequency == .yearly, system == .gregorian else { return self }

        let date = start.components
        let otherParts = [weekNumbers, daysOfYear, hours, minutes, seconds, positions]
        let hasNoOtherPart = months.isEmpty && weekdays.isEmpty && otherParts.allSatisfy(\.isEmpty)
        guard daysOfMonth == [date.day], hasNoOtherPart else { return self }

        var rule = self
        rule.months = [MonthNumber(date.month)]
        return rule
    }
}
