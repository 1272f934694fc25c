import CalDates

/// A new event, or changes to one, with times and repetition as a person types them.
public struct TypedChanges: Hashable, Sendable {
    /// The texts and reminders.
    public var details: EventChanges
    /// The start and the end.
    public var times: TypedTimes
    /// The repetition, or `nil` to leave it.
    public var repetition: TypedRepetition?

    /// Changes as they were typed.
    public init(
        details: EventChanges = EventChanges(), times: TypedTimes = TypedTimes(), repetition: TypedRepetition? = nil
    ) {
        self.details = details
        self.times = times
        self.repetition = repetition
    }

    /// Whether nothing is asked for.
    public var isEmpty: Bool { self == TypedChanges() }

    /// The start of `current`, or of a new event, after the change.
    func start(of current: Occurrence?, today: Day, in zone: Zone) throws(EventError) -> EventTime {
        if !times.setsStart, let start = details.start {
            return start
        }
        return try times.start(of: current, today: today, in: zone)
    }

    /// What is asked of an occurrence that begins at `start` afterwards.
    ///
    /// - Parameter earliestLimit: A last day without a year is looked for from here on, or from a later start.
    func changes(startingAt start: EventTime, earliestLimit: Day, in zone: Zone) throws(EventError) -> EventChanges {
        var changes = details
        if times.setsStart {
            changes.start = start
            changes.setsZone = times.start?.zone != nil
        }
        if let end = try times.end(after: start, in: zone) {
            changes.end = end
            changes.endZone = times.end?.zone
        }

        guard let repetition else { return changes }
        let firstDay = start.wallTime.day
        let limit = try repetition.limit(from: max(firstDay, earliestLimit), in: times.start?.zone ?? zone)
        guard let rules = repetition.rules else {
            changes.limit = limit
            return changes
        }

        guard limit == nil || !rules.isEmpty else { throw .limitNeedsRule }
        changes.rules = rules.map { rule in
            let limited = limit?.applied(to: rule) ?? rule
            return limited.withoutNeedlessSkip(from: firstDay)
        }
        return changes
    }
}

extension SeriesEditor {
    /// A new event from what was typed. A timed one is in the zone that was named, or else in the editor's.
    public func makeEvent(_ summary: String, typed: TypedChanges) throws(EventError) -> Event {
        let start = try typed.start(of: nil, today: today, in: zone)
        let changes = try typed.changes(startingAt: start, earliestLimit: start.wallTime.day, in: zone)
        guard changes.limit == nil else { throw .limitNeedsRule }

        return try makeEvent(summary, start: start, changes)
    }

    /// Changes a series as was typed.
    ///
    /// - Returns: The series, then its later half if it was split; and the named occurrence, or else the first, as it
    ///   now is. That belongs to the last of the series.
    public func edit(_ series: EventSeries, at occurrence: Occurrence?, scope: EditScope, typed: TypedChanges)
        throws(EventError) -> (series: [EventSeries], occurrence: Occurrence?)
    {
        let changes = try changes(from: typed, to: series, at: occurrence)
        let edited = try edit(series, at: occurrence, scope: scope, changes)

        guard let old = occurrence ?? series.nominalOccurrence(in: zone) else { return (edited, nil) }
        return (edited, edited.last?.occurrence(succeeding: old, after: changes, in: zone))
    }

    /// What was typed, in the terms of that occurrence, or else of the first.
    func changes(from typed: TypedChanges, to series: EventSeries, at occurrence: Occurrence?) throws(EventError)
        -> EventChanges
    {
        let reference = occurrence ?? series.nominalOccurrence(in: zone)
        var typed = typed
        if let reference, reference.isRecurring {
            typed.times.end?.countWeekday(from: Day.supported.lowerBound)
        }

        // A series may have begun years ago, and is not meant to stop back then.
        let start = try typed.start(of: reference, today: today, in: zone)
        return try typed.changes(startingAt: start, earliestLimit: today.startOfRecentPast, in: zone)
    }

    /// What is probably a mistake in what was typed, and what came out otherwise than typed. Each names its remedy.
    ///
    /// - Parameters:
    ///   - typed: What was typed.
    ///   - event: The new event, or the main event after the edit.
    ///   - occurrence: The occurrence that the edit was for, as it was before.
    /// - Returns: Sentences for the person who typed.
    public func warnings(about typed: TypedChanges, giving event: Event?, from occurrence: Occurrence? = nil)
        -> [String]
    {
        var warnings = [typed.times.start?.warning, typed.times.end?.warning].compactMap(\.self)
        guard let event, let rule = event.rules.first, typed.repetition?.rules != nil else { return warnings }

        if let asked = try? typed.start(of: occurrence, today: today, in: zone), asked.isAllDay == event.isAllDay {
            let time = event.start.conforming(asked, viewer: zone).wallTime
            if event.firstTime(of: rule.withoutLimit, from: time, viewer: zone) != .at(time) {
                let first = event.start.wallTime.day
                warnings.append(
                    "the rule does not give the start on \(time.day), so the series starts with its first "
                        + "occurrence, on \(first); give another start or rule to change that")
            }
        }

        if let warning = rule.warningOfSkippedDays(from: event.start.wallTime.day) {
            warnings.append(warning)
        }
        return warnings
    }

    private var today: Day { Day(now, in: zone) }
}

extension EventSeries {
    /// What has become of an occurrence in this series, which an edit with these changes has made.
    func occurrence(succeeding old: Occurrence, after changes: EventChanges, in zone: Zone) -> Occurrence? {
        // What has just been cancelled no longer shows, but is still the occurrence that was meant.
        let shown = changes.status == .cancelled ? withNothingCancelled : self
        let date = changes.start?.date(for: zone) ?? old.start

        let upToStart = shown.occurrences(from: Day(date, in: zone), in: zone).prefix { $0.start <= date }
        let matches = upToStart.filter { $0.start == date }
        if let match = matches.first(where: { $0.originalStart == old.originalStart }) ?? matches.first {
            return match
        }

        // A new rule may have no occurrence at that time, so the nearest is taken.
        return shown.nextOrLastOccurrence(at: date, in: zone) ?? shown.nominalOccurrence(in: zone)
    }
}
