import CalDates

/// The rules that could take the place of a monthly or yearly one when one of its instances moves to another day.
///
/// Only a rule with one day in a month has a pattern to follow.
struct MonthPatterns {
    /// Every Gregorian month has this day.
    private static let lastCommonDay: Int = 28

    private let oldRule: RecurrenceRule
    private let target: Day
    private let targetMonth: Month
    /// How many months on the target is.
    private let monthShift: Int
    /// The values of `BYMONTH` to try.
    private var monthLists: [[RecurrenceRule.MonthNumber]] = []

    init(replacing oldRule: RecurrenceRule, on oldDays: [Day], taking source: Day, to target: Day) throws(EventError) {
        guard oldRule.hasOneDayInMonth else { throw .ruleCannotFollow }

        self.oldRule = oldRule
        self.target = target
        targetMonth = Month(containing: target, in: oldRule.system)
        monthShift = Month(containing: source, in: oldRule.system).distance(to: targetMonth)
        monthLists = try monthLists(for: oldDays)
    }

    /// The likeliest to be meant comes first.
    var rules: [RecurrenceRule] {
        var patterns = dayPatterns
        if !oldRule.weekdays.isEmpty {
            patterns = weekdayPatterns
        }

        var rules: [RecurrenceRule] = []
        for months in monthLists {
            for var rule in patterns {
                rule.months = months
                rules.append(rule)
            }
        }
        return rules
    }

    /// One of ``rules`` without the parts that its start implies, if the old rule left those out too.
    func simplified(_ rule: RecurrenceRule) -> RecurrenceRule {
        guard oldRule.daysOfMonth.isEmpty, rule.daysOfMonth == [dayNumber] else { return rule }

        var simple = rule
        simple.daysOfMonth = []
        if rule.frequency == .yearly, oldRule.months.isEmpty {
            simple.months = []
        }
        return simple
    }

    private var dayNumber: Int { targetMonth.number(of: target) }
    private var daysAfter: Int { targetMonth.lastDay - target }

    private func monthLists(for oldDays: [Day]) throws(EventError) -> [[RecurrenceRule.MonthNumber]] {
        if oldRule.frequency == .yearly {
            let countsWeekdaysOfYear = oldRule.months.isEmpty && !oldRule.weekdays.isEmpty
            guard !countsWeekdaysOfYear else { throw .ruleCannotFollow }
            guard oldRule.months.count > 1 else { return [[RecurrenceRule.MonthNumber(of: targetMonth)]] }
            guard monthShift == 0 else { throw .ruleCannotFollow }
            return [oldRule.months]
        }

        // A rule that skipped the short months has to go on skipping them, whichever day it moves to.
        var reached: Set<RecurrenceRule.MonthNumber> = []
        for day in oldDays {
            let month = Month(containing: day, in: oldRule.system).advanced(by: monthShift)
            reached.insert(RecurrenceRule.MonthNumber(of: month))
        }
        return [oldRule.months, reached.sorted { ($0.number, $0.code) < ($1.number, $1.code) }]
    }

    private var weekdayPatterns: [RecurrenceRule] {
        func pattern(_ ordinal: Int) -> RecurrenceRule {
            var rule = oldRule
            rule.weekdays = [RecurrenceRule.NthWeekday(target.weekday, ordinal: ordinal)]
            rule.positions = []
            return rule
        }
        let weeksBefore = (dayNumber - 1) / 7
        let weeksAfter = daysAfter / 7
        let fromStart = pattern(weeksBefore + 1)
        let fromEnd = pattern(-(weeksAfter + 1))

        let oldOrdinal = oldRule.weekdays[0].ordinal ?? oldRule.positions.first ?? 0
        let staysNearEnd = oldOrdinal < 0 && weeksAfter < 2
        // Most months have no fifth such weekday, but all have a last.
        let isFifth = weeksBefore >= 4
        guard staysNearEnd || isFifth else { return [fromStart, fromEnd] }
        return [fromEnd, fromStart]
    }

    private var dayPatterns: [RecurrenceRule] {
        func pattern(_ days: [Int], positions: [Int] = []) -> RecurrenceRule {
            var rule = oldRule
            rule.daysOfMonth = days
            rule.positions = positions
            return rule
        }
        let fromEnd = pattern([-(daysAfter + 1)])
        var fromStart = [pattern([dayNumber])]

        // The 29th or 30th, or the last day of a month that is too short for it.
        let someMonthsLackIt = dayNumber > Self.lastCommonDay && dayNumber < RecurrenceRule.mostDaysInMonth
        if someMonthsLackIt, oldRule.frequency == .monthly {
            fromStart.append(pattern(Array(Self.lastCommonDay...dayNumber), positions: [-1]))
        }

        let goesOnCountingBack = monthShift == 0 && oldRule.daysOfMonth.contains { $0 < 0 }
        let backsOntoLastDay = monthShift < 0 && daysAfter == 0 && oldRule.frequency == .monthly
        guard goesOnCountingBack || backsOntoLastDay else { return fromStart + [fromEnd] }
        return [fromEnd] + fromStart
    }
}

extension RecurrenceRule {
    /// Whether it names at most one day of a month, perhaps by picking it with `BYSETPOS`.
    fileprivate var hasOneDayInMonth: Bool {
        guard daysOfYear.isEmpty, weekNumbers.isEmpty, positions.count <= 1 else { return false }
        guard let weekday = weekdays.first else { return daysOfMonth.count <= 1 || !positions.isEmpty }

        let picksOne = weekday.ordinal != nil || !positions.isEmpty
        return picksOne && weekdays.count == 1 && daysOfMonth.isEmpty
    }
}
