import CalDates

/// Words of a sentence that say something about when. Days and times are text that a `DateParser` reads.
struct Clause {
    enum Meaning {
        case day(String)
        case days(first: String, last: String)
        /// One time of day, or a range.
        case time(String)
        /// A day and a time in one: `in 20 minutes`.
        case moment(String)
        /// After `until`, a day alone ends a repetition. After `to` it may also end the event.
        case end(day: String?, time: String?, isUntil: Bool)
        case length(EventDuration)
        case months(Int)
        case repetition(String)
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

    enum PartOfDay: String {
        case morning = "am"
        case later = "pm"
    }

    var meaning: Meaning
    var words: Range<Int>
    /// Whether its words are common in titles too, as `sun` and `weekly` are. It then counts only if no word of the
    /// title comes right after it.
    var isDoubtful: Bool = false
    /// What `tonight` or `friday morning` says about a time that has no am or pm.
    var partOfDay: PartOfDay?

    init(_ meaning: Meaning, _ words: Range<Int>, isDoubtful: Bool = false) {
        self.meaning = meaning
        self.words = words
        self.isDoubtful = isDoubtful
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
        guard case .repetition = meaning else { return false }
        return true
    }

    /// The clause with the word before it, such as `on`.
    func starting(at index: Int) -> Clause {
        var clause = self
        clause.words = index..<words.upperBound
        return clause
    }
}
