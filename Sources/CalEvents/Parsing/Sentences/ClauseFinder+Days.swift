import CalDates
import CalSupport

extension ClauseFinder {
    private static let clearWeekdays: Set<String> = Set(
        EnglishNames.weekdays.map { $0.lowercased() } + ["tue", "tues", "weds", "thu", "thur", "thurs", "fri"])
    /// Short names of weekdays that are also words.
    static let doubtfulWeekdays: Set<String> = ["sun", "mon", "wed", "sat"]
    private static let monthNames: Set<String> = Set(
        EnglishNames.months.flatMap { [$0.lowercased(), String($0.lowercased().prefix(3))] } + ["sept"])
    /// Other numbers after a date are more likely a room or a time.
    private static let likelyYears: ClosedRange<Int> = 1900...2199

    static func isWeekday(_ word: String) -> Bool {
        clearWeekdays.contains(word) || doubtfulWeekdays.contains(word)
    }

    static func isMonth(_ word: String) -> Bool {
        monthNames.contains(word)
    }

    /// The number of `5` or `5th`.
    static func dayNumber(_ word: String) -> Int? {
        let digits = word.utf8.prefix(while: \.isDigit)
        guard digits.count <= 2, ["", "st", "nd", "rd", "th"].contains(word.dropFirst(digits.count)) else { return nil }
        return Int(digits: digits)
    }

    /// A day, a range of days, or a moment that includes its day.
    func day(at index: Int) throws -> Clause? {
        try namedDay(at: index) ?? distance(at: index) ?? date(at: index) ?? weekday(at: index)
    }

    private func namedDay(at index: Int) -> Clause? {
        let word = sentence[index]
        let one = index..<(index + 1)

        let afterArticle = skipping("the", at: index)
        if sentence.keys(afterArticle..<(afterArticle + 3)) == "day after tomorrow" {
            return Clause(.day("+2d"), index..<(afterArticle + 3))
        }
        if word == "this", let part = Self.partOfDay(named: sentence[index + 1]) {
            var clause = Clause(.day("today"), index..<(index + 2))
            clause.partOfDay = part
            return clause
        }

        switch word {
        case "today", "tomorrow", "yesterday":
            return Clause(.day(word), one)
        case "tonight":
            var clause = Clause(.day("today"), one)
            clause.partOfDay = .later
            return clause
        case "now":
            return Clause(.moment(word), one, isDoubtful: true)
        default:
            return nil
        }
    }

    /// `+3d`, `in 2 weeks`, `in half an hour` or `2 weeks from now`.
    private func distance(at index: Int) -> Clause? {
        var text = sentence[index]
        var next = index + 1

        if text == "in", let amount = amount(at: index + 1) {
            text = "in " + amount.text
            next = amount.next
        } else if let amount = amount(at: index), sentence[amount.next] == "from" {
            guard ["now", "today"].contains(sentence[amount.next + 1]) else { return nil }
            text = "in " + amount.text
            next = amount.next + 2
        } else if !text.hasPrefix("+") || text.utf8.last?.isLetter != true {
            return nil
        }

        guard let moment = try? parser.start(text).start else { return nil }
        guard moment.secondOfDay != nil else { return Clause(.day(text), index..<next) }
        return Clause(.moment(text), index..<next)
    }

    private func weekday(at index: Int) throws -> Clause? {
        let word = sentence[index]
        if ["next", "this", "last"].contains(word), Self.isWeekday(sentence[index + 1]) {
            return Clause(.day(sentence.keys(index..<(index + 2))), index..<(index + 2))
        }

        let ends = word.fields(separatedBy: "-")
        if ends.count == 2, ends.allSatisfy(Self.isWeekday) {
            return Clause(.days(first: ends[0], last: ends[1]), index..<(index + 1))
        }
        guard Self.isWeekday(word) else { return nil }

        if let date = try date(at: index + 1), case .day(let text) = date.meaning {
            return Clause(.day(word + " " + text), index..<date.words.upperBound)
        }

        let isDoubtful = Self.doubtfulWeekdays.contains(word)
        guard !isDoubtful || sentence[index - 1] != "the" else { return nil }
        return Clause(.day(word), index..<(index + 1), isDoubtful: isDoubtful)
    }

    private func date(at index: Int) throws -> Clause? {
        try dateInNumbers(at: index) ?? dateWithMonthName(at: index) ?? dayOfMonth(at: index)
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
            return Clause(.day(word), one)
        }

        let ends = word.fields(separatedBy: "/")
        if ends.count == 2, ends.allSatisfy(isDate) {
            return Clause(.days(first: ends[0], last: ends[1]), one)
        }

        let parts = word.fields(separatedBy: "t")
        guard parts.count == 2, isDate(parts[0]) else { return nil }
        return Clause(.moment(word), one)
    }

    /// `jan 5`, `the 5th of may 2027`, `jan 5-8` or `5 to 8 jan`.
    private func dateWithMonthName(at index: Int) throws -> Clause? {
        let month: String
        let numbers: [Int]
        var next: Int

        if Self.isMonth(sentence[index]), let found = dayNumbers(at: index + 1) {
            month = sentence[index]
            numbers = found.numbers
            next = found.next
        } else if let found = dayNumbers(at: skipping("the", at: index)) {
            next = skipping("of", at: found.next) + 1
            month = sentence[next - 1]
            numbers = found.numbers
            guard Self.isMonth(month) else { return nil }
            try refuseSecondNumber(at: next, afterDateAt: index)
        } else {
            return nil
        }

        var texts = numbers.map { "\($0) \(month)" }
        if let year = Int(sentence[next]), Self.likelyYears.contains(year) {
            texts = texts.map { "\($0) \(year)" }
            next += 1
        }

        guard texts.count == 2 else { return Clause(.day(texts[0]), index..<next) }
        guard numbers[0] <= numbers[1] else {
            let typed = sentence.text(of: index..<next).quoted
            throw EventError.unclear("\(typed) ends before it begins", remedy: "name the month of both days")
        }
        return Clause(.days(first: texts[0], last: texts[1]), index..<next)
    }

    /// In `Room 12 jan 5`, either number could be the day.
    private func refuseSecondNumber(at index: Int, afterDateAt first: Int) throws {
        let monthEndsPhrase = sentence.words[index - 1].typed.hasSuffix(",")
        guard !monthEndsPhrase, Self.dayNumber(sentence[index]) != nil, try time(at: index) == nil else { return }

        let typed = sentence.text(of: first..<(index + 1)).quoted
        throw EventError.unclear("either number of \(typed) could be the day", remedy: "put \"on\" before the date")
    }

    /// `5`, `5-8` or `5th to 8th`.
    private func dayNumbers(at index: Int) -> (numbers: [Int], next: Int)? {
        let fields = sentence[index].fields(separatedBy: "-")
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
        return Clause(.day(day.description), index..<(index + 2), isDoubtful: true)
    }
}
