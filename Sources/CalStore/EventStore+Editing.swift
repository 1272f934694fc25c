import CalEvents
import CalICS
import CalSupport

extension EventStore {
    /// Adds an event, or replaces the series that has its `UID` in that calendar. Returns it with its ID.
    @discardableResult
    public func add(_ event: Event, to calendar: String = CalendarInfo.defaultName) throws -> EventSeries {
        let series = EventSeries(event, calendar: try validName(calendar))
        return try change("adding \(event.summary.quoted)") { try $0.save(series) }
    }

    /// Replaces a series by what `transform` makes of it, as one step. No other change can come in between.
    ///
    /// ```swift
    /// try store.update(id) { try editor.edit($0, at: nil, scope: .all, EventChanges(summary: "Review")) }
    /// ```
    ///
    /// - Parameters:
    ///   - id: The series' ID, the start of it, or its `UID`.
    ///   - action: What the history calls this step, before the event's title.
    ///   - transform: Gets the series as it is stored, and returns those to take its place: none deletes it.
    /// - Returns: The new series as they are stored, in the same order.
    /// - Throws: `EventError` if `id` names no series or several, ``StoreError``, and what `transform` throws.
    @discardableResult
    public func update(_ id: String, action: String = "editing", transform: (EventSeries) throws -> [EventSeries])
        throws -> [EventSeries]
    {
        let found = try series(identifiedBy: id)
        return try change("\(action) \(found.summary.quoted)") { change in
            guard let current = try change.series(uid: found.uid, in: found.calendar) else {
                throw EventError(
                    .noSuchEvent, "\(found.summary.quoted) was just removed by another program; list the events again")
            }
            let replacements = try transform(current)
            if !replacements.contains(where: { $0.uid == current.uid && $0.calendar == current.calendar }) {
                try change.replaceEvents(uid: current.uid, in: current.calendar, with: nil)
            }
            return try replacements.map { $0 == current ? current : try change.save($0) }
        }
    }

    /// Takes back the last change, whatever it was, and says which that was: "the import of work.ics".
    ///
    /// It can be called again, for up to ``undoLimit`` changes.
    @discardableResult
    public func undo() throws -> String {
        guard exists, let label = try pool.write({ try History(connection: $0).undo() }) else {
            throw StoreError(.nothingToUndo, path: pool.path, "there is nothing to undo")
        }
        return label
    }
}

extension Change {
    fileprivate mutating func save(_ series: EventSeries) throws -> EventSeries {
        try replaceEvents(uid: series.uid, in: series.calendar, with: series)
        return try self.series(uid: series.uid, in: series.calendar) ?? series
    }
}
