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
        (self.details, self.times, self.repetition) = (details, times, repetition)
    }

    /// Whether nothing is asked for.
    public var isEmpty: Bool { self == TypedChanges() }
}

extension SeriesEditor {
    /// A new event from what was typed. A timed one is in the editor's zone.
    public func makeEvent(_ summary: String, typed: TypedChanges) throws(EventError) -> Event {
        var details = typed.details
        let start = try typed.times.start(of: nil, today: Day(now, in: zone), in: zone)
        details.end = try typed.times.end(after: start, in: zone) ?? details.end
        details.rules = try typed.repetition?.rules(replacing: [], in: zone) ?? details.rules
        return try makeEvent(summary, start: start, details)
    }

    /// Changes a series as was typed.
    ///
    /// - Returns: The series, then its later half if it was split; and the named occurrence, or else the first, as it
    ///   now is. That belongs to the last of the series.
    public func edit(_ series: EventSeries, at occurrence: Occurrence?, scope: EditScope, typed: TypedChanges)
        throws(EventError) -> (series: [EventSeries], occurrence: Occurrence?)
    {
        var changes = typed.details
        let reference = occurrence ?? series.nominalOccurrence(in: zone)
        let start = try typed.times.start(of: reference, today: Day(now, in: zone), in: zone)
        if typed.times.start != nil || typed.times.makesAllDay { changes.start = start }
        changes.end = try typed.times.end(after: start, in: zone) ?? changes.end

        // A limit alone is for the rule as it is after a move, which may have given it other days.
        let limitsLater = changes.start != nil && typed.repetition?.rules == nil && scope != .this
        if let repetition = typed.repetition, !limitsLater {
            changes.rules = try repetition.rules(replacing: series.main?.rules ?? [], in: zone)
        }
        var result = try edit(series, at: occurrence, scope: scope, changes)
        if let repetition = typed.repetition, limitsLater, let moved = result.popLast() {
            let rules = try repetition.rules(replacing: moved.main?.rules ?? [], in: zone)
            result += try edit(moved, at: nil, scope: .all, EventChanges(rules: rules))
        }
        return (result, result.last.flatMap { self.occurrence(of: $0, startingAt: start, formerly: reference) })
    }

    /// A new rule may have no occurrence at `start`, and the nearest then stands for it.
    private func occurrence(of series: EventSeries, startingAt start: EventTime, formerly old: Occurrence?)
        -> Occurrence?
    {
        let date = start.date(for: zone)
        let matches = series.occurrences(from: Day(date, in: zone), in: zone).prefix { $0.start <= date }
            .filter { $0.start == date }
        return matches.first { $0.originalStart == old?.originalStart } ?? matches.first
            ?? series.nextOrLastOccurrence(at: date, in: zone) ?? series.nominalOccurrence(in: zone)
    }
}
