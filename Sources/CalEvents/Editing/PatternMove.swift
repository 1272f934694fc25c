import CalDates

/// Gives a monthly or yearly rule the pattern of the day that one of its occurrences moves to.
///
/// Taking the second Tuesday a day on gives the second Wednesday, and taking the last day a day back gives the
/// second to last. Only a rule with one day in a month has such a pattern.
struct PatternMove {
    private(set) var rule: RecurrenceRule
    /// The series' new first day.
    private(set) var start: Day

    /// Where the occurrence lands, and how many days of that month lie on either side.
    private let target: Day
    private let daysBefore: Int
    private let daysAfter: Int
    /// The month of the series' new first day.
    private let firstMonth: Month

    init(_ oldRule: RecurrenceRule, start oldStart: Day, taking source: Day, to target: Day) throws(EventError) {
        guard oldRule.hasOneDayInMonth else { throw .ruleCannotFollow }

        let sourceMonth = Month(containing: source, in: oldRule.system)
        let targetMonth = Month(containing: target, in: oldRule.system)
        self.target = target
        daysBefore = target - targetMonth.firstDay
        daysAfter = targetMonth.lastDay - target
        firstMonth = Month(containing: oldStart, in: oldRule.system).advanced(by: sourceMonth.distance(to: targetMonth))
        rule = oldRule
        start = firstMonth.firstDay + daysBefore

        let changesMonth = sourceMonth != targetMonth
        if changesMonth, !rule.months.isEmpty {
            guard rule.months.count == 1 else { throw .ruleCannotFollow }
            rule.months = [RecurrenceRule.MonthNumber(of: targetMonth)]
        }

        if let weekday = rule.weekdays.first {
            try moveWeekday(weekday)
        } else if let number = rule.daysOfMonth.first {
            moveDayOfMonth(countingBack: number < 0 && !changesMonth)
        }
        guard firstMonth.days.contains(start) else { throw .ruleCannotFollow }
    }

    private mutating func moveWeekday(_ old: RecurrenceRule.NthWeekday) throws(EventError) {
        let countsWithinMonth = rule.frequency == .monthly || !rule.months.isEmpty
        guard countsWithinMonth, let oldOrdinal = old.ordinal ?? rule.positions.first else { throw .ruleCannotFollow }

        let weekday = target.weekday
        let weeksBefore = daysBefore / 7
        let weeksAfter = daysAfter / 7
        let staysNearEnd = oldOrdinal < 0 && weeksAfter < 2
        // Most months have no fifth such weekday, but all have a last.
        let isFifth = weeksBefore >= 4

        rule.positions = []
        if staysNearEnd || isFifth {
            let last = firstMonth.lastDay - weekday.days(until: firstMonth.lastDay.weekday)
            rule.weekdays = [RecurrenceRule.NthWeekday(weekday, ordinal: -(weeksAfter + 1))]
            start = last - 7 * weeksAfter
        } else {
            let first = firstMonth.firstDay + firstMonth.firstDay.weekday.days(until: weekday)
            rule.weekdays = [RecurrenceRule.NthWeekday(weekday, ordinal: weeksBefore + 1)]
            start = first + 7 * weeksBefore
        }
    }

    private mutating func moveDayOfMonth(countingBack: Bool) {
        if countingBack {
            rule.daysOfMonth = [-(daysAfter + 1)]
            start = firstMonth.lastDay - daysAfter
        } else {
            rule.daysOfMonth = [daysBefore + 1]
        }
    }
}

extension RecurrenceRule {
    /// Whether it names at most one day or weekday, the latter perhaps with one `BYSETPOS`.
    fileprivate var hasOneDayInMonth: Bool {
        let countsInYear = !daysOfYear.isEmpty || !weekNumbers.isEmpty
        return !countsInYear && daysOfMonth.count + weekdays.count <= 1 && positions.count <= weekdays.count
    }
}
