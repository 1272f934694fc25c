import CalSupport

/// A weekday, or a date without a year: a day that depends on where one starts to look.
struct OpenDay: Hashable, Sendable {
    /// 29 February can be eight years away.
    private static let mostYearsAhead: Int = 8
    private static let leapYear: Int = 2000

    private let typed: String
    private let weekday: Weekday?
    /// The date, in a year that has them all.
    private let date: Day?

    init?(_ text: String) {
        typed = text
        guard let words = WrittenDate.Words(text.trimmed.lowercased()), words.year == nil else { return nil }
        weekday = words.weekday

        if let month = words.month, let number = words.day {
            guard let date = Day(year: Self.leapYear, month: month, day: number) else { return nil }
            self.date = date
        } else {
            guard weekday != nil, words.month == nil, words.day == nil else { return nil }
            date = nil
        }
    }

    var isDate: Bool { date != nil }

    /// The first such day from `start` on, whatever weekday a date falls on.
    func first(from start: Day) -> Day? {
        guard let date = date?.components else { return weekday.map { start + start.weekday.days(until: $0) } }

        let years = start.year...(start.year + Self.mostYearsAhead)
        let days = years.compactMap { Day(year: $0, month: date.month, day: date.day) }
        return days.first { $0 >= start }
    }

    /// The first such day from `start` on, which has to be on the weekday that was typed with it.
    func checkedFirst(from start: Day) throws(DateError) -> Day {
        guard let day = first(from: start), Day.supported.contains(day) else { throw .outOfRange(typed) }
        try WrittenDate(typed: typed).require(day, isOn: weekday)
        return day
    }
}
