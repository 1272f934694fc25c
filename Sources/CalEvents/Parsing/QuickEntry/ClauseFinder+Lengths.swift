import CalDates
import CalSupport
import Foundation

/// How long and how often.
extension ClauseFinder {
    private static let monthUnits: Set = ["month", "months", "year", "years"]
    private static let joiningWords = RepetitionPhrase.fillers.subtracting(["in"])

    // MARK: How long

    /// `for 2 hours` or `for 3 months`.
    func length(at index: Int) -> Clause? {
        guard sentence[index] == "for", let (length, next) = amount(at: index + 1) else { return nil }
        if length.isFixed {
            return Clause(.length(EventDuration(days: length.days, seconds: length.seconds)), index..<next)
        }
        return length.months.map { Clause(.months($0), index..<next) }
    }

    /// `30min` or `2 hours` with no `for`. `5m` may be metres, unless it follows the time, and `60 Minutes` is a title.
    func bareLength(at index: Int, followsTime: Bool) -> Clause? {
        guard sentence[index].first?.isNumber == true || sentence[index] == "half",
            let (length, next) = amount(at: index),
            length.isFixed, length.days == 0, !sentence.isCapitalized(next - 1)
        else { return nil }

        let mayBeMetres = sentence[next - 1].drop(while: \.isNumber) == "m"
        guard followsTime || !mayBeMetres else { return nil }

        var clause = Clause(.length(EventDuration(seconds: length.seconds)), index..<next, isDoubtful: mayBeMetres)
        clause.isLastResort = true
        return clause
    }

    /// `remind me 1 hour before`, `reminder 15m before`, `remind me the day before` or `with a 10 minute reminder`.
    func alarm(at index: Int) -> Clause? {
        let nouns = ["reminder", "alarm", "alert"]
        let number = sentence.keys(index, count: 2) == "with a" ? index + 2 : skipping("with", at: index)
        if let (length, next) = amount(at: number), length.isFixed, nouns.contains(sentence[next]),
            amount(at: next + 1) == nil
        {
            return Clause(.alarm(EventDuration(days: length.days, seconds: length.seconds)), index..<(next + 1))
        }
        guard sentence[index] == "remind" || nouns.contains(sentence[index]) else { return nil }

        let first = skipping("me", at: index + 1)
        let isDayBefore = sentence.keys(first, count: 2) == "the day"
        guard let (length, next) = isDayBefore ? (ParsedLength(1, .day), first + 2) : amount(at: first), length.isFixed,
            ["before", "earlier", "ahead"].contains(sentence[next])
        else { return nil }
        return Clause(.alarm(EventDuration(days: length.days, seconds: length.seconds)), index..<(next + 1))
    }

    /// `90m`, `2 hours`, `1.5 hours`, `half an hour` or `1 hour and 30 minutes`.
    func amount(at index: Int) -> Match<ParsedLength>? {
        let halfAnHour = ParsedLength(30, .minute)
        if sentence.keys(index, count: 3) == "half an hour" {
            return (halfAnHour, index + 3)
        }
        guard let (first, next) = term(at: index), let length = first.length else { return nil }

        if first.isWholeHours, sentence.keys(next, count: 3) == "and a half" {
            return (length + halfAnHour, next + 3)
        }
        guard let second = term(at: skipping("and", at: next)) else { return (length, next) }
        return second.value.length.map { (length + $0, second.next) }
    }

    /// One number and its unit, in one word or two.
    private func term(at index: Int) -> Match<Term>? {
        let word = ["a", "an"].contains(sentence[index]) ? "1" : sentence.inDigits(index)
        let number = word.prefix { $0.isASCII && ($0.isNumber || $0 == ".") }
        let isOneWord = number.count < word.count
        let unit = isOneWord ? String(word.dropFirst(number.count)) : sentence[index + 1]

        // "A second" is seldom a length, and "2y" seldom years.
        guard !number.isEmpty, unit.first?.isLetter == true, unit != "s", unit != "second" else { return nil }
        let term = Term(number: String(number), unit: unit == "hrs" ? "hours" : unit)
        guard term.length?.isFixed == true || Self.monthUnits.contains(unit) else { return nil }
        return (term, isOneWord ? index + 1 : index + 2)
    }

