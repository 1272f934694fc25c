import CalDates
import CalSupport
import Foundation

/// Looks through what is left for a title, for words that were probably meant to say when.
///
/// Were they passed over, `Lunch at 1 with Sam tomorrow` would quietly become an all-day event.
struct Leftovers {
    private static let units: Set = ["day", "days", "week", "weeks", "month", "months", "year", "years"]
    private static let boundWords: Set = ["until", "through", "ending", "starting", "beginning"]

    private let finder: ClauseFinder
    private let sentence: Sentence
    private let localNames: [String: String]
    private let taken: Set<Int>
    private let hasDay: Bool
    private let hasTime: Bool
    private let hasZone: Bool
    /// The index of the first word after the time.
    private let afterTime: Int?

    init(_ finder: ClauseFinder, clauses: [Clause], localNames: [String: String]) {
        self.finder = finder
        self.localNames = localNames
        sentence = finder.sentence
        hasZone = clauses.contains { if case .zone = $0.meaning { true } else { false } }
        afterTime = clauses.first(where: \.namesTime)?.words.upperBound
        taken = Set(clauses.flatMap(\.words))
        hasDay = clauses.contains { $0.namesDay || $0.repeats }
        hasTime = clauses.contains(where: \.namesTime)
    }

    func check() throws(EventError) {
        for index in sentence.words.indices where !taken.contains(index) {
            try checkModifier(at: index)
            try checkBound(at: index)
            if !hasTime {
                try checkTime(at: index)
            } else if !hasZone {
                try checkZone(at: index)
            }
            if !hasDay {
                try checkDay(at: index)
                try checkSpelling(at: index)
            }
        }
    }

    /// Words that change what a clause means, in a way that is not understood.
    private func checkModifier(at index: Int) throws(EventError) {
        let word = sentence[index]
        let next = sentence[index + 1]
        let precedesClause = taken.contains(index + 1)

        let interval = RepetitionPhrase.ordinals[next] ?? ClauseFinder.dayNumber(next) ?? 0
        if word == "every", ClauseFinder.isPosition(next), interval > 1, ClauseFinder.isWeekday(sentence[index + 2]) {
            let day = sentence[index + 2]
            throw .unclear(
                "\(typed(index, count: 3)) could count weeks, or the \(day)s of a month",
                remedy: "write \"every \(interval) weeks on \(day)\" or \"\(next) \(day) of the month\"")
        }
        if word == "bimonthly"
            || (["once", "twice", "times"].contains(word) && ["a", "per"].contains(next)
                && Self.units.contains(sentence[index + 2]))
        {
            throw .unclear("\(typed(index)) does not say on which days", remedy: "write it like \"every mon,thu\"")
        }
        if word == "remind", sentence.words[index...].contains(where: { $0.key == "before" }) {
            throw .unclear("cannot read the reminder", remedy: "write it like \"remind me 1 hour before\"")
        }

        if ["couple", "few", "several"].contains(word), sentence[index - 1] == "for" || sentence[index - 2] == "for",
            ["minutes", "hours", "days", "weeks"].contains(sentence[finder.skipping("of", at: index + 1)])
        {
            throw .unclear("\(typed(index)) is no length", remedy: "write it like \"for 2 hours\"")
        }

        let startsRule = precedesClause || ClauseFinder.isPosition(next) || Int(sentence.inDigits(index + 1)) != nil
        if word == "every" || word == "each", startsRule {
            throw .unclear(
                "cannot read the repetition that begins with \(typed(index, count: 2))",
                remedy: "write it like \"every 2 weeks\", \"every year on 5 may\" or \"first monday of the month\"")
        }
        if word == "except", precedesClause || taken.contains(index - 1) {
            throw .unclear("\"except\" is not understood", remedy: "name the days, as in \"every mon-sat\"")
        }
        if word == "next" || word == "this", ["week", "weekend", "month", "year"].contains(next) {
            throw .unclear("\(typed(index, count: 2)) is more than a day", remedy: "give a date or \"next friday\"")
        }

        let shiftsClause = next == "from" || (["after", "before"].contains(next) && taken.contains(index + 2))
        let isCounted = Int(sentence.inDigits(index - 1)) != nil || ["a", "the"].contains(sentence[index - 1])
        if Self.units.contains(word), isCounted, shiftsClause, precedesClause || taken.contains(index + 2) {
            throw .unclear("cannot count \(typed(index - 1, count: 3)) a day", remedy: "give the date")
        }
        if ["past", "to"].contains(next), ["half", "quarter"].contains(word),
            sentence[index + 2].first?.isNumber == true
        {
            throw .unclear("cannot read \(typed(index, count: 3)) as a time", remedy: "write it like 9:30pm")
        }
    }

    /// Passed over, the end of `Yoga every tuesday until march` would leave a series that never ends.
    private func checkBound(at index: Int) throws(EventError) {
        guard taken.contains(index - 1), index + 1 < sentence.words.count else { return }

        let word = sentence[index]
        let namesMonth = ["in", "from", "during"].contains(word) && ClauseFinder.isMonth(sentence[index + 1])
        guard namesMonth || Self.boundWords.contains(word) else { return }
        throw .unclear(
            "cannot tell which days \(typed(index, count: 2)) means", remedy: "give a date, as in \"until mar 31\"")
    }

