import CalDates
import CalSupport

/// What the clauses of a sentence say together.
struct Schedule {
    private typealias Moment = DateParser.Moment

    /// Few things start this early, so `3:30` may be meant as 15:30.
    private static let smallHours: Range<Int> = (1 * .hour)..<(6 * .hour)

    private let parser: DateParser
    private var dayText: String?
    private var timeText: String?
    private var momentText: String?
    private var endTimeText: String?
    /// The day of the end time, or else a last day that may be the event's or the repetition's.
    private var endDayText: String?
    private var untilText: String?
    private var length: EventDuration?
    private var months: Int?
    private var repetition: TypedRepetition?
    private var count: Int?
    private var zone: Zone?
    private var partOfDay: Clause.PartOfDay?
    private var isAllDay: Bool = false

    init(_ clauses: [Clause], of sentence: Sentence, parser: DateParser, system: CalendarSystem) throws {
        self.parser = parser
        try Self.refuseRivals(among: clauses, in: sentence)

        for clause in clauses {
            partOfDay = clause.partOfDay ?? partOfDay

            switch clause.meaning {
            case .day(let text): dayText = text
            case .days(let first, let last):
                dayText = first
                endDayText = last
            case .time(let text): timeText = text
            case .moment(let text): momentText = text
            case .end(let day, nil, isUntil: true): untilText = day
            case .end(let day, let time, _):
                endDayText = day ?? endDayText
                endTimeText = time ?? endTimeText
            case .length(let value): length = value
            case .months(let value): months = value
            case .repetition(let text): repetition = try TypedRepetition(parsing: text, system: system)
            case .count(let value): count = value
            case .zone(let value): zone = value
            case .allDay: isAllDay = true
            }
        }
    }

    func changes(defaultDays: ClosedRange<Day>?) throws -> TypedChanges {
        let range = try start(defaultDay: defaultDays?.lowerBound)
        let firstDay = range.start.day ?? parser.today
        var changes = TypedChanges(times: TypedTimes(start: range.start, end: range.end), repetition: repetition)
        changes.times.makesAllDay = isAllDay

        if let count {
            try changes.setLimit(.count(count))
        }
        if let endTimeText {
            guard range.start.secondOfDay != nil else {
                throw EventError.unclear("there is an end but no time to start", remedy: "write it like 2-3pm")
            }
            let text = [endDayText, endTimeText].compactMap(\.self).joined(separator: " ")
            try changes.setEnd(parser.end(text))
        } else if let endDayText {
            try setLastDay(parser.end(endDayText), from: firstDay, in: &changes)
        }

        if let untilText, repetition != nil {
            try changes.setLimit(.until(parser.end(untilText)))
        } else if let untilText {
            try setLastDay(parser.end(untilText), from: firstDay, in: &changes)
        }
        try setLength(from: firstDay, in: &changes)

        if let defaultDays, defaultDays.count > 1, dayText == nil, momentText == nil {
            try extend(&changes, to: defaultDays.upperBound)
        }
        return changes
    }

    private static func refuseRivals(among clauses: [Clause], in sentence: Sentence) throws(EventError) {
        for (index, clause) in clauses.enumerated() {
            let rival = clauses[..<index].first { other in
                let sharesRole = other.meaning.role == clause.meaning.role
                return sharesRole || (other.namesDay && clause.namesDay) || (other.namesTime && clause.namesTime)
            }
            guard let rival else { continue }

            let both = [rival, clause].map { sentence.text(of: $0.words).quoted }.listed()
            throw .unclear("\(both) could each be \(clause.meaning.role)", remedy: "give one of them")
        }
    }

    // MARK: The start

    private func start(defaultDay: Day?) throws -> DateParser.TimeRange {
        if let momentText {
            guard zone == nil else {
                throw EventError.unclear("a zone needs a time of day", remedy: "write it like 9:00 Europe/Paris")
            }
            return try parser.start(momentText)
        }

        guard dayText != nil || timeText != nil || repetition != nil || untilText != nil || defaultDay != nil else {
            throw EventError(.invalidEdit, "no day or time was found; add one, as in \"Lunch tomorrow 12:30\"")
        }
        guard timeText != nil || (partOfDay == nil && zone == nil) else {
            throw EventError.unclear("the time of day is missing", remedy: "add one such as 9am or 19:30")
        }

        let day = try parser.start(dayText ?? firstDay(from: defaultDay ?? parser.today).description)
        guard let timeText else { return day }

        var range = try times(timeText)
        range.start.day = day.start.day
        range.start.zone = zone
        range.start.warning = day.start.warning ?? range.start.warning

        if dayText == nil, defaultDay == nil, repetition == nil, hasPassedToday(range.start) {
            range.start.warning =
                range.start.warning ?? "that time has passed today; add \"tomorrow\" if you meant that"
        }
        return range
    }

