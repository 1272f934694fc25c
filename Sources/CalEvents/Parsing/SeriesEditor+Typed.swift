import CalDates

extension SeriesEditor {
    /// A new event from what was typed. A timed one is in the editor's zone.
    public func makeEvent(_ summary: String, typed: TypedChanges) throws(EventError) -> Event {
        let start = try typed.times.start(of: nil, today: today, in: zone)

        var details = typed.details
        if let end = try typed.times.end(after: start, in: zone) {
            details.end = end
        }
        if let repetition = typed.repetition {
            details.rules = try repetition.rules(replacing: [], in: zone)
        }
        return try makeEvent(summary, start: start, details)
    }

    /// Changes a series as was typed.
    ///
    /// - Returns: The series, then its later half if it was split; and the named occurrence, or else the first, as it
    ///   now is. That belongs to the last of the series.
    public func edit(_ series: EventSeries, at occurrence: Occurrence?, scope: EditScope, typed: TypedChanges)
        throws(EventError) -> (series: [EventSeries], occurrence: Occurrence?)
    {
        let reference = occurrence ?? series.nominalOccurrence(in: zone)
        let start = try typed.times.start(of: reference, today: today, in: zone)

        var changes = typed.details
        if typed.times.start != nil || typed.times.makesAllDay {
            changes.start = start
        }
        if let end = try typed.times.end(after: start, in: zone) {
            changes.end = end
        }

        // A limit alone is for the rule as it is after a move, which may have given it other days.
        let limitsAfterMove = changes.start != nil && typed.repetition?.rules == nil && scope != .this
        if let repetition = typed.repetition, !limitsAfterMove {
            changes.rules = try repetition.rules(replacing: series.main?.rules ?? [], in: zone)
        }

        var edited = try edit(series, at: occurrence, scope: scope, changes)
        if let repetition = typed.repetition, limitsAfterMove, let moved = edited.popLast() {
            let rules = try repetition.rules(replacing: moved.main?.rules ?? [], in: zone)
            edited += try edit(moved, at: nil, scope: .all, EventChanges(rules: rules))
        }

        guard let last = edited.last else { return (edited, nil) }
        return (edited, find(reference, movedTo: start, in: last))
    }

    private var today: Day { Day(now, in: zone) }

    /// What has become of an occurrence in the edited series.
    private func find(_ old: Occurrence?, movedTo start: EventTime, in series: EventSeries) -> Occurrence? {
        let date = start.date(for: zone)
        let upToStart = series.occurrences(from: Day(date, in: zone), in: zone).prefix { $0.start <= date }
        let matches = upToStart.filter { $0.start == date }
        if let match = matches.first(where: { $0.originalStart == old?.originalStart }) ?? matches.first {
            return match
        }

        // A new rule may have no occurrence at `start`, and the nearest then stands for it.
        return series.nextOrLastOccurrence(at: date, in: zone) ?? series.nominalOccurrence(in: zone)
    }
}
