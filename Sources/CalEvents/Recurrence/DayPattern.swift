import CalDates
import CalSupport

/// Which days a rule allows, with what it leaves open taken from the start.
struct DayPattern: Sendable {
    private struct CheckedMonth {
        let month: Month
        let isAllowed: Bool
    }

    private let rule: RecurrenceRule
    /// The raw values of the weekdays that are allowed whatever their place in the month.
    private let plainWeekdays: SmallSet
    /// Those that are allowed at one place only, such as the second Tuesday.
    private let ordinalWeekdays: [RecurrenceRule.NthWeekday]
    /// The place in the month, if one such weekday and no other part chooses the day.
    private let onlyOrdinalInMonth: Int?
    private let allowedGregorianMonths: [Int]

    /// The month and year last asked about; finding them is slow in some systems.
    private var latestMonth: CheckedMonth?
    private var latestYear: ClosedRange<Day>?

    init(_ written: RecurrenceRule, start: Day) {
        rule = written.completed(from: start)

        let usesOrdinals = rule.frequency == .monthly || (rule.frequency == .yearly && rule.weekNumbers.isEmpty)
        var plain = rule.weekdays.isEmpty ? SmallSet.all : SmallSet()
        var ordinal: [RecurrenceRule.NthWeekday] = []
        for day in rule.weekdays {
            if usesOrdinals, day.ordinal != nil {
                ordinal.append(day)
            } else {
                plain.insert(day.weekday.rawValue)
            }
        }

        plainWeekdays = plain
        ordinalWeekdays = ordinal
        let countsInMonth = rule.frequency == .monthly || !rule.months.isEmpty
        let isAlone = rule.weekdays.count == 1 && (rule.daysOfMonth + rule.daysOfYear + rule.weekNumbers).isEmpty
        onlyOrdinalInMonth = countsInMonth && isAlone ? ordinal.first?.ordinal?.limited(to: 6) : nil

        let months = rule.months
        allowedGregorianMonths =
            rule.frequency == .yearly ? (1...12).filter { months.isEmpty || months.contains(.init($0)) } : []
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

        return rule.daysOfMonth.picksNone(of: maxDays(inMonths: realMonths))
            || rule.daysOfYear.picksNone(of: RecurrenceRule.maxDaysInYear)
            || rule.weekNumbers.picksNone(of: RecurrenceRule.maxWeeksInYear)
    }

    // MARK: The days of a step

    /// For rules that step by a week or less.
    mutating func allows(_ day: Day) -> Bool {
        guard plainWeekdays.contains(day.weekday.rawValue) else { return false }
        if dependsOnWeekdayOnly {
            return true
        }

        let checked = checkedMonth(containing: day)
        return checked.isAllowed && allowsDayOfMonth(day, in: checked.month) && allowsPlaceInYear(day)
    }

    /// Appends the days of one step of a monthly rule, in order.
    mutating func appendDays(of month: Month, to days: inout [Day]) {
        guard allows(month) else { return }
        appendDays(ofAllowed: month, to: &days)
    }

    /// Appends the days of one step of a yearly rule, in order, making only the months that it allows.
    mutating func appendDays(ofGregorianYear year: Int, to days: inout [Day]) {
        for month in allowedGregorianMonths {
            appendDays(ofAllowed: Month(year, month), to: &days)
        }
    }

    /// The same for a year of another system.
    mutating func appendDays(ofYear months: [Month], to days: inout [Day]) {
        guard let first = months.first, let last = months.last else { return }
        latestYear = first.firstDay...last.lastDay

        var allowed = months.filter(allows)
        let substitutes = rule.months.compactMap { substituteMonth(for: $0, among: months) }
        if !substitutes.isEmpty {
            allowed = Set(allowed + substitutes).sorted()
        }

        for month in allowed {
            appendDays(ofAllowed: month, to: &days)
        }
    }

