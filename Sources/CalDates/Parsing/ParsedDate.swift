import CalSupport

/// A date as it was typed. It may not exist, and which day it is may depend on whether it is a start or an end.
package struct ParsedDate: Hashable, Sendable {
    typealias Period = DateParser.Period

    enum Form: Hashable {
        case period(Period)
        case date(year: Int?, month: Int, day: Int?)
        /// A day and a month whose order the text does not tell: `5/1/2027`.
        case eitherOrder(Int, Int, year: Int)
    }

    /// 29 February can be eight years away.
    private static let maxYearsAhead = 8
    private static let anyLeapYear = 2000

    /// What errors quote.
    package var text: String
    /// The weekday that was typed, alone or with a date.
    package var weekday: Weekday?
    /// `nil` if the text names no day, month or year.
    var form: Form?
    var warning: String?

    /// Whether it is a weekday or a date without a year, so that its day depends on where one starts to look.
    private(set) var isOpen = false

    package init(_ day: Day) {
        text = day.description
        form = .period(.day(day))
    }

    package init(year: Int?, month: Int, day: Int?, text: String) {
        self.text = text
        form = .date(year: year, month: month, day: day)
        isOpen = year == nil && day.flatMap { Day(year: Self.anyLeapYear, month: month, day: $0) } != nil
    }

    /// Reads a date in numbers or with English names, perhaps with its weekday, or a weekday alone.
    init(parsing text: String) {
        let lowered = text.trimmed.lowercased()
        let words = lowered.split { $0 == " " || $0 == "," }.map(String.init)
        self.text = text

        if let numbers = Form(numbers: lowered) {
            form = numbers
        } else if words.count == 2, let named = Weekday(name: words[0]), let numbers = Form(numbers: words[1]) {
            weekday = named
            form = numbers
        } else if let words = Words(lowered) {
            if let month = words.month {
                self = ParsedDate(year: words.year, month: month, day: words.day, text: text)
            } else {
                isOpen = words.weekday != nil && words.year == nil && words.day == nil
            }
            weekday = words.weekday
        }
    }

    /// The day, month or year that it names. `locale` gives the order of day and month where either would do.
    func period(defaultYear: Int, locale: CalendarLocale) throws(DateError) -> Period {
        let period: Period
        switch form {
        case nil: throw unreadable
        case .period(let named): period = named
        case .date(let year, let month, let day): period = try checked(year ?? defaultYear, month, day)
        case .eitherOrder(let first, let second, let year): period = try day(first, second, year: year, locale: locale)
        }

        if case .day(let day) = period {
            try checkWeekday(of: day)
        } else if weekday != nil {
            throw unreadable
        }
        guard Day.supported.contains(period.days.lowerBound) else { throw .outOfRange(text) }
        return period
    }

    // MARK: Open dates

    /// Whether it is a month and a day without a year.
    var isDayOfYear: Bool {
        if case .date = form { isOpen } else { false }
    }

    /// The first day from `start` on that an open date fits, whatever weekday a day of the year falls on.
    func first(from start: Day) -> Day? {
        guard case .date(_, let month, let day?) = form else { return weekday.map(start.first) }

        let years = start.year...(start.year + Self.maxYearsAhead)
        return years.compactMap { Day(year: $0, month: month, day: day) }.first { $0 >= start }
    }

    /// The first such day from `start` on, if it is a month and a day without a year.
    package func dayOfYear(from start: Day) -> Day? {
        isDayOfYear ? first(from: start) : nil
    }

    /// The same day, which has to be on the weekday that was typed with it.
    func checkedFirst(from start: Day) throws(DateError) -> Day {
        guard let day = first(from: start), Day.supported.contains(day) else { throw .outOfRange(text) }
        try checkWeekday(of: day)
        return day
    }

    // MARK: Checks

    private var unreadable: DateError {
        DateError(.unreadable, "cannot read \(text.quoted) as a date; write it like 2014-09-02, 2014-09, friday or +3d")
    }

    private func checkWeekday(of day: Day) throws(DateError) {
        guard let weekday, weekday != day.weekday else { return }
        let truth = "\(EnglishNames.name(of: day)) is a \(day.weekday.englishName), not a \(weekday.englishName)"
        throw DateError(.noSuchDate, "\(text.quoted) contradicts itself: \(truth); correct one, or give the year")
    }

    private func checked(_ year: Int, _ month: Int, _ day: Int?) throws(DateError) -> Period {
        guard (1...12).contains(month) else {
            throw DateError(.noSuchDate, "\(text.quoted) has no month \(month); months run from 1 to 12")
        }

        let whole = Month(year, month)
        guard let day else { return .month(whole) }
        guard (1...whole.dayCount).contains(day) else {
            let name = CalendarLocale.posix.title(of: whole)
            throw DateError(.noSuchDate, "there is no day \(text.quoted); \(name) has \(whole.dayCount) days")
        }
        return .day(whole.day(day))
    }

    /// A day and a month in the only order that makes sense, or else in the locale's.
    private func day(_ first: Int, _ second: Int, year: Int, locale: CalendarLocale) throws(DateError) -> Period {
        let dayFirst = Day(year: year, month: second, day: first)
        let monthFirst = Day(year: year, month: first, day: second)

        guard let dayFirst, let monthFirst, dayFirst != monthFirst else {
            // The smaller number is the month. If that gives no day either, its error is the likelier one.
            return try checked(year, min(first, second), max(first, second))
        }

        // A locale that starts with the year says nothing about a date that ends with it.
        switch locale.pattern(forTemplate: "yMd", in: .gregorian)?.first(where: "dMy".contains) {
        case "d": return .day(dayFirst)
        case "M": return .day(monthFirst)
        default:
            let readings = [dayFirst, monthFirst].map { "\($0) for \(EnglishNames.name(of: $0))" }
            throw DateError(.ambiguous, "\(text.quoted) is ambiguous; write \(readings.listed("or"))")
        }
    }
}

