import CalDates
import CalSupport

/// How long and how often.
extension ClauseFinder {
    static let mostWordsOfClause: Int = 14
    private static let stepWords: Set<String> = [
        "daily", "weekly", "fortnightly", "monthly", "quarterly", "yearly", "annually", "weekdays", "weekends",
    ]
    private static let monthsByUnit: [String: Int] = ["month": 1, "months": 1, "year": 12, "years": 12]
    private static let joiningWords: Set<String> = ["every", "each", "on", "the", "of", "and"]
    private static let mostMonths: Int = 120_000

    /// `for 2 hours` or `for 3 months`.
    func length(at index: Int) -> Clause? {
        guard sentence[index] == "for", let amount = amount(at: index + 1) else { return nil }
        if let length = try? EventDuration(parsing: amount.text) {
            return Clause(.length(length), index..<amount.next)
        }

        let words = amount.text.fields(separatedBy: " ")
        guard words.count == 2, let count = Int(words[0]), let months = Self.monthsByUnit[words[1]] else { return nil }
        return Clause(.months(count.limited(to: Self.mostMonths) * months), index..<amount.next)
    }

    /// `10 times`.
    func count(at index: Int) -> Clause? {
        let first = skipping("for", at: index)
        guard sentence[first + 1] == "times", let count = Int32(sentence.inDigits(first)) else { return nil }
        return Clause(.count(Int(count)), index..<(first + 2))
    }

    /// `90m`, `2 hours`, `1.5 hours`, `half an hour` or `1 hour and 30 minutes`, as the parser reads it.
    func amount(at index: Int) -> (text: String, next: Int)? {
        if sentence.keys(index..<(index + 3)) == "half an hour" {
            return ("30min", index + 3)
        }
        guard let first = term(at: index) else { return nil }

        let isHours = first.text.hasSuffix("hour") || first.text.hasSuffix("hours")
        if isHours, sentence.keys(first.next..<(first.next + 3)) == "and a half" {
            return (first.text + " 30min", first.next + 3)
        }
        guard let second = term(at: skipping("and", at: first.next)) else { return first }
        return (first.text + " " + second.text, second.next)
    }

    /// `every monday`, `weekly`, `mondays`, `mon,wed,fri` or `last friday of the month`.
    func repetition(at index: Int) -> Clause? {
        let word = sentence[index]
        let isEvery = word == "every" || word == "each"
        if isEvery, let part = Self.partOfDay(named: sentence[index + 1]) {
            var clause = Clause(.repetition("daily"), index..<(index + 2))
            clause.partOfDay = part
            return clause
        }

        // "Weekly review" and "Read Publishers Weekly" are titles.
        let isStep = Self.stepWords.contains(word) && index > 0 && !sentence.isCapitalized(index)
        let isPlural = word.hasSuffix("days") && Self.isWeekday(String(word.dropLast()))
        let isList = word.contains(",") && word.fields(separatedBy: ",").allSatisfy(Self.isWeekday)
        let couldBePosition = word == "the" || Self.isPosition(word)
        guard isEvery || isStep || isPlural || isList || couldBePosition else { return nil }

        let run = (index..<(index + Self.mostWordsOfClause)).prefix(while: couldBeInRepetition)
        for last in run.reversed() where canEndRepetition(last) {
            guard !couldBePosition || sentence[last] == "month" && last > index + 2 else { continue }

            let phrase = (index...last).map(sentence.inDigits).joined(separator: " ")
            if RepetitionPhrase(phrase).rule != nil {
                return Clause(.repetition(phrase), index..<(last + 1), isDoubtful: isStep && last == index)
            }
        }
        return nil
    }

    static func isPosition(_ word: String) -> Bool {
        let isNumbered = dayNumber(word) != nil && word.utf8.last?.isLetter == true
        return isNumbered || ["first", "second", "third", "fourth", "fifth", "last"].contains(word)
    }

    /// A phrase would take `we` for Wednesday, and `in 2 weeks` for its step.
    private func couldBeInRepetition(_ index: Int) -> Bool {
        let word = sentence[index]
        return word.count > 2 || Self.joiningWords.contains(word) || Int(word) != nil
    }

    private func canEndRepetition(_ index: Int) -> Bool {
        let word = sentence.inDigits(index)
        let startsDate = Self.dayNumber(word) != nil && Self.isMonth(sentence[skipping("of", at: index + 1)])
        return !Self.joiningWords.contains(word) && Int(word) == nil && !startsDate
    }

    /// One number and its unit.
    private func term(at index: Int) -> (text: String, next: Int)? {
        let word = sentence.inDigits(index)
        var number = String(word.prefix { $0.isASCII && ($0.isNumber || $0 == ".") })
        var unit = String(word.dropFirst(number.count))
        var next = index + 1

        if word == "a" || word == "an" {
            number = "1"
            unit = ""
        }
        if unit.isEmpty {
            unit = sentence[next]
            next += 1
        }
        if unit == "hrs" {
            unit = "hours"
        }
        guard !number.isEmpty, unit.utf8.first?.isLetter == true else { return nil }

        // "A second" is seldom a length.
        guard unit != "s", unit != "second" else { return nil }

        if number.contains("."), ["h", "hr", "hour", "hours"].contains(unit) {
            guard let hours = Double(number), hours < 10_000 else { return nil }
            return ("\(Int((hours * 60).rounded()))min", next)
        }

        let text = number + " " + unit
        guard Self.monthsByUnit[unit] != nil || (try? EventDuration(parsing: text)) != nil else { return nil }
        return (text, next)
    }
}
