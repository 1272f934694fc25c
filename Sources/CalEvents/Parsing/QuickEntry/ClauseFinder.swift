import CalDates
import CalSupport

/// Finds the words of a sentence that say when.
///
/// A `DateParser` takes `we` for Wednesday and `101` for a year, so only words of a clear shape are handed to it.
struct ClauseFinder {
    /// A value, and the index of the first word after it.
    typealias Match<Value> = (value: Value, next: Int)

    private static let prepositions: Set = ["on", "at", "from", "starting", "@"]
    private static let untilWords: Set = ["until", "till", "til"]
    static let rangeWords: Set = ["to", "-", "through", "thru"]
    static let maxClauseLength = 14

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
        try refuseDuplicates(among: kept)
        return kept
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
        if !clause.namesTime, let part = Clause.PartOfDay(name: sentence[next]) {
            clause.partOfDay = part
            clause.words = index..<(next + 1)
        }
        return clause
    }

    /// A day, a time, or both in either order.
    private func end(at index: Int, isUntil: Bool) throws -> Clause? {
        var day = try singleDay(at: index)
        var next = day?.next ?? index

        // In "every monday until dec 15 at 9:00" the time is the start's.
        let endsRepetition = day != nil && isUntil && hasRepetition(before: index)
        let time = endsRepetition ? nil : try singleTime(at: skipping("at", at: next))
        next = time?.next ?? next

        if day == nil, time != nil, hasDay(before: index) {
            day = try singleDay(at: skipping("on", at: next))
            next = day?.next ?? next
        }

        guard next > index else { return nil }
        return Clause(.end(day: day?.value, time: time?.value, isUntil: isUntil), index..<next)
    }

    private func hasRepetition(before index: Int) -> Bool {
        wordsShortly(before: index).contains { repetition(at: $0) != nil }
    }

    private func hasDay(before index: Int) -> Bool {
        wordsShortly(before: index).contains { (try? day(at: $0)) != nil }
    }

    private func wordsShortly(before index: Int) -> Range<Int> {
        max(0, index - Self.maxClauseLength)..<index
    }

    private func allDay(at index: Int) -> Clause? {
        if sentence[index] == "all-day" {
            return Clause(.allDay, index..<(index + 1), isDoubtful: true)
        }
        guard sentence[index] == "all", sentence[index + 1] == "day" else { return nil }
        return Clause(.allDay, index..<(index + 2), isDoubtful: true)
    }

    func skipping(_ word: String, at index: Int) -> Int {
        sentence[index] == word ? index + 1 : index
    }

    /// Drops the doubtful clauses that a word of the title follows, and a count where nothing repeats.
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

    /// Refuses two clauses that say the same thing, such as two days.
    private func refuseDuplicates(among clauses: [Clause]) throws(EventError) {
        for (index, clause) in clauses.enumerated() {
            let earlier = clauses[..<index].first { other in
                let sharesRole = other.meaning.role == clause.meaning.role
                return sharesRole || (other.namesDay && clause.namesDay) || (other.namesTime && clause.namesTime)
            }
            guard let earlier else { continue }

            let both = [earlier, clause].map { sentence.text(of: $0.words).quoted }.listed()
            throw .unclear("\(both) could each be \(clause.meaning.role)", remedy: "give one of them")
        }
    }
}

/// Words of a sentence that say something about when.
struct Clause {
    enum Meaning {
        /// An offset such as `+3d` can come with a last day, as in `+3d/+5d`, and then has both in `range`.
        case day(ParsedDate, range: DateParser.TimeRange? = nil)
        case days(first: ParsedDate, last: ParsedDate)
        /// One time of day, or a range.
        case time(ParsedTime, end: ParsedTime? = nil)
        /// A day and a time in one: `in 20 minutes`. Its error counts only if the clause is kept.
        case moment(Result<DateParser.TimeRange, DateError>)
        /// After `until`, a day alone ends a repetition. After `to` it may also end the event.
        case end(day: ParsedDate?, time: ParsedTime?, isUntil: Bool)
        case length(EventDuration)
        case months(Int)
        case repetition(RecurrenceRule)
        case count(Int)
        case zone(Zone)
        case allDay

        /// A sentence has at most one clause of each role.
        var role: String {
            switch self {
            case .day: "the day"
            case .days: "the days"
            case .time: "the time"
            case .moment: "the start"
            case .end(_, .some, _): "the end"
            case .end: "the last day"
            case .length, .months: "how long"
            case .repetition: "the repetition"
            case .count: "the count"
            case .zone: "the zone"
            case .allDay: "a whole day"
            }
        }
    }

    enum PartOfDay {
        case morning, later

        init?(name: String) {
            switch name {
            case "morning": self = .morning
            case "afternoon", "evening", "night": self = .later
            default: return nil
            }
        }
    }

    var meaning: Meaning
    var words: Range<Int>
    /// Whether its words are common in titles too, as `sun` and `weekly` are. It then counts only if no word of the
    /// title comes right after it.
    var isDoubtful: Bool
    /// What `tonight` or `friday morning` says about a time that has no am or pm.
    var partOfDay: PartOfDay?

    init(_ meaning: Meaning, _ words: Range<Int>, isDoubtful: Bool = false, partOfDay: PartOfDay? = nil) {
        self.meaning = meaning
        self.words = words
        self.isDoubtful = isDoubtful
        self.partOfDay = partOfDay
    }

    var namesDay: Bool {
        switch meaning {
        case .day, .days, .moment: true
        default: false
        }
    }

    var namesTime: Bool {
        switch meaning {
        case .time, .moment: true
        default: false
        }
    }

    var repeats: Bool {
        if case .repetition = meaning { true } else { false }
    }

    /// The clause with the word before it, such as `on`.
    func starting(at index: Int) -> Clause {
        var clause = self
        clause.words = index..<words.upperBound
        return clause
    }
}
