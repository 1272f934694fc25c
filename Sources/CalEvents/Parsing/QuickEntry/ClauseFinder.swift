import CalDates
import CalSupport

/// Finds the words of a sentence that say when.
///
/// A `DateParser` takes `we` for Wednesday and `101` for a year, so only words of a clear shape are handed to it.
struct ClauseFinder {
    /// A value, and the index of the first word after it.
    typealias Match<Value> = (value: Value, next: Int)

    private static let prepositions: Set = ["on", "at", "from", "starting", "@"]
    static let rangeWords: Set = ["to", "-", "through"]
    static let maxClauseLength = 14

    let sentence: Sentence
    let parser: DateParser
    /// A to-do has no length, and is due "by" a day.
    let isToDo: Bool

    /// The clauses, in order. `localNames` are those of the parser's vocabulary.
    func clauses(localNames: [String: String]) throws -> [Clause] {
        var found: [Clause] = []
        var index = 0
        while index < sentence.words.count {
            let previous = found.last?.words.upperBound == index ? found.last : nil
            guard let clause = try clause(at: index, after: previous) else {
                index += 1
                continue
            }
            found.append(clause)
            index = clause.words.upperBound
        }

        let kept = withoutTitleWords(withoutNeedlessGuesses(found))
        try Leftovers(self, clauses: kept, localNames: localNames).check()
        try refuseDuplicates(among: kept)
        return kept
    }

    private func clause(at index: Int, after previous: Clause?) throws -> Clause? {
        let isUntil = sentence[index] == "until"
        if isToDo, ["by", "due"].contains(sentence[index]) || (isUntil && !hasRepetition(before: index)) {
            return try start(at: skipping("on", at: index + 1), followsDay: false)?.starting(at: index)
        }
        if isUntil || (previous != nil && Self.rangeWords.contains(sentence[index])) {
            return try end(at: index + 1, isUntil: isUntil)?.starting(at: index)
        }
        if previous != nil, let zone = try zone(at: index) {
            return zone
        }
        if let clause = alarm(at: index) ?? count(at: index) ?? allDay(at: index) {
            return clause
        }
        if !isToDo, let length = length(at: index) {
            return length
        }

        // As many as in "starting on monday".
        var first = index
        while first < index + 2, Self.prepositions.contains(sentence[first]) {
            first += 1
        }
        let followsDay = previous.map { $0.namesDay || $0.repeats } ?? false
        if let start = try start(at: first, followsDay: followsDay) {
            return start.starting(at: index)
        }
        return isToDo ? nil : bareLength(at: index, followsTime: previous?.namesTime == true)
    }

    private func start(at index: Int, followsDay: Bool) throws -> Clause? {
        guard var clause = try repetition(at: index) ?? day(at: index) ?? time(at: index, followsDay: followsDay) else {
            return nil
        }

        let next = clause.words.upperBound
        if !clause.namesTime, let part = Clause.PartOfDay(name: sentence[next]) {
            clause.partOfDay = part
            clause.words = index..<(next + 1)
        }
        return clause
    }

    /// A day, a time, or both in either order.
    private func end(at index: Int, isUntil: Bool) throws -> Clause? {
        var day = try singleDay(at: index) ?? endOfMonth(at: index)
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

    /// Drops the clauses that count only if nothing else says the same: `3/4` as a day, and `30min` as a length.
    private func withoutNeedlessGuesses(_ clauses: [Clause]) -> [Clause] {
        let sure = clauses.filter { !$0.isLastResort }
        let wantsLength = sure.contains(where: \.namesTime) && !sure.contains(where: \.namesEnd)
        return clauses.filter { clause in
            !clause.isLastResort || (clause.namesDay ? !sure.contains(where: \.namesDay) : wantsLength)
        }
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
        /// `nil` is the person's own.
        case zone(Zone?)
        case allDay
        /// A reminder so long before.
        case alarm(EventDuration)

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
            case .alarm: "the reminder"
            }
        }
    }

    enum PartOfDay {
        case morning, later
        /// It may go on past midnight.
        case night

        private static let meals: [String: PartOfDay] = ["breakfast": .morning, "dinner": .later, "supper": .later]

        init?(name: String) {
            switch name {
            case "morning": self = .morning
            case "afternoon": self = .later
            case "evening", "night": self = .night
            default: return nil
            }
        }

        /// What words such as "dinner" say, wherever they stand, if they agree.
        init?(suggestedBy sentence: Sentence) {
            let parts = sentence.words.compactMap {
                Self.meals[$0.key] ?? ($0.key == "night" ? nil : PartOfDay(name: $0.key))
            }
            guard let first = parts.first, parts.allSatisfy({ ($0 == .morning) == (first == .morning) }) else {
                return nil
            }
            self = first
        }
    }

    var meaning: Meaning
    var words: Range<Int>
    /// Whether its words are common in titles too, as `sun` and `weekly` are. It then counts only if no word of the
    /// title comes right after it.
    var isDoubtful: Bool
    /// Whether it counts only if the sentence would otherwise fall back on a default.
    var isLastResort = false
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

    var namesEnd: Bool {
        switch meaning {
        case .length, .time(_, .some), .end(_, .some, _): true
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
