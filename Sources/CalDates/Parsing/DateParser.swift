import CalSupport
import Foundation

/// Reads dates as people type them: `2014-09-02`, `2 Sep 2014`, `sep 2014`, `friday`, `next month`, `-2w`.
///
/// Dates are Gregorian and names are English. `03/04/2014` is refused, because it could be either of two days.
public struct DateParser: Hashable, Sendable {
    /// A day, or a longer stretch that was named as a whole.
    public enum Period: Hashable, Sendable {
        case day(Day)
        case month(Month)
        case year(Int)

        /// The days of the period.
        public var days: ClosedRange<Day> {
            switch self {
            case .day(let day): day...day
            case .month(let month): month.days
            case .year(let year): Day(year, 1, 1)...Day(year, 12, 31)
            }
        }

        /// The month of `system` in which the period starts. A year gives all months of the year that has its middle.
        public func months(in system: CalendarSystem) -> [Month] {
            guard case .year(let year) = self else { return [Month(containing: days.lowerBound, in: system)] }
            return Month(containing: Day(year, 7, 1), in: system).monthsOfYear
        }
    }

    /// The day that relative dates count from.
    public var today: Day

    /// A parser for which it is `today`.
    public init(today: Day) {
        self.today = today
    }

    /// Reads a day, a month or a year.
    public func period(_ text: String) throws(DateError) -> Period {
        let lowered = text.trimmed.lowercased()
        let words = lowered.split { $0 == " " || $0 == "," }.map(String.init)
        var period = relative(words)
        if period == nil { period = try numeric(lowered, typed: text) }
        if period == nil { period = try named(lowered, typed: text) }
        guard let period else {
            throw DateError(
                .unreadable, "cannot read \(text.quoted) as a date; write it like 2014-09-02, 2014-09, friday or +3d")
        }
        guard Day.supported.contains(period.days.lowerBound) else {
            throw DateError(.noSuchDate, "\(text.quoted) is out of range; years run from 1 to 9999")
        }
        return period
    }

    /// Reads a single day.
    public func day(_ text: String) throws(DateError) -> Day {
        let period = try period(text)
        guard case .day(let day) = period else {
            throw DateError(.unreadable, "\(text.quoted) is more than a day; name one, like \(period.days.lowerBound)")
        }
        return day
    }

    private func relative(_ words: [String]) -> Period? {
        if words.count == 1 {
            if let days = ["today": 0, "tomorrow": 1, "yesterday": -1][words[0]] { return .day(today + days) }
            if let weekday = Weekday(name: words[0]) { return .day(today + today.weekday.days(until: weekday)) }
            return offset(words[0]).map(Period.day)
        }
        guard words.count == 2, let step = ["this": 0, "next": 1, "last": -1][words[0]] else { return nil }
        switch words[1] {
        case "week": return .day(today + 7 * step)
        case "month": return .month(Month(containing: today).advanced(by: step))
        case "year": return .year(today.year + step)
        default:
            guard let weekday = Weekday(name: words[1]) else { return nil }
            let from = today + (step < 0 ? -7 : step)
            return .day(from + from.weekday.days(until: weekday))
        }
    }

    /// `+3d`, `-2w`, `+1m`, `-1y`.
    private func offset(_ word: String) -> Day? {
        guard word.hasPrefix("+") || word.hasPrefix("-"), let count = Int(word.dropLast())?.limited(to: Day.limit)
        else {
            return nil
        }
        switch word.last {
        case "d": return today + count
        case "w": return today + 7 * count
        case "m": return today.adding(months: count)
        case "y": return today.adding(months: 12 * count)
        default: return nil
        }
    }

    private func numeric(_ text: String, typed: String) throws(DateError) -> Period? {
        let parts = text.utf8.split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "/" || $0 == "." }
        let numbers = parts.compactMap { Int(digits: $0) }
        guard numbers.count == parts.count else { return nil }
        switch (parts.count, parts[0].count, parts[parts.count - 1].count) {
        case (1, 8, _): return try checked(numbers[0] / 10_000, numbers[0] / 100 % 100, numbers[0] % 100, typed: typed)
        case (1, 1...5, _): return .year(numbers[0])
        case (2, 3..., 1...2): return try checked(numbers[0], numbers[1], nil, typed: typed)
        case (2, 1...2, 4): return try checked(numbers[1], numbers[0], nil, typed: typed)
        case (3, 3..., 1...2): return try checked(numbers[0], numbers[1], numbers[2], typed: typed)
        case (3, 1...2, 4):
            let dayFirst = Day(year: numbers[2], month: numbers[1], day: numbers[0])
            let monthFirst = Day(year: numbers[2], month: numbers[0], day: numbers[1])
            if let dayFirst, let monthFirst, dayFirst != monthFirst {
                let readings = [dayFirst, monthFirst].map { "\($0) for \(EnglishNames.name(of: $0))" }
                throw DateError(.ambiguous, "\(typed.quoted) is ambiguous; write \(readings.listed("or"))")
            }
            if let day = dayFirst ?? monthFirst { return .day(day) }
            return try checked(numbers[2], min(numbers[0], numbers[1]), max(numbers[0], numbers[1]), typed: typed)
        default: return nil
        }
    }

    /// A month's name with a day, a year, both or neither, in any order.
    private func named(_ text: String, typed: String) throws(DateError) -> Period? {
        var (month, day, year): (Int?, Int?, Int?)
        for word in text.split(whereSeparator: " ,-/.".contains).map(String.init) {
            let digits = word.utf8.prefix(while: \.isDigit)
            if let number = Int(digits: digits), ["", "st", "nd", "rd", "th"].contains(word.dropFirst(digits.count)) {
                guard digits.count > 2 ? year == nil : day == nil else { return nil }
                if digits.count > 2 { year = number } else { day = number }
            } else if month == nil, let index = EnglishNames.index(of: word, in: EnglishNames.months, shortest: 3) {
                month = index + 1
            } else if Weekday(name: word) == nil {
                return nil
            }
        }
        guard let month else { return nil }
        return try checked(year ?? today.year, month, day, typed: typed)
    }

    private func checked(_ year: Int, _ month: Int, _ day: Int?, typed: String) throws(DateError) -> Period {
        guard (1...12).contains(month) else {
            throw DateError(.noSuchDate, "\(typed.quoted) has no month \(month); months run from 1 to 12")
        }
        let whole = Month(year, month)
        guard let day else { return .month(whole) }
        guard (1...whole.dayCount).contains(day) else {
            let name = CalendarLocale.posix.title(of: whole)
            throw DateError(.noSuchDate, "there is no day \(typed.quoted); \(name) has \(whole.dayCount) days")
        }
        return .day(whole.day(day))
    }
}