    private func checkTime(at index: Int) throws(EventError) {
        let word = sentence.inDigits(index)
        let looksLikeTime = word.first?.isNumber == true && word.allSatisfy { $0.isNumber || ".:-hap".contains($0) }
        guard looksLikeTime else { return }

        let isAnnounced = ["at", "from", "between", "@"].contains(sentence[index - 1])
        let endsPhrase = index + 1 == sentence.words.count || taken.contains(index + 1)
        let followsDay = taken.contains(index - 1) && (endsPhrase || sentence[index + 1] == "to" || Int(word) == nil)

        // "Demo 9-10 tomorrow" has the very shape of "Read chapters 9-10 tomorrow".
        let isSpaced = ClauseFinder.rangeWords.contains(sentence[index + 1]) || sentence[index + 1] == "until"
        let ends = isSpaced ? [word, sentence[index + 2]] : word.components(separatedBy: "-")
        let isHoursBeforeDay =
            ends.count == 2 && ends.allSatisfy(ClauseFinder.isBareHour) && taken.contains(index + (isSpaced ? 3 : 1))
        let isShortPM = word.hasSuffix("p") && ClauseFinder.looksLikeTime(word + "m") && word.count <= 3

        guard isAnnounced || followsDay || isHoursBeforeDay || isShortPM else { return }
        throw .unclear("\(typed(index)) could be a time", remedy: "write it like 9am, 21:00 or 2-3pm")
    }

    private func checkDay(at index: Int) throws(EventError) {
        let word = sentence[index]
        let before = sentence[index - 1]

        // "Sun Tzu" is a name, and "the sun" a thing.
        let isName = sentence.isCapitalized(index + 1) || before == "the"
        let isWeekday = ClauseFinder.doubtfulWeekdays.contains(word) && !isName
        let isMonth = ClauseFinder.isMonth(word) && before == "in"
        let isAnnounced = before == "on" || (before == "the" && sentence[index - 2] == "on")
        let isBesideTime = ClauseFinder.isPosition(word) && (taken.contains(index + 1) || taken.contains(index - 1))
        let isOrdinal = ClauseFinder.dayNumber(word) != nil && (isAnnounced || isBesideTime)

        let numbers = word.split { $0 == "/" || $0 == "." }
        let isShortDate = (2...3).contains(numbers.count) && numbers.allSatisfy { $0.count <= 2 && Int($0) != nil }
        let isSetApart = word.contains("/") || before == "on" || sentence.words[index].typed.hasSuffix(".")

        let isStretch = ["weekend", "fortnight"].contains(word) && ["a", "the", "on"].contains(before)
        let isEndOfStretch =
            sentence.keys(index, count: 2) == "end of" && !sentence.isCapitalized(index)
            && Self.units.contains(sentence[finder.skipping("the", at: index + 2)])

        guard isWeekday || isMonth || isOrdinal || isStretch || isEndOfStretch || (isShortDate && isSetApart) else {
            return
        }
        throw .unclear("\(typed(index)) could be the day", remedy: "write it like saturday, 5 jan or 2027-01-05")
    }

    /// Passed over, `wendesday 5pm` would be today.
    private func checkSpelling(at index: Int) throws(EventError) {
        let word = sentence[index]
        let isBesideNumber = [index - 1, index + 1].contains {
            !taken.contains($0) && ClauseFinder.dayNumber(sentence[$0]) != nil
        }

        let english = (EnglishNames.weekdays + EnglishNames.months).map { $0.lowercased() } + ["tomorrow"]
        let names = english.map { ($0, $0) } + localNames.sorted { $0.key < $1.key }.map { ($0.key, $0.value) }
        for (name, meaning) in names where name.count >= 5 && word.isNearMiss(of: name) {
            guard isBesideNumber || !ClauseFinder.isMonth(meaning) else { continue }
            throw .unclear("\(typed(index)) looks like a day", remedy: "write \(name.quoted) if that is meant")
        }
    }

    /// Passed over, `3pm Boston time` would be on the person's own clock.
    private func checkZone(at index: Int) throws(EventError) {
        let isUnknownPlace = index == afterTime && (1...2).contains { sentence[index + $0] == "time" }
        guard !isUnknownPlace else {
            throw .unclear(
                "\(typed(index, count: sentence[index + 1] == "time" ? 2 : 3)) is no zone that is known",
                remedy: "write it like America/New_York")
        }

        let clause = Result { try finder.zone(at: index) }
        guard (try? clause.map { $0?.isDoubtful ?? true }.get()) != true else { return }
        throw .unclear("\(typed(index)) could be the zone", remedy: "put it right after the time")
    }

    private func typed(_ index: Int, count: Int = 1) -> String {
        sentence.text(of: index..<(index + count)).quoted
    }
}
