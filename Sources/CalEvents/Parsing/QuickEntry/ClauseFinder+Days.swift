import CalDates
import CalSupport
import Foundation

/// Which day.
extension ClauseFinder {
    private static let clearWeekdays = Set(
        EnglishNames.weekdays.map { $0.lowercased() } + ["tue", "tues", "thu", "thur", "thurs", "fri"])
    /// Short names of weekdays that are also words.
    static let doubtfulWeekdays: Set = ["sun", "mon", "wed", "sat"]
    /// Other numbers after a date are more likely a room or a time.
    private static let likelyYears = 1900...2199

    static func isWeekday(_ word: String) -> Bool {
        clearWeekdays.contains(word) || doubtfulWeekdays.contains(word)
    }

    /// The month that `word` names in full, by three letters, or as `sept`.
    static func month(named word: String) -> Int? {
        guard let month = EnglishNames.month(named: word) else { return nil }
        return [3, EnglishNames.months[month - 1].count].contains(word.count) || word == "sept" ? month : nil
    }

    static func isMonth(_ word: String) -> Bool {
        month(named: word) != nil
    }

    /// The number of `5` or `5th`.
    static func dayNumber(_ word: String) -> Int? {
        word.count(where: \.isNumber) <= 2 ? EnglishNames.number(word) : nil
    }

    /// A day, a range of days, or a moment that includes its day.
    func day(at index: Int) throws -> Clause? {
        try namedDay(at: index) ?? weekdayOfWeek(at: index) ?? distance(at: index) ?? date(at: index)
            ?? weekday(at: index)
    }

    /// The same, if it is one day with no time.
    func singleDay(at index: Int) throws -> Match<ParsedDate>? {
        guard let clause = try day(at: index), case .day(let date, _) = clause.meaning else { return nil }
        return (date, clause.words.upperBound)
    }

    private func namedDay(at index: Int) -> Clause? {
        let afterArticle = skipping("the", at: index)
        if sentence.keys(afterArticle, count: 3) == "day after tomorrow" {
            return Clause(.day(ParsedDate(parser.today + 2)), index..<(afterArticle + 3))
        }
        if sentence[index] == "this", let part = Clause.PartOfDay(name: sentence[index + 1]) {
            return Clause(.day(ParsedDate(parser.today)), index..<(index + 2), partOfDay: part)
        }

        let word = sentence[index]
        let one = index..<(index + 1)
        return switch word {
        case "today", "tomorrow", "yesterday": Clause(.day(parser.date(word)), one)
        case "tonight": Clause(.day(ParsedDate(parser.today)), one, partOfDay: .night)
        case "overmorrow": Clause(.day(ParsedDate(parser.today + 2)), one)
        case "now": Clause(moment(word), one, isDoubtful: true)
        default: nil
        }
    }

    /// `+3d`, `in 2 weeks`, `in half an hour` or `2 weeks from now`.
    private func distance(at index: Int) -> Clause? {
        let word = sentence[index]
        if word == "in", let amount = amount(at: index + 1) {
            return clause(after: amount.value, index..<amount.next)
        }
        if let amount = amount(at: index), ["from now", "from today"].contains(sentence.keys(amount.next, count: 2)) {
            return clause(after: amount.value, index..<(amount.next + 2))
        }

        guard word.hasPrefix("+"), word.last?.isLetter == true, let range = try? parser.start(word) else { return nil }
        let hasTime = range.start.secondOfDay != nil
        return Clause(hasTime ? .moment(.success(range)) : .day(parser.date(word), range: range), index..<(index + 1))
    }

    /// The moment or the day that is `length` from now.
    private func clause(after length: ParsedLength, _ words: Range<Int>) -> Clause? {
        if let moment = try? parser.moment(after: length, typed: sentence.text(of: words)) {
            return Clause(.moment(.success(DateParser.TimeRange(start: moment))), words)
        }
        guard let day = parser.day(after: length), Day.supported.contains(day) else { return nil }
        return Clause(.day(ParsedDate(day)), words)
    }

    private func moment(_ word: String) -> Clause.Meaning {
        .moment(Result { () throws(DateError) in try parser.start(word) })
    }