extension ParsedDate.Form {
    /// Reads `20140902`, `2014`, `2014-09`, `9/2014`, `2014-09-02` or `13.9.2014`.
    fileprivate init?(numbers text: String) {
        let fields = text.split(omittingEmptySubsequences: false, whereSeparator: "-/.".contains)
        let numbers = fields.compactMap { Int(digits: $0.utf8) }
        guard numbers.count == fields.count else { return nil }

        // The number of digits tells which end the year is at.
        let firstWidth = fields[0].count
        let lastWidth = fields[fields.count - 1].count
        let startsWithYear = firstWidth >= 3 && lastWidth <= 2
        let endsWithYear = firstWidth <= 2 && lastWidth == 4

        switch numbers.count {
        case 1 where firstWidth == 8:
            self = .date(year: numbers[0] / 10_000, month: numbers[0] / 100 % 100, day: numbers[0] % 100)
        case 1 where firstWidth <= 5: self = .period(.year(numbers[0]))
        case 2 where startsWithYear: self = .date(year: numbers[0], month: numbers[1], day: nil)
        case 2 where endsWithYear: self = .date(year: numbers[1], month: numbers[0], day: nil)
        case 3 where startsWithYear: self = .date(year: numbers[0], month: numbers[1], day: numbers[2])
        case 3 where endsWithYear: self = .eitherOrder(numbers[0], numbers[1], year: numbers[2])
        default: return nil
        }
    }
}

/// What the words of a date name, in whichever order they stand.
private struct Words {
    private(set) var year: Int?
    private(set) var month: Int?
    private(set) var day: Int?
    private(set) var weekday: Weekday?

    /// Fails if a word is none of these, or one is named twice.
    init?(_ text: String) {
        for word in text.split(whereSeparator: " ,-/.".contains).map(String.init) {
            let number = EnglishNames.number(word)
            let isYear = word.count(where: \.isNumber) > 2

            if let number, isYear, year == nil {
                year = number
            } else if let number, !isYear, day == nil {
                day = number
            } else if month == nil, let named = EnglishNames.month(named: word) {
                month = named
            } else if weekday == nil, let named = Weekday(name: word) {
                weekday = named
            } else {
                return nil
            }
        }
    }
}