    private mutating func appendDays(ofAllowed month: Month, to days: inout [Day]) {
        if let ordinal = onlyOrdinalInMonth {
            let week = ordinal > 0 ? month.firstDay + 7 * (ordinal - 1) : month.lastDay + 7 * ordinal + 1
            let day = week.first(ordinalWeekdays[0].weekday)
            if month.days.contains(day) {
                days.append(day)
            }
            return
        }

        if let substitute = substituteDay(before: month) {
            appendIfAllowed(substitute, in: month, to: &days)
        }

        let candidates = candidateDays(of: month)
        for number in candidates.lowerBound.number...candidates.upperBound.number {
            let day = Day(number: number)
            if allowsDayOfMonth(day, in: month) {
                appendIfAllowed(day, in: month, to: &days)
            }
        }

        if let substitute = substituteDay(after: month) {
            appendIfAllowed(substitute, in: month, to: &days)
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

        // A substitute can be a day that the rule gives anyway.
        if let previous = days.last, previous >= day {
            return
        }
        days.append(day)
    }

    // MARK: What SKIP puts in the place of what is missing

    /// The month for a leap month that the year of `months` does not have.
    private func substituteMonth(for wanted: RecurrenceRule.MonthNumber, among months: [Month]) -> Month? {
        guard wanted.isLeap, rule.skip != .omit else { return nil }
        let yearHasIt = months.contains { RecurrenceRule.MonthNumber(of: $0) == wanted }
        guard !yearHasIt, let before = months.first(where: { $0.number == wanted.number }) else { return nil }

        return rule.skip == .forward ? before.next : before
    }

    /// The day for one that is counted back past the month's start, such as day -30 of February.
    private func substituteDay(before month: Month) -> Day? {
        guard rule.skip != .omit else { return nil }
        let isMissing = rule.daysOfMonth.contains { $0 < -month.dayCount && $0 >= -RecurrenceRule.maxDaysInMonth }
        guard isMissing else { return nil }
        return rule.skip == .backward ? month.firstDay - 1 : month.firstDay
    }

    /// The day for one past the month's end, such as 30 February.
    private func substituteDay(after month: Month) -> Day? {
        guard rule.skip != .omit else { return nil }
        let isMissing = rule.daysOfMonth.contains { $0 > month.dayCount && $0 <= RecurrenceRule.maxDaysInMonth }
        guard isMissing else { return nil }
        return rule.skip == .forward ? month.lastDay + 1 : month.lastDay
    }

    // MARK: The rule's parts, one by one

    private func allows(_ month: Month) -> Bool {
        rule.months.isEmpty || rule.months.contains(RecurrenceRule.MonthNumber(of: month))
    }

    private func allowsDayOfMonth(_ day: Day, in month: Month) -> Bool {
        rule.daysOfMonth.allows(position: month.number(of: day), of: month.dayCount)
    }

    private mutating func allowsWeekday(_ day: Day, in month: Month) -> Bool {
        guard !rule.weekdays.isEmpty else { return true }

        let weekday = day.weekday
        if plainWeekdays.contains(weekday.rawValue) {
            return true
        }
        guard ordinalWeekdays.contains(where: { $0.weekday == weekday }) else { return false }

        let counted = rule.frequency == .yearly && rule.months.isEmpty ? year(containing: day) : month.days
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
    private func maxDays(inMonths numbers: [Int]) -> Int {
        guard rule.skip == .omit else { return RecurrenceRule.maxDaysInMonth }
        guard system.hasGregorianMonths else { return system.maxDaysInMonth }
        let leapYear = 2000
        let lengths = numbers.map { Month(leapYear, $0).dayCount }
        return lengths.max() ?? RecurrenceRule.maxDaysInMonth
    }

    private mutating func checkedMonth(containing day: Day) -> CheckedMonth {
        if let latestMonth, latestMonth.month.days.contains(day) {
            return latestMonth
        }

        let month = Month(containing: day, in: system)
        let checked = CheckedMonth(month: month, isAllowed: allows(month))
        latestMonth = checked
        return checked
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

/// The lists of a rule, such as `BYMONTHDAY` and `BYSETPOS`, hold positions: 1 is the first, and -1 the last.
extension [Int] {
    /// Whether the list is empty, or names `position` of `count` things from either end.
    func allows(position: Int, of count: Int) -> Bool {
        let positionFromEnd = position - count - 1
        return isEmpty || contains { $0 == position || $0 == positionFromEnd }
    }

    /// Whether it lists positions, and `count` things have none of them.
    func picksNone(of count: Int) -> Bool {
        !isEmpty && allSatisfy { $0 == 0 || $0.magnitude > count }
    }

    /// The indices of the listed positions among `count` things, each once and in order.
    func pickedIndices(among count: Int) -> [Int] {
        guard count > 0 else { return [] }

        var picked: Set<Int> = []
        for position in self where position != 0 && position.magnitude <= count {
            picked.insert(position > 0 ? position - 1 : count + position)
        }
        return picked.sorted()
    }
}