    /// `friday`, `next friday`, `mon-wed` or `friday jan 8`.
    private func weekday(at index: Int) throws -> Clause? {
        let word = sentence[index]
        if ["next", "this", "last"].contains(word), Self.isWeekday(sentence[index + 1]) {
            return Clause(.day(parser.date(sentence.keys(index, count: 2))), index..<(index + 2))
        }

        let ends = word.components(separatedBy: "-")
        if ends.count == 2, ends.allSatisfy(Self.isWeekday) {
            return Clause(.days(first: parser.date(ends[0]), last: parser.date(ends[1])), index..<(index + 1))
        }
        guard Self.isWeekday(word) else { return nil }

        if let clause = try date(at: index + 1), case .day(var date, _) = clause.meaning,
            let weekday = Weekday(name: word)
        {
            let words = index..<clause.words.upperBound
            date.weekday = weekday
            date.text = sentence.text(of: words)
            return Clause(.day(date), words)
        }

        let isDoubtful = Self.doubtfulWeekdays.contains(word)
        guard !isDoubtful || sentence[index - 1] != "the" else { return nil }
        return Clause(.day(parser.date(word)), index..<(index + 1), isDoubtful: isDoubtful)
    }

    private func date(at index: Int) throws -> Clause? {
        try dateInNumbers(at: index) ?? shortDate(at: index) ?? dateWithMonthName(at: index) ?? dayOfMonth(at: index)
    }

    /// `tuesday next week` or `next week on tuesday`.
    private func weekdayOfWeek(at index: Int) throws -> Clause? {
        let isWeekFirst = sentence[index + 1] == "week"
        let week = isWeekFirst ? index : skipping("of", at: index + 1)
        let name = isWeekFirst ? skipping("on", at: index + 2) : index
        guard ["this week", "next week"].contains(sentence.keys(week, count: 2)), Self.isWeekday(sentence[name]),
            let weekday = Weekday(name: sentence[name])
        else { return nil }

        let days = try parser.span(sentence.keys(week, count: 2)).days
        return Clause(.day(ParsedDate(days.lowerBound.first(weekday))), index..<max(week + 2, name + 1))
    }

    /// The last day of `june` or `the end of june 2027`, as an end.
    func endOfMonth(at index: Int) -> Match<ParsedDate>? {
        let afterArticle = skipping("the", at: index)
        let position = sentence.keys(afterArticle, count: 2) == "end of" ? afterArticle + 2 : index
        guard let number = Self.month(named: sentence[position]) else { return nil }

        let year = Int(sentence[position + 1]).flatMap { Self.likelyYears.contains($0) ? $0 : nil }
        let next = parser.today.year + (number < parser.today.components.month ? 1 : 0)
        return (ParsedDate(Month(year ?? next, number).lastDay), position + (year == nil ? 1 : 2))
    }

    /// `3/14` or `14.3.`, in the locale's order.
    private func shortDate(at index: Int) -> Clause? {
        let word = sentence[index]
        let isDotted = !word.isEmpty && sentence.words[index].typed.contains(word + ".")
        guard let numbers = word.utf8.numbers(separatedBy: isDotted && word.contains(".") ? "." : "/"),
            numbers.count == 2,
            word.utf8.count <= 5, let isDayFirst = parser.putsDayFirst
        else { return nil }

        let (day, month) = isDayFirst ? (numbers[0], numbers[1]) : (numbers[1], numbers[0])
        guard (1...12).contains(month), (1...31).contains(day) else { return nil }

        let date = ParsedDate(year: nil, month: month, day: day, text: word)
        var clause = Clause(.day(date), index..<(index + 1), isDoubtful: sentence[index - 1] != "on")
        clause.isLastResort = true
        return clause
    }

