import CalDates

/// Gives a monthly or yearly rule the pattern of the day that one of its instances moves to.
///
/// Taking the second Tuesday a day on gives the second Wednesday, and taking the first of the month a day back gives
/// the last day. Of the patterns that name the new day, it takes the first that has a day near each old one.
struct PatternMove {
    /// How many days an instance may end up from where an exact shift would put it. It is less than a step, so a
    /// pattern that loses or gains an instance soon strays further.
    private static let monthlyLeeway = 20
    private static let yearlyLeeway = 60

    let rule: RecurrenceRule
    /// The series' new first day.
    let start: Day
    /// Where the day of each instance goes.
    let newDays: [Day: Day]

    /// - Parameters:
    ///   - oldDays: The days of the rule's instances, in order.
    ///   - source: The one among them that has to move by exactly `shift` days.
    init(_ oldRule: RecurrenceRule, on oldDays: [Day], taking source: Day, by shift: Int) throws(EventError) {
        let patterns = try MonthPatterns(replacing: oldRule, on: oldDays, taking: source, to: source + shift)
        let leeway = oldRule.frequency == .yearly ? Self.yearlyLeeway : Self.monthlyLeeway

        let shiftedDays = oldDays.map { $0 + shift }
        let starts = oldDays.prefix(1).flatMap { ($0 + shift).neighbours(within: leeway) }
        for candidate in patterns.rules {
            for start in starts {
                guard let days = candidate.days(from: start, near: shiftedDays, leeway: leeway) else { continue }
                let newDays = Dictionary(zip(oldDays, days)) { first, _ in first }
                guard newDays[source] == source + shift else { continue }

                rule = patterns.simplified(candidate)
                self.start = start
                self.newDays = newDays
                return
            }
        }
        throw .moveChangesOccurrences
    }
}

extension RecurrenceRule {
    /// Its first days as if it never ended, provided that `start` is one and each is near its counterpart.
    fileprivate func days(from start: Day, near counterparts: [Day], leeway: Int) -> [Day]? {
        guard let last = counterparts.last else { return nil }
        var iterator = RuleIterator(
            withoutLimit, start: WallTime(start), isAllDay: true, includesStart: true,
            through: WallTime(last + leeway), budget: QueryLimits.workPerSeries)
        guard iterator.peek()?.day == start else { return nil }

        var days: [Day] = []
        for counterpart in counterparts {
            guard let day = iterator.next()?.day, abs(day - counterpart) <= leeway else { return nil }
            days.append(day)
        }
        return days
    }
}

extension Day {
    /// This day and the supported ones around it, the nearest first.
    func neighbours(within distance: Int) -> [Day] {
        let around = (1...distance).flatMap { [self + $0, self - $0] }
        return ([self] + around).filter(Day.supported.contains)
    }
}

/// The rules that could take the place of a monthly or yearly one when one of its instances moves to another day.
///
/// Only a rule with one day in a month has a pattern to follow.
private struct MonthPatterns {
    /// Every Gregorian month has this day.
    private static let lastCommonDay = 28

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
        let patterns = oldRule.weekdays.isEmpty ? dayPatterns : weekdayPatterns
        return monthLists.flatMap { months in
            patterns.map { pattern in
                var rule = pattern
                rule.months = months
                return rule
            }
        }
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
        return staysNearEnd || isFifth ? [fromEnd, fromStart] : [fromStart, fromEnd]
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
        let someMonthsLackIt = dayNumber > Self.lastCommonDay && dayNumber < RecurrenceRule.maxDaysInMonth
        if someMonthsLackIt, oldRule.frequency == .monthly {
            fromStart.append(pattern(Array(Self.lastCommonDay...dayNumber), positions: [-1]))
        }

        let goesOnCountingBack = monthShift == 0 && oldRule.daysOfMonth.contains { $0 < 0 }
        let backsOntoLastDay = monthShift < 0 && daysAfter == 0 && oldRule.frequency == .monthly
        return goesOnCountingBack || backsOntoLastDay ? [fromEnd] + fromStart : fromStart + [fromEnd]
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
