import CalSupport

/// Reads a date that names its year, month or day outright.
///
/// Each way of reading gives `nil` for text of another shape, and throws for a date that does not exist.
struct WrittenDate {
    typealias Period = DateParser.Period

    /// The text as it was typed, for errors.
    let typed: String
    /// Whose order of day and month counts.
    var locale: CalendarLocale = .posix

    /// `20140902`, `2014`, `2014-09`, `9/2014`, `2014-09-02` or `13.9.2014`.
    func inNumbers(_ text: String) throws(DateError) -> Period? {
        let fields = text.utf8.split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "/" || $0 == "." }
        let numbers = fields.compactMap { Int(digits: $0) }
        guard numbers.count == fields.count else { return nil }

        // The number of digits tells which end the year is at.
        let firstWidth = fields[0].count
        let lastWidth = fields[fields.count - 1].count
        let startsWithYear = firstWidth >= 3 && lastWidth <= 2
        let endsWithYear = firstWidth <= 2 && lastWidth == 4

        switch numbers.count {
        case 1 where firstWidth == 8:
            return try period(year: numbers[0] / 10_000, month: numbers[0] / 100 % 100, day: numbers[0] % 100)
        case 1 where firstWidth <= 5:
            return .year(numbers[0])
        case 2 where startsWithYear:
            return try period(year: numbers[0], month: numbers[1], day: nil)
        case 2 where endsWithYear:
            return try period(year: numbers[1], month: numbers[0], day: nil)
        case 3 where startsWithYear:
            return try period(year: numbers[0], month: numbers[1], day: numbers[2])
        case 3 where endsWithYear:
            return try day(inEitherOrder: numbers[0], numbers[1], year: numbers[2])
        default:
            return nil
        }
    }

    /// `tue 2014-09-02`.
    func inNumbersAfterWeekday(_ text: String) throws(DateError) -> Period? {
        let words = text.split { $0 == " " || $0 == "," }.map(String.init)
        guard words.count == 2, let weekday = Weekday(name: words[0]) else { return nil }
        guard case .day(let day) = try inNumbers(words[1]) else { return nil }

        try require(day, isOn: weekday)
        return .day(day)
    }

    /// A month's name with a day, a year, both or neither, in any order. A day may come with its weekday.
    func withMonthName(_ text: String, defaultYear: Int) throws(DateError) -> Period? {
        guard let words = Words(text), let month = words.month else { return nil }
        guard words.weekday == nil || words.day != nil else { return nil }

        let period = try period(year: words.year ?? defaultYear, month: month, day: words.day)
        try require(period.days.lowerBound, isOn: words.weekday)
        return period
    }

    func require(_ day: Day, isOn weekday: Weekday?) throws(DateError) {
        guard let weekday, weekday != day.weekday else { return }
        let truth = "\(EnglishNames.name(of: day)) is a \(day.weekday.englishName), not a \(weekday.englishName)"
        throw DateError(.noSuchDate, "\(typed.quoted) contradicts itself: \(truth); correct one, or give the year")
    }

    /// A day and a month in the only order that makes sense, or else in the locale's.
    private func day(inEitherOrder first: Int, _ second: Int, year: Int) throws(DateError) -> Period {
        let dayFirst = Day(year: year, month: second, day: first)
        let monthFirst = Day(year: year, month: first, day: second)

        if let dayFirst, let monthFirst, dayFirst != monthFirst {
            switch locale.firstFieldOfDate {
            case "d": return .day(dayFirst)
            case "M": return .day(monthFirst)
            default: break
            }

            let readings = [dayFirst, monthFirst].map { "\($0) for \(EnglishNames.name(of: $0))" }
            throw DateError(.ambiguous, "\(typed.quoted) is ambiguous; write \(readings.listed("or"))")
        }
        if let day = dayFirst ?? monthFirst {
            return .day(day)
        }

        // Neither exists, and the likelier reading explains why.
        return try period(year: year, month: min(first, second), day: max(first, second))
    }

    private func period(year: Int, month: Int, day: Int?) throws(DateError) -> Period {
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

extension WrittenDate {
    /// What the words of a date name, in whichever order they stand.
    struct Words {
        private static let ordinalSuffixes: [Substring] = ["", "st", "nd", "rd", "th"]

        private(set) var year: Int?
        private(set) var month: Int?
        private(set) var day: Int?
        private(set) var weekday: Weekday?

        /// Fails if a word is none of these, or one is named twice.
        init?(_ text: String) {
            for word in text.split(whereSeparator: " ,-/.".contains).map(String.init) {
                let digits = word.utf8.prefix(while: \.isDigit)
                if let number = Int(digits: digits), Self.ordinalSuffixes.contains(word.dropFirst(digits.count)) {
                    if digits.count > 2 {
                        guard year == nil else { return nil }
                        year = number
                    } else {
                        guard day == nil else { return nil }
                        day = number
                    }
                } else if month == nil, let index = EnglishNames.index(of: word, in: EnglishNames.months, shortest: 3) {
                    month = index + 1
                } else if weekday == nil, let named = Weekday(name: word) {
                    weekday = named
                } else {
                    return nil
                }
            }
        }
    }
}

extension CalendarLocale {
    /// `d`, `M` or `y`. A locale that starts with the year says nothing about a date that ends with it.
    fileprivate var firstFieldOfDate: Character? {
        pattern(forTemplate: "yMd", in: .gregorian)?.first(where: "dMy".contains)
    }
}
