import CalDates
import CalSupport

/// What the clauses of a sentence say together: when the event starts, when it ends, and how it repeats.
struct Schedule {
    private typealias Moment = DateParser.Moment

    /// Few things start this early, so `3:30` may be meant as 15:30.
    private static let smallHours = (1 * Int.hour)..<(6 * Int.hour)

    /// A date without a year that is no more days ago than this may be meant either way.
    private static let recentDays = 14

    private let parser: DateParser
    private let hint: Clause.PartOfDay?
    /// The days that are meant if the sentence names none.
    private let defaultDays: ClosedRange<Day>?

    // The start is a moment, or a day and a time.
    private var moment: DateParser.TimeRange?
    private var day: ParsedDate?
    private var dayRange: DateParser.TimeRange?
    private var time: (start: ParsedTime, end: ParsedTime?)?
    private var partOfDay: Clause.PartOfDay?
    private var zone: Zone?
    private var isAllDay = false

    // The end of the event, or of its repetition.
    private var endDay: ParsedDate?
    private var endTime: ParsedTime?
    private var until: ParsedDate?
    private var length: EventDuration?
    private var months: Int?
    private var count: Int?

    private var rule: RecurrenceRule?
    private var lead: EventDuration?

    /// Takes clauses of which no two have the same role.
    ///
    /// - Parameter hint: What the title says about the part of the day.
    init(
        _ clauses: [Clause], hint: Clause.PartOfDay?, parser: DateParser, defaultDays: ClosedRange<Day>?,
        system: CalendarSystem
    ) throws {
        self.hint = hint
        self.parser = parser
        self.defaultDays = defaultDays

        for clause in clauses {
            partOfDay = clause.partOfDay ?? partOfDay

            switch clause.meaning {
            case .moment(let result): moment = try result.get()
            case .day(let date, let range): (day, dayRange) = (date, range)
            case .days(let first, let last): (day, endDay) = (first, last)
            case .time(let start, let end): time = (start, end)
            case .zone(let named): zone = named
            case .allDay: isAllDay = true
            case .alarm(let length): lead = length
            case .end(let date, nil, isUntil: true): until = date
            case .end(let date, let time, _): (endDay, endTime) = (date ?? endDay, time ?? endTime)
            case .length(let duration): length = duration
            case .months(let number): months = number
            case .count(let number): count = number
            case .repetition(let phrased): rule = phrased.countingYears(in: system)
            }
        }
    }

    func changes() throws -> TypedChanges {
        let range = try start()
        var changes = TypedChanges(
            times: TypedTimes(start: range.start, end: range.end, makesAllDay: isAllDay),
            repetition: rule.map(TypedRepetition.init(rule:)))
        changes.details.alarms = lead.map { [Alarm(before: $0)] }

        for ending in try endings(after: range.start) {
            try changes.set(ending)
        }
        if let duration = changes.times.duration, duration.seconds != 0, range.start.secondOfDay == nil {
            throw EventError.unclear("there is a length but no time to start", remedy: "add one such as 9am or 19:30")
        }

        if let defaultDays, defaultDays.count > 1, day == nil, moment == nil {
            changes.extend(to: try end(on: defaultDays.upperBound))
        }
        return changes
    }

    // MARK: The start

    /// The start, with an end if the time is a range.
    private func start() throws -> DateParser.TimeRange {
        if let moment {
            guard zone == nil else {
                throw EventError.unclear("a zone needs a time of day", remedy: "write it like 9:00 Europe/Paris")
            }
            return moment
        }

        let impliesDay = day != nil || rule != nil || defaultDays != nil
        guard impliesDay || time != nil || until != nil else {
            throw EventError(.invalidEdit, "no day or time was found; add one, as in \"Lunch tomorrow 12:30\"")
        }
        guard time != nil || (partOfDay == nil && zone == nil) else {
            throw EventError.unclear("the time of day is missing", remedy: "add one such as 9am or 19:30")
        }

        if let day, let recent = day.dayOfYear(from: parser.today - Self.recentDays), recent < parser.today {
            throw EventError.unclear(
                "\(day.text.quoted) has just passed", remedy: "add the year, \(recent.year) or \(recent.year + 1)")
        }

        let days = try dayRange ?? DateParser.TimeRange(start: parser.start(on: day ?? ParsedDate(impliedDay)))
        guard let time else { return days }
        guard days.end == nil else {
            throw EventError.unclear("several days have one time", remedy: "write it like \"mon 9:00 to wed 17:00\"")
        }

        var range = try range(from: time.start, to: time.end)
        range.start.setDay(to: days.start)
        range.start.zone = zone
        range.start.warning = days.start.warning ?? range.start.warning
        if !impliesDay, range.start.warning == nil, hasPassedToday(range.start) {
            range.start.warning = "that time has passed today; add \"tomorrow\" if you meant that"
        }
        return range
    }

    /// The day of a sentence that names none: the first that its rule gives, from today or the default days on.
    private var impliedDay: Day {
        let earliest = defaultDays?.lowerBound ?? parser.today
        var event = Event("", start: .allDay(earliest), uid: "")
        event.rules = rule.map { [$0] } ?? []
        return (try? event.startingOnNewRule(viewer: .utc))?.start.wallTime.day ?? earliest
    }