    // MARK: How often

    /// `10 times`.
    func count(at index: Int) -> Clause? {
        let first = skipping("for", at: index)
        guard sentence[first + 1] == "times", let count = Int32(sentence.inDigits(first)) else { return nil }
        return Clause(.count(Int(count)), index..<(first + 2))
    }

    /// `every monday`, `weekly`, `mondays`, `mon,wed,fri` or `last friday of the month`.
    func repetition(at index: Int) -> Clause? {
        let word = sentence[index]
        let isEvery = word == "every" || word == "each"
        if isEvery, let part = Clause.PartOfDay(name: sentence[index + 1]) {
            return Clause(.repetition(RecurrenceRule(.daily)), index..<(index + 2), partOfDay: part)
        }

        if let list = weekdayList(at: index) {
            return list
        }

        // "Weekly review" and "Read Publishers Weekly" are titles.
        let namesStep = RepetitionPhrase.steps[word] != nil || word == "weekdays" || word == "weekends"
        let isStep = namesStep && index > 0 && !sentence.isCapitalized(index)
        let isPlural = word.hasSuffix("days") && Self.isWeekday(String(word.dropLast()))
        let isList = word.contains(",") && word.components(separatedBy: ",").allSatisfy(Self.isWeekday)
        let couldBePosition = word == "the" || Self.isPosition(word)
        guard isEvery || isStep || isPlural || isList || couldBePosition else { return nil }

        // The longest run of words that is a rule.
        let run = (index..<(index + Self.maxClauseLength)).prefix(while: couldBeInRepetition)
        for last in run.reversed() where canEndRepetition(last) {
            guard !couldBePosition || sentence[last] == "month" && last > index + 2 else { continue }

            if let rule = RepetitionPhrase((index...last).map(sentence.inDigits)).rule {
                return Clause(.repetition(rule), index..<(last + 1), isDoubtful: isStep && last == index)
            }
        }
        return nil
    }

    /// `mon wed fri`. Two days in a row, as in `sat sun`, may as well be one event.
    private func weekdayList(at index: Int) -> Clause? {
        let words = (index..<(index + 7)).prefix { Self.isWeekday(sentence[$0]) }
        let weekdays = words.compactMap { Weekday(name: sentence[$0]) }
        guard weekdays.count > 2 || (weekdays.count == 2 && weekdays[0].days(until: weekdays[1]) > 1) else {
            return nil
        }

        let last = sentence[words.upperBound] == "and" && Self.isWeekday(sentence[words.upperBound + 1]) ? 2 : 0
        let all = index..<(words.upperBound + last)
        return RepetitionPhrase(all.map { sentence[$0] }).rule.map { Clause(.repetition($0), all) }
    }

    /// Whether it is `2nd`, `second` or `last`.
    static func isPosition(_ word: String) -> Bool {
        let isNumbered = dayNumber(word) != nil && word.last?.isLetter == true
        return isNumbered || RepetitionPhrase.ordinals[word] != nil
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
}

/// A number with its unit.
private struct Term {
    let number: String
    let unit: String

    var isWholeHours: Bool { !number.contains(".") && (unit.hasSuffix("hour") || unit.hasSuffix("hours")) }

    /// Only hours can have a fraction.
    var length: ParsedLength? {
        guard number.contains(".") else { return ParsedLength(units: number + unit) }
        guard ParsedLength.unitsByName[unit[...]] == .hour, let hours = Double(number), hours < 10_000 else {
            return nil
        }
        return ParsedLength(Int((hours * 60).rounded()), .minute)
    }
}
