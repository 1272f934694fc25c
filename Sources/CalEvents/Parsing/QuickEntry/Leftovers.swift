import CalDates
import CalSupport
import Foundation

/// Looks through what is left for a title, for words that were probably meant to say when.
///
/// Were they passed over, `Lunch at 1 with Sam tomorrow` would quietly become an all-day event.
struct Leftovers {
    private static let units: Set = ["day", "days", "week", "weeks", "month", "months", "year", "years"]
    private static let boundWords: Set = [
        "until", "till", "til", "through", "thru", "ending", "starting", "beginning",
    ]

    private let sentence: Sentence
    private let taken: Set<Int>
    private let hasDay: Bool
    private let hasTime: Bool

    init(sentence: Sentence, clauses: [Clause]) {
        self.sentence = sentence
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
            }
            if !hasDay {
                try checkDay(at: index)
            }
        }
    }

    /// Words that change what a clause means, in a way that is not understood.
    private func checkModifier(at index: Int) throws(EventError) {
        let word = sentence[index]
        let next = sentence[index + 1]
        let precedesClause = taken.contains(index + 1)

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
        let ends = word.components(separatedBy: "-")
        let isHoursBeforeDay = ends.count == 2 && ends.allSatisfy(ClauseFinder.isBareHour) && taken.contains(index + 1)

        guard isAnnounced || followsDay || isHoursBeforeDay else { return }
        throw .unclear("\(typed(index)) could be a time", remedy: "write it like 9am, 21:00 or 2-3pm")
    }

    private func checkDay(at index: Int) throws(EventError) {
        let word = sentence[index]
        let before = sentence[index - 1]

        // "Sun Tzu" is a name, and "the sun" a thing.
        let isName = sentence.isCapitalized(index + 1) || before == "the"
        let isWeekday = ClauseFinder.doubtfulWeekdays.contains(word) && !isName
        let isMonth = ClauseFinder.isMonth(word) && before == "in"
        let isOrdinal = before == "the" && sentence[index - 2] == "on" && ClauseFinder.dayNumber(word) != nil

        let numbers = word.split { $0 == "/" || $0 == "." }
        let isShortDate = (2...3).contains(numbers.count) && numbers.allSatisfy { $0.count <= 2 && Int($0) != nil }
        let isSetApart = word.contains("/") || before == "on" || sentence.words[index].typed.hasSuffix(".")

        guard isWeekday || isMonth || isOrdinal || (isShortDate && isSetApart) else { return }
        throw .unclear("\(typed(index)) could be the day", remedy: "write it like saturday, 5 jan or 2027-01-05")
    }

    private func typed(_ index: Int, count: Int = 1) -> String {
        sentence.text(of: index..<(index + count)).quoted
    }
}