    /// Decides the half of the day for times that have no `am` or `pm`.
    private func range(from start: ParsedTime, to end: ParsedTime?) throws -> DateParser.TimeRange {
        // The other end of a range may settle it: "2-3pm", or "7-15" on a clock of 24 hours.
        guard start.couldBeEitherHalf, end?.couldBeEitherHalf != false else { return start.range(to: end) }

        var first = try inHalfOfDay(start, part: partOfDay ?? hint)
        let isAtNight = !first.namesHalfOfDay && Self.smallHours.contains(start.seconds)
        if let end, ClauseFinder.isBareHour(end.text) {
            first = first.inHalfOfDay(isAfternoon: first.seconds >= 12 * .hour)
        }

        var range = first.range(to: end)
        if isAtNight {
            range.start.warning = "\(start.text) is at night; write \(start.text)pm for the afternoon"
        }
        return range
    }

    /// From 8 to 11 is in the morning, and from 12 to 6 in the afternoon. On a clock of 24 hours, `3:30` is as it stands.
    private func inHalfOfDay(_ time: ParsedTime, part: Clause.PartOfDay?) throws(EventError) -> ParsedTime {
        guard time.couldBeEitherHalf else { return time }

        let hour = time.seconds / .hour
        let isPastMidnight = part == .night && (hour == 12 || hour <= 3)
        if let part, !isPastMidnight {
            return time.inHalfOfDay(isAfternoon: part != .morning || hour == 12)
        }
        guard ClauseFinder.isBareHour(time.text) || !parser.uses24HourClock else { return time }

        guard hour != 7, !isPastMidnight else {
            throw .unclear("\(time.text) could be by day or by night", remedy: "write \(time.text)am or \(time.text)pm")
        }
        return time.inHalfOfDay(isAfternoon: !(8...11).contains(hour))
    }

    private func hasPassedToday(_ start: Moment) -> Bool {
        guard zone == nil, let now = parser.secondOfToday, let time = start.secondOfDay else { return false }
        return time < now
    }

    // MARK: The end

    /// What each clause about the end means, given the start.
    private func endings(after start: Moment) throws -> [Ending] {
        let firstDay = start.day ?? parser.today
        var endings: [Ending] = []

        if let count {
            endings.append(.limit(.count(count)))
        }
        if let endTime {
            endings.append(try ending(at: endTime, after: start))
        } else if let endDay {
            endings.append(try ending(on: parser.end(on: endDay), from: firstDay))
        }
        if let until {
            let last = try parser.end(on: until)
            endings.append(rule == nil ? try ending(on: last, from: firstDay) : .limit(.until(last)))
        }
        if let months {
            endings.append(try ending(on: end(on: firstDay.adding(months: months) - 1), from: firstDay))
        }
        if let length {
            let endsRepetition = length.seconds == 0 && length.days > 0 && reachesNextOccurrence(days: length.days)
            endings.append(endsRepetition ? .limit(.until(try end(on: firstDay + length.days - 1))) : .duration(length))
        }
        return endings
    }

    /// A time always ends the event itself.
    private func ending(at time: ParsedTime, after start: Moment) throws -> Ending {
        guard start.secondOfDay != nil else {
            throw EventError.unclear("there is an end but no time to start", remedy: "write it like 2-3pm")
        }

        var end = try inHalfOfDay(time, part: nil).range().start
        if let endDay {
            end.setDay(to: try parser.end(on: endDay))
        }
        return .end(end)
    }

    /// A last day ends the repetition if the event would otherwise run into its next occurrence.
    private func ending(on last: Moment, from firstDay: Day) throws -> Ending {
        let dayCount = try (last.day(from: firstDay) ?? firstDay) - firstDay + 1
        if reachesNextOccurrence(days: dayCount) {
            return .limit(.until(last))
        }

        guard time == nil else {
            throw EventError.unclear(
                "several days with one time could be one event or one each day",
                remedy: "write it like \"mon 9:00 to wed 17:00\" or \"mon 9:00-17:00 every day until wed\"")
        }
        return .end(last)
    }

    private func reachesNextOccurrence(days: Int) -> Bool {
        // An interval of 0 is refused when the event is made.
        guard let rule, rule.interval > 0 else { return false }
        let minDays: [RecurrenceRule.Frequency: Int] = [.weekly: 7, .monthly: 28, .yearly: 365]
        return rule.weekdays.count > 1 || days / rule.interval >= minDays[rule.frequency, default: 1]
    }

    private func end(on day: Day) throws -> Moment {
        try parser.end(on: ParsedDate(day))
    }
}

/// When the event ends, or where its repetition stops.
private enum Ending {
    case end(DateParser.Moment)
    case duration(EventDuration)
    case limit(TypedRepetition.Limit)
}

extension TypedChanges {
    /// The event can be given one end, and its repetition one limit.
    fileprivate mutating func set(_ ending: Ending) throws(EventError) {
        switch ending {
        case .end(let end) where times.end == nil: times.end = end
        case .duration(let duration) where times.end == nil: times.duration = duration
        case .limit(let limit) where repetition?.limit == nil: repetition?.limit = limit
        default: throw .unclear("it is said twice when it ends", remedy: "say it once")
        }
    }

    /// Lets the repetition, or else the event, go on to `lastDay`, unless the sentence says how long.
    fileprivate mutating func extend(to lastDay: DateParser.Moment) {
        if let repetition {
            self.repetition?.limit = repetition.limit ?? .until(lastDay)
        } else if times.duration == nil, times.end?.day == nil {
            var end = times.end ?? lastDay
            end.setDay(to: lastDay)
            times.end = end
        }
    }
}
