import CalDates
import CalSupport

/// Which days a rule allows, with what it leaves open taken from the start.
struct DayPattern: Sendable {
    private struct JudgedMonth {
        let month: Month
        let isAllowed: Bool
    }

    private let rule: RecurrenceRule
    /// The raw values of the weekdays that are allowed whatever their place in the month.
    private let plainWeekdays: SmallSet
    /// Those that are allowed at one place only, such as the second Tuesday.
    private let ordinalWeekdays: [RecurrenceRule.NthWeekday]

    /// The month and year last asked about; finding them is slow in some systems.
    private var latestMonth: JudgedMonth?
    private var latestYear: ClosedRange<Day>?

    init(_ written: RecurrenceRule, start: Day) {
        rule = written.completed(from: start)

        let heedsOrdinals = rule.frequency == .monthly || (rule.frequency == .yearly && rule.weekNumbers.isEmpty)
        var plain = SmallSet()
        var ordinal: [RecurrenceRule.NthWeekday] = []
        for day in rule.weekdays {
            if heedsOrdinals, day.ordinal != nil {
                ordinal.append(day)
            } else {
                plain.insert(day.weekday.rawValue)
            }
        }
        if rule.weekdays.isEmpty {
            plain = .all
        }

        plainWeekdays = plain
        ordinalWeekdays = ordinal
    }

    var system: CalendarSystem { rule.system }

    /// Whether nothing but the weekday decides.
    var dependsOnWeekdayOnly: Bool {
        rule.months.isEmpty && rule.daysOfMonth.isEmpty && rule.daysOfYear.isEmpty && rule.weekNumbers.isEmpty
    }

    var allowsEveryDay: Bool { dependsOnWeekdayOnly && rule.weekdays.isEmpty }

    /// Whether some part rules out every day, as 30 February does. `false` does not promise that a day exists.
    var allowsNoDay: Bool {
        let realMonths = rule.months.map(\.number).filter((1...system.monthNumberCount).contains)
        if realMonths.isEmpty, !rule.months.isEmpty {
            return true
        }

        return rule.daysOfMonth.picksNone(of: mostDays(inMonths: realMonths))
            || rule.daysOfYear.picksNone(of: RecurrenceRule.mostDaysInYear)
            || rule.weekNumbers.picksNone(of: RecurrenceRule.mostWeeksInYear)
    }

    // MARK: The days of a step

    /// For rules that step by a week or less.
    mutating func allows(_ day: Day) -> Bool {
        guard plainWeekdays.contains(day.weekday.rawValue) else { return false }
        if dependsOnWeekdayOnly {
            return true
        }

        let judged = judgedMonth(containing: day)
        return judged.isAllowed && allowsDayOfMonth(day, in: judged.month) && allowsPlaceInYear(day)
    }

    /// Appends the days of one step of a monthly rule, in order.
    mutating func appendDays(of month: Month, to days: inout [Day]) {
        guard allows(month) else { return }
        appendDays(ofAllowed: month, to: &days)
    }

    /// Appends the days of one step of a yearly rule, in order, making only the months that it allows.
    mutating func appendDays(ofGregorianYear year: Int, to days: inout [Day]) {
        latestYear = Day(year, 1, 1)...Day(year, 12, 31)
        for month in 1...12 where rule.months.isEmpty || rule.months.contains(.init(month)) {
            appendDays(ofAllowed: Month(year, month), to: &days)
        }
    }

    /// The same for a year of another system.
    mutating func appendDays(ofYear months: [Month], to days: inout [Day]) {
        guard let first = months.first, let last = months.last else { return }
        latestYear = first.firstDay...last.lastDay

        var allowed = months.filter(allows)
        let standIns = rule.months.compactMap { standIn(for: $0, among: months) }
        if !standIns.isEmpty {
            allowed = Set(allowed + standIns).sorted()
        }

        for month in allowed {
            appendDays(ofAllowed: month, to: &days)
        }
    }

    private mutating func appendDays(ofAllowed month: Month, to days: inout [Day]) {
        if let standIn = standInForDay(before: month) {
            appendIfAllowed(standIn, in: month, to: &days)
        }

        let candidates = candidateDays(of: month)
        for number in candidates.lowerBound.number...candidates.upperBound.number {
            let day = Day(number: number)
            if allowsDayOfMonth(day, in: month) {
                appendIfAllowed(day, in: month, to: &days)
            }
        }

        if let standIn = standInForDay(after: month) {
            appendIfAllowed(standIn, in: month, to: &days)
        }
    }

    /// Most rules name one day of the month, and then the others need no look.
    private func candidateDays(of month: Month) -> ClosedRange<Day> {
        guard rule.daysOfMonth.count == 1, (1...month.dayCount).contains(rule.daysOfMonth[0]) else { return month.days }
        let only = month.day(rule.daysOfMonth[0])
        return only...only
    }

    private mutating func appendIfAllowed(_ day: Day, in month: Month, to days: inout [Day]) {
        guard allowsWeekday(day, in: month), allowsPlaceInYear(day) else { return }

        // A stand-in can be a day that the rule gives anyway.
        if let previous = days.last, previous >= day {
            return
        }
        days.append(day)
    }

    // MARK: What SKIP puts in the place of what is missing

