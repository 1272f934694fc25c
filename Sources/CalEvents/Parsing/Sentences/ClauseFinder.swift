import CalDates
import CalSupport

/// Finds the words of a sentence that say when.
///
/// A `DateParser` takes `we` for Wednesday and `101` for a year, so only words of a clear shape are handed to it.
struct ClauseFinder {
    private static let prepositions: Set<String> = ["on", "at", "from", "starting", "@"]
    private static let untilWords: Set<String> = ["until", "till", "til"]
    private static let partsOfDay: [String: Clause.PartOfDay] = [
        "morning": .morning, "afternoon": .later, "evening": .later, "night": .later,
    ]
    static let rangeWords: Set<String> = ["to", "-", "through", "thru"]

    let sentence: Sentence
    let parser: DateParser

    /// The clauses, in order.
    func clauses() throws -> [Clause] {
        var found: [Clause] = []
        var index = 0
        while index < sentence.words.count {
            let followsClause = found.last?.words.upperBound == index
            guard let clause = try clause(at: index, followsClause: followsClause) else {
                index += 1
                continue
            }
            found.append(clause)
            index = clause.words.upperBound
        }

        let kept = withoutTitleWords(found)
        try Leftovers(sentence: sentence, clauses: kept).check()
        return kept
    }

    static func partOfDay(named word: String) -> Clause.PartOfDay? {
        partsOfDay[word]
    }

    private func clause(at index: Int, followsClause: Bool) throws -> Clause? {
        let isUntil = Self.untilWords.contains(sentence[index])
        if isUntil || (followsClause && Self.rangeWords.contains(sentence[index])) {
            return try end(at: index + 1, isUntil: isUntil)?.starting(at: index)
        }
        if followsClause, let zone = try zone(at: index) {
            return zone
        }
        if let clause = length(at: index) ?? count(at: index) ?? allDay(at: index) {
            return clause
        }

        // As many as in "starting on monday".
        var first = index
        while first < index + 2, Self.prepositions.contains(sentence[first]) {
            first += 1
        }
        return try start(at: first)?.starting(at: index)
    }

    private func start(at index: Int) throws -> Clause? {
        guard var clause = try repetition(at: index) ?? day(at: index) ?? time(at: index) else { return nil }

        let next = clause.words.upperBound
        if !clause.namesTime, let part = Self.partOfDay(named: sentence[next]) {
            clause.partOfDay = part
            clause.words = index..<(next + 1)
        }
        return clause
    }

    /// A day, a time, or both in either order.
    private func end(at index: Int, isUntil: Bool) throws -> Clause? {
        var dayText: String?
        var timeText: String?
        var next = index

        if let day = try day(at: next), case .day(let text) = day.meaning {
            dayText = text
            next = day.words.upperBound
        }

        // In "every monday until dec 15 at 9:00" the time is the start's.
        let repeats = isUntil && hasRepetition(before: index)
        if !(repeats && dayText != nil), let time = try singleTime(at: skipping("at", at: next)) {
            timeText = time.text
            next = time.next
        }

        let isDayLeft = dayText == nil && timeText != nil && hasDay(before: index)
        if isDayLeft, let day = try day(at: skipping("on", at: next)), case .day(let text) = day.meaning {
            dayText = text
            next = day.words.upperBound
        }

        guard next > index else { return nil }
        return Clause(.end(day: dayText, time: timeText, isUntil: isUntil), index..<next)
    }

    private func hasRepetition(before index: Int) -> Bool {
        wordsShortly(before: index).contains { repetition(at: $0) != nil }
    }

    private func hasDay(before index: Int) -> Bool {
        wordsShortly(before: index).contains { (try? day(at: $0)) != nil }
    }

    private func wordsShortly(before index: Int) -> Range<Int> {
        max(0, index - Self.mostWordsOfClause)..<index
    }

    private func allDay(at index: Int) -> Clause? {
        if sentence[index] == "all-day" {
            return Clause(.allDay, index..<(index + 1), isDoubtful: true)
        }
        guard sentence[index] == "all", sentence[index + 1] == "day" else { return nil }
        return Clause(.allDay, index..<(index + 2), isDoubtful: true)
    }

    func skipping(_ word: String, at index: Int) -> Int {
        guard sentence[index] == word else { return index }
        return index + 1
    }

    private func withoutTitleWords(_ clauses: [Clause]) -> [Clause] {
        let repeats = clauses.contains(where: \.repeats)

        var kept: [Clause] = []
        for clause in clauses.reversed() {
            if case .count = clause.meaning, !repeats { continue }

            let nextStart = kept.last?.words.lowerBound ?? sentence.words.count
            if !clause.isDoubtful || clause.words.upperBound == nextStart {
                kept.append(clause)
            }
        }
        return kept.reversed()
    }
}
