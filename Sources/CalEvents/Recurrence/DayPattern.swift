import CalDates
import CalSupport

/// Which days a rule allows, with what it leaves open taken from the start.
struct DayPattern: Sendable {
    private var rule: RecurrenceRule
    /// One bit for each weekday that is allowed whatever its place in the month.
    private let plainWeekdays: Int
    private let ordinalWeekdays: [RecurrenceRule.NthWeekday]
    private let countsWeekdaysInYear: Bool
    /// The month and year last asked about; finding them is slow in some systems.
    private var month: (value: Month, isAllowed: Bool)?
    private var year: ClosedRange<Day>?

    init(_ written: RecurrenceRule, start: Day) {
        var rule = written
        if rule.system.hasGregorianMonths { rule.system = .gregorian }
        if rule.daysOfYear.isEmpty, rule.daysOfMonth.isEmpty, rule.weekdays.isEmpty {
            if rule.frequency == .weekly || (rule.frequency == .yearly && !rule.weekNumbers.isEmpty) {
                rule.weekdays = [.init(start.weekday)]
            } else if rule.frequency == .monthly || rule.frequency == .yearly {
                let month = Month(containing: start, in: rule.system)
                rule.daysOfMonth = [start - month.firstDay + 1]
                if rule.frequency == .yearly, rule.months.isEmpty { rule.months = [.init(month)] }
            }
        }
        let ordinalsCount = rule.frequency == .monthly || (rule.frequency == .yearly && rule.weekNumbers.isEmpty)
        ordinalWeekdays = ordinalsCount ? rule.weekdays.filter { $0.ordinal != nil } : []
        plainWeekdays = rule.weekdays.reduce(rule.weekdays.isEmpty ? ~0 : 0) { mask, day in
            day.ordinal != nil && ordinalsCount ? mask : mask | 1 << day.weekday.rawValue
        }
        countsWeekdaysInYear = rule.frequency == .yearly && rule.months.isEmpty
        self.rule = rule
    }

    var system: CalendarSystem { rule.system }

    /// Whether nothing but the weekday decides.
    var dependsOnWeekdayOnly: Bool {
        rule.months.isEmpty && rule.daysOfMonth.isEmpty && rule.daysOfYear.isEmpty && rule.weekNumbers.isEmpty
    }

    var allowsEveryDay: Bool { dependsOnWeekdayOnly && rule.weekdays.isEmpty }

    /// Whether some part rules out every day, as 30 February does. `false` does not promise that a day exists.
    var allowsNoDay: Bool {
        let months = rule.months.map(\.number).filter((1...system.monthNumberCount).contains)
        let lengths = system == .gregorian && rule.skip == .omit ? months.map { Month(2000, $0).dayCount } : []
        return months.isEmpty != rule.months.isEmpty || rule.daysOfMonth.picksNone(of: lengths.max() ?? 31)
            || rule.daysOfYear.picksNone(of: 385) || rule.weekNumbers.picksNone(of: 56)
    }

    /// For rules that step by a week or less.
    mutating func allows(_ day: Day) -> Bool {
        guard plainWeekdays & 1 << day.weekday.rawValue != 0 else { return false }
        if dependsOnWeekdayOnly { return true }
        if month?.value.days.contains(day) != true {
            let value = Month(containing: day, in: rule.system)
            month = (value, allows(value))
        }
        guard let month, month.isAllowed else { return false }
        return allowsDayOfMonth(day, in: month.value) && allowsPlaceInYear(day)
    }

    /// Appends the days of one step of a monthly rule, in order.
    mutating func appendDays(of month: Month, to days: inout [Day]) {
        if allows(month) { appendDays(ofAllowed: month, to: &days) }
    }

    /// Appends the days of one step of a yearly rule, in order, making only the months that it allows.
    mutating func appendDays(ofGregorianYear number: Int, to days: inout [Day]) {
        year = Day(number, 1, 1)...Day(number, 12, 31)
        for month in 1...12 where rule.months.isEmpty || rule.months.contains(.init(month)) {
            appendDays(ofAllowed: Month(number, month), to: &days)
        }
    }