    private func times(_ text: String) throws -> DateParser.TimeRange {
        let firstWord = text.fields(separatedBy: " ")[0]
        let hour = Int(firstWord.prefix(while: \.isNumber)) ?? 0
        let namesHalf = text.replacing(" to ", with: "").contains(where: \.isLetter)
        let couldBeEitherHalf = !namesHalf && !text.hasPrefix("0") && (1...12).contains(hour)

        if couldBeEitherHalf, let partOfDay {
            guard hour != 12 || partOfDay == .morning || text != "12" else { throw eitherHalf(hour) }

            return try parser.start(firstWord + partOfDay.rawValue + text.dropFirst(firstWord.count))
        }
        if ClauseFinder.isBareHour(text) {
            guard !couldBeEitherHalf else { throw eitherHalf(hour) }
            return try parser.start(text + ":00")
        }

        var range = try parser.start(text)
        if couldBeEitherHalf, Self.smallHours.contains(range.start.secondOfDay ?? 0) {
            range.start.warning = "\(firstWord) is at night; write \(firstWord)pm for the afternoon"
        }
        return range
    }

    private func eitherHalf(_ hour: Int) -> EventError {
        .unclear("\(hour) o'clock could be by day or by night", remedy: "write \(hour)am or \(hour)pm")
    }

    private func hasPassedToday(_ start: Moment) -> Bool {
        guard zone == nil, let now = try? parser.moment("now").secondOfDay, let time = start.secondOfDay else {
            return false
        }
        return time < now
    }

    /// The first day from `day` on that the repetition gives.
    private func firstDay(from day: Day) -> Day {
        var event = Event("", start: .allDay(day), uid: "")
        event.rules = repetition?.rules ?? []
        return (try? event.startingOnNewRule(viewer: .utc))?.start.wallTime.day ?? day
    }

    // MARK: The end

    /// Whether so many days reach the next occurrence, and so say how long the repetition goes on.
    private func outlastsStep(days: Int) -> Bool {
        guard let rule = repetition?.rules?.first else { return false }
        let daysOfStep: [RecurrenceRule.Frequency: Int] = [.weekly: 7, .monthly: 28, .yearly: 365]
        let isSeveralTimesAStep = rule.weekdays.count > 1
        return isSeveralTimesAStep || days / rule.interval >= daysOfStep[rule.frequency, default: 1]
    }

    private func setLastDay(_ last: Moment, from firstDay: Day, in changes: inout TypedChanges) throws {
        let dayCount = try (last.day(from: firstDay) ?? firstDay) - firstDay + 1
        if outlastsStep(days: dayCount) {
            return try changes.setLimit(.until(last))
        }

        guard timeText == nil else {
            throw EventError.unclear(
                "several days with one time could be one event or one each day",
                remedy: "write it like \"mon 9:00 to wed 17:00\" or \"mon 9:00-17:00 every day until wed\"")
        }
        try changes.setEnd(last)
    }

    private func setLength(from firstDay: Day, in changes: inout TypedChanges) throws {
        if let months {
            let last = try parser.end((firstDay.adding(months: months) - 1).description)
            try setLastDay(last, from: firstDay, in: &changes)
        }
        guard let length else { return }

        if length.seconds == 0, length.days > 0, outlastsStep(days: length.days) {
            return try changes.setLimit(.until(parser.end((firstDay + length.days - 1).description)))
        }
        guard changes.times.end == nil else { throw EventError.twoEnds }
        guard length.seconds == 0 || changes.times.start?.secondOfDay != nil else {
            throw EventError.unclear("there is a length but no time to start", remedy: "add one such as 9am or 19:30")
        }
        changes.times.duration = length
    }

    /// Lets the event, or its repetition, go on to the last of the default days, unless the sentence says how long.
    private func extend(_ changes: inout TypedChanges, to lastDay: Day) throws {
        var last = try parser.end(lastDay.description)
        if let repetition = changes.repetition {
            changes.repetition?.limit = repetition.limit ?? .until(last)
        } else if changes.times.duration == nil, changes.times.end?.day == nil {
            last.secondOfDay = changes.times.end?.secondOfDay
            changes.times.end = last
        }
    }
}

extension TypedChanges {
    fileprivate mutating func setEnd(_ end: DateParser.Moment) throws(EventError) {
        guard times.end == nil else { throw .twoEnds }
        times.end = end
    }

    fileprivate mutating func setLimit(_ limit: TypedRepetition.Limit) throws(EventError) {
        guard repetition?.limit == nil else { throw .twoEnds }
        repetition?.limit = limit
    }
}

extension EventError {
    fileprivate static let twoEnds: EventError = .unclear("it is said twice when it ends", remedy: "say it once")
}