    /// The month for a leap month that the year of `months` does not have.
    private func standIn(for wanted: RecurrenceRule.MonthNumber, among months: [Month]) -> Month? {
        guard wanted.isLeap, rule.skip != .omit else { return nil }
        let yearHasIt = months.contains { RecurrenceRule.MonthNumber(of: $0) == wanted }
        guard !yearHasIt, let before = months.first(where: { $0.number == wanted.number }) else { return nil }

        guard rule.skip == .forward else { return before }
        return before.next
    }

    /// The day for one that is counted back past the month's start, such as day -30 of February.
    private func standInForDay(before month: Month) -> Day? {
        guard rule.skip != .omit else { return nil }
        let isMissing = rule.daysOfMonth.contains { $0 < -month.dayCount && $0 >= -RecurrenceRule.mostDaysInMonth }
        guard isMissing else { return nil }

        guard rule.skip == .backward else { return month.firstDay }
        return month.firstDay - 1
    }

    /// The day for one past the month's end, such as 30 February.
    private func standInForDay(after month: Month) -> Day? {
        guard rule.skip != .omit else { return nil }
        let isMissing = rule.daysOfMonth.contains { $0 > month.dayCount && $0 <= RecurrenceRule.mostDaysInMonth }
        guard isMissing else { return nil }

        guard rule.skip == .forward else { return month.lastDay }
        return month.lastDay + 1
    }

    // MARK: The rule's parts, one by one

    private func allows(_ month: Month) -> Bool {
        rule.months.isEmpty || rule.months.contains(RecurrenceRule.MonthNumber(of: month))
    }

    private func allowsDayOfMonth(_ day: Day, in month: Month) -> Bool {
        rule.daysOfMonth.allows(position: month.number(of: day), of: month.dayCount)
    }

    private mutating func allowsWeekday(_ day: Day, in month: Month) -> Bool {
        let weekday = day.weekday
        if plainWeekdays.contains(weekday.rawValue) {
            return true
        }
        guard ordinalWeekdays.contains(where: { $0.weekday == weekday }) else { return false }

        var counted = month.days
        if rule.frequency == .yearly, rule.months.isEmpty {
            counted = year(containing: day)
        }

        let fromStart = (day - counted.lowerBound) / 7 + 1
        let fromEnd = -((counted.upperBound - day) / 7 + 1)
        return ordinalWeekdays.contains { $0.weekday == weekday && ($0.ordinal == fromStart || $0.ordinal == fromEnd) }
    }

    private mutating func allowsPlaceInYear(_ day: Day) -> Bool {
        allowsDayOfYear(day) && allowsWeek(of: day)
    }

    private mutating func allowsDayOfYear(_ day: Day) -> Bool {
        guard !rule.daysOfYear.isEmpty else { return true }
        let year = year(containing: day)
        return rule.daysOfYear.allows(position: day - year.lowerBound + 1, of: year.count)
    }

    private mutating func allowsWeek(of day: Day) -> Bool {
        guard !rule.weekNumbers.isEmpty else { return true }

        // A week belongs to the year that has its fourth day.
        let fourthDay = day.startOfWeek(firstWeekday: rule.firstWeekday) + 3
        let year = year(containing: fourthDay)
        let number = (fourthDay - year.lowerBound) / 7 + 1
        let weeksAfter = (year.upperBound - fourthDay) / 7
        return rule.weekNumbers.allows(position: number, of: number + weeksAfter)
    }

    // MARK: Months and years

    /// The highest day number that can give an instance in one of these months, or with none in any month.
    private func mostDays(inMonths numbers: [Int]) -> Int {
        guard system == .gregorian, rule.skip == .omit else { return RecurrenceRule.mostDaysInMonth }
        let leapYear = 2000
        let lengths = numbers.map { Month(leapYear, $0).dayCount }
        return lengths.max() ?? RecurrenceRule.mostDaysInMonth
    }

    private mutating func judgedMonth(containing day: Day) -> JudgedMonth {
        if let latestMonth, latestMonth.month.days.contains(day) {
            return latestMonth
        }

        let month = Month(containing: day, in: system)
        let judged = JudgedMonth(month: month, isAllowed: allows(month))
        latestMonth = judged
        return judged
    }

    private mutating func year(containing day: Day) -> ClosedRange<Day> {
        if let latestYear, latestYear.contains(day) {
            return latestYear
        }

        let months = Month(containing: day, in: system).monthsOfYear
        let year = months[0].firstDay...months[months.count - 1].lastDay
        latestYear = year
        return year
    }
}

extension RecurrenceRule {
    /// The rule with the days that it leaves open taken from `start`, in the simplest system that has its months.
    func completed(from start: Day) -> RecurrenceRule {
        var rule = self
        if system.hasGregorianMonths {
            rule.system = .gregorian
        }

        let namesDays = !daysOfYear.isEmpty || !daysOfMonth.isEmpty || !weekdays.isEmpty
        guard !namesDays else { return rule }

        let picksWeeks = frequency == .weekly || (frequency == .yearly && !weekNumbers.isEmpty)
        if picksWeeks {
            rule.weekdays = [NthWeekday(start.weekday)]
        } else if frequency.countsMonths {
            let month = Month(containing: start, in: rule.system)
            rule.daysOfMonth = [month.number(of: start)]
            if frequency == .yearly, months.isEmpty {
                rule.months = [MonthNumber(of: month)]
            }
        }
        return rule
    }
}