    /// The same for a year of another system.
    mutating func appendDays(ofYear months: [Month], to days: inout [Day]) {
        guard let first = months.first, let last = months.last else { return }
        year = first.firstDay...last.lastDay
        var allowed = months.filter(allows)
        for leap in rule.months where leap.isLeap && rule.skip != .omit {
            guard !months.contains(where: { .init($0) == leap }),
                let before = months.first(where: { $0.number == leap.number })
            else { continue }
            allowed = Set(allowed + [rule.skip == .backward ? before : before.next]).sorted()
        }
        for month in allowed { appendDays(ofAllowed: month, to: &days) }
    }

    private func allows(_ month: Month) -> Bool {
        rule.months.isEmpty || rule.months.contains(.init(month))
    }

    private mutating func appendDays(ofAllowed month: Month, to days: inout [Day]) {
        var candidates = month.days
        if rule.daysOfMonth.count == 1, (1...month.dayCount).contains(rule.daysOfMonth[0]) {
            let only = month.day(rule.daysOfMonth[0])
            candidates = only...only
        }
        let skips = rule.skip != .omit
        if skips, rule.daysOfMonth.contains(where: { $0 < -month.dayCount && $0 >= -31 }) {
            append(rule.skip == .backward ? month.firstDay - 1 : month.firstDay, in: month, to: &days)
        }
        for number in candidates.lowerBound.number...candidates.upperBound.number {
            let day = Day(number: number)
            if allowsDayOfMonth(day, in: month) { append(day, in: month, to: &days) }
        }
        if skips, rule.daysOfMonth.contains(where: { $0 > month.dayCount && $0 <= 31 }) {
            append(rule.skip == .backward ? month.lastDay : month.lastDay + 1, in: month, to: &days)
        }
    }

    private mutating func append(_ day: Day, in month: Month, to days: inout [Day]) {
        if allowsWeekday(day, in: month), allowsPlaceInYear(day), days.last.map({ $0 < day }) ?? true {
            days.append(day)
        }
    }

    private func allowsDayOfMonth(_ day: Day, in month: Month) -> Bool {
        Self.isListed(day - month.firstDay + 1, of: month.dayCount, in: rule.daysOfMonth)
    }

    private mutating func allowsWeekday(_ day: Day, in month: Month) -> Bool {
        let weekday = day.weekday
        if plainWeekdays & 1 << weekday.rawValue != 0 { return true }
        guard ordinalWeekdays.contains(where: { $0.weekday == weekday }) else { return false }
        let scope = countsWeekdaysInYear ? days(ofYearContaining: day) : month.days
        let (fromStart, fromEnd) = ((day - scope.lowerBound) / 7 + 1, -((scope.upperBound - day) / 7 + 1))
        return ordinalWeekdays.contains { $0.weekday == weekday && ($0.ordinal == fromStart || $0.ordinal == fromEnd) }
    }

    private mutating func allowsPlaceInYear(_ day: Day) -> Bool {
        if !rule.daysOfYear.isEmpty {
            let year = days(ofYearContaining: day)
            guard Self.isListed(day - year.lowerBound + 1, of: year.count, in: rule.daysOfYear) else { return false }
        }
        guard !rule.weekNumbers.isEmpty else { return true }
        // A week belongs to the year that has its fourth day.
        let fourthDay = day.startOfWeek(firstWeekday: rule.firstWeekday) + 3
        let year = days(ofYearContaining: fourthDay)
        let number = (fourthDay - year.lowerBound) / 7 + 1
        return Self.isListed(number, of: number + (year.upperBound - fourthDay) / 7, in: rule.weekNumbers)
    }

    private mutating func days(ofYearContaining day: Day) -> ClosedRange<Day> {
        if let year, year.contains(day) { return year }
        let months = Month(containing: day, in: rule.system).monthsOfYear
        let days = months[0].firstDay...months[months.count - 1].lastDay
        year = days
        return days
    }

    private static func isListed(_ position: Int, of count: Int, in list: [Int]) -> Bool {
        list.isEmpty || list.contains { $0 == position || $0 == position - count - 1 }
    }
}

extension [Int] {
    /// Whether it lists positions, and `count` things have none of them from either end.
    func picksNone(of count: Int) -> Bool {
        !isEmpty && allSatisfy { $0 == 0 || $0.magnitude > count }
    }
}

extension RecurrenceRule.MonthNumber {
    fileprivate init(_ month: Month) {
        self.init(month.number, isLeap: month.system.hasLeapMonths && month.isLeap)
    }
}