    /// `2014-09-02`, `5.1.2027`, `2014-09-02T09:30` or `2014-09-02/2014-09-05`.
    private func dateInNumbers(at index: Int) -> Clause? {
        func isDate(_ text: String) -> Bool {
            let fields = text.utf8.split { $0 == "-" || $0 == "/" || $0 == "." }
            let hasYear = fields.first?.count == 4 || fields.last?.count == 4
            let shortFields = fields.count { $0.count <= 2 }
            return fields.count == 3 && hasYear && shortFields == 2 && fields.joined().allSatisfy(\.isDigit)
        }

        let word = sentence[index]
        let one = index..<(index + 1)
        if isDate(word) {
            return Clause(.day(parser.date(word)), one)
        }

        let ends = word.components(separatedBy: "/")
        if ends.count == 2, ends.allSatisfy(isDate) {
            return Clause(.days(first: parser.date(ends[0]), last: parser.date(ends[1])), one)
        }

        let parts = word.components(separatedBy: "t")
        guard parts.count == 2, isDate(parts[0]) else { return nil }
        return Clause(moment(word), one)
    }

    /// `jan 5`, `the 5th of may 2027`, `jan 5-8` or `5 to 8 jan`.
    private func dateWithMonthName(at index: Int) throws -> Clause? {
        let month: Int
        let days: Match<[Int]>

        if let named = Self.month(named: sentence[index]), let numbers = dayNumbers(at: index + 1) {
            (month, days) = (named, numbers)
        } else if let numbers = dayNumbers(at: skipping("the", at: index)) {
            let monthIndex = skipping("of", at: numbers.next)
            guard let named = Self.month(named: sentence[monthIndex]) else { return nil }
            (month, days) = (named, (numbers.value, monthIndex + 1))
            try refuseSecondNumber(at: days.next, afterDateAt: index)
        } else {
            return nil
        }

        let year = Int(sentence[days.next]).flatMap { Self.likelyYears.contains($0) ? $0 : nil }
        let words = index..<(year == nil ? days.next : days.next + 1)
        let text = sentence.text(of: words)
        let dates = days.value.map { ParsedDate(year: year, month: month, day: $0, text: text) }

        guard dates.count == 2 else { return Clause(.day(dates[0]), words) }
        guard days.value[0] <= days.value[1] else {
            throw EventError.unclear("\(text.quoted) ends before it begins", remedy: "name the month of both days")
        }
        return Clause(.days(first: dates[0], last: dates[1]), words)
    }

    /// In `Room 12 jan 5`, either number could be the day.
    private func refuseSecondNumber(at index: Int, afterDateAt first: Int) throws {
        let monthEndsPhrase = sentence.words[index - 1].typed.hasSuffix(",")
        guard !monthEndsPhrase, Self.dayNumber(sentence[index]) != nil else { return }

        // For a spaced range, `time` would look back for this very date.
        guard try (spacedRange(at: index) ?? time(at: index)) == nil else { return }

        let typed = sentence.text(of: first..<(index + 1)).quoted
        throw EventError.unclear("either number of \(typed) could be the day", remedy: "put \"on\" before the date")
    }

    /// `5`, `5-8` or `5th to 8th`.
    private func dayNumbers(at index: Int) -> Match<[Int]>? {
        let fields = sentence[index].components(separatedBy: "-")
        let numbers = fields.compactMap(Self.dayNumber)
        guard numbers.count == fields.count, (1...2).contains(numbers.count) else { return nil }

        // In "jan 30 to 2 feb", the second number has a month of its own.
        let hasTwoMonths = Self.isMonth(sentence[index - 1]) && Self.isMonth(sentence[index + 3])
        let continues = numbers.count == 1 && Self.rangeWords.contains(sentence[index + 1]) && !hasTwoMonths
        guard continues, let last = Self.dayNumber(sentence[index + 2]) else { return (numbers, index + 1) }
        return (numbers + [last], index + 3)
    }

    /// `the 15th`, which is the next one.
    private func dayOfMonth(at index: Int) -> Clause? {
        let word = sentence[index + 1]
        guard sentence[index] == "the", word.utf8.last?.isLetter == true, let number = Self.dayNumber(word) else {
            return nil
        }

        // A 31st is at most two months away.
        let days = parser.today...(parser.today + 62)
        guard let day = days.first(where: { $0.components.day == number }) else { return nil }
        return Clause(.day(ParsedDate(day)), index..<(index + 2), isDoubtful: true)
    }
}
