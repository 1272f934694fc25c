import CalEvents
import CalICS
import CalSupport

extension EventStore {
    /// Adds an event, or replaces the series that has its `UID` in that calendar. An override joins its series instead.
    ///
    /// - Returns: The series as it is stored, with its ID.
    @discardableResult
    public func add(_ event: Event, to calendar: String = CalendarInfo.defaultName) throws -> EventSeries {
        try change(.edit, label: "adding \(event.summary.quoted)") { try $0.add(event, to: calendar) }
    }

    /// Adds a series with its overrides, or replaces the one that has its `UID` in its calendar, as one step.
    ///
    /// A series that came from this store and was given another `calendar` moves there, and keeps its ID. What others
    /// have changed in it since you read it is overwritten; ``update(exactID:action:transform:)`` avoids that.
    ///
    /// - Returns: The series as it is stored, with its ID.
    /// - Throws: `EventError` if it has no event or is not valid, and ``StoreError``.
    @discardableResult
    public func save(_ series: EventSeries) throws -> EventSeries {
        guard !series.events.isEmpty else {
            throw EventError(.invalidEdit, "a series with no event cannot be saved; delete it instead")
        }

        return try change(.edit, label: "saving \(series.summary.quoted)") { try $0.saveWhole(series) }
    }

    /// Replaces a series by what `transform` makes of it, as one step. No other change can come in between.
    ///
    /// An event that was changed by hand gets a new `lastModified` and `sequence`, as from a `SeriesEditor`. A series
    /// that was given another calendar keeps its ID. A write to the store from inside `transform` fails at once.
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
    /// - Throws: `EventError` if `id` names no series or several, or if a new series has the `UID` of one that its
    ///   calendar holds; ``StoreError``; and what `transform` throws.
    @discardableResult
    public func update(_ id: String, action: String = "editing", transform: (EventSeries) throws -> [EventSeries])
        throws -> [EventSeries]
    {
        try withSeries(id, action: action) { transaction, stored, series in
            try transaction.replace(stored, with: transform(series))
        }
    }

    /// Does what ``update(_:action:transform:)`` does, but takes neither the start of an ID nor a `UID`.
    ///
    /// ```swift
    /// try store.update(exactID: occurrence.seriesID) { try editor.edit($0, at: occurrence, scope: .this, changes) }
    /// ```
    @discardableResult
    public func update(
        exactID id: String, action: String = "editing", transform: (EventSeries) throws -> [EventSeries]
    ) throws -> [EventSeries] {
        try withSeries(id, isExact: true, action: action) { transaction, stored, series in
            try transaction.replace(stored, with: transform(series))
        }
    }

    /// Deletes the series that has this ID with all its occurrences, as one step, and returns it as it was.
    ///
    /// - Throws: `EventError` if no series has the ID, and ``StoreError``.
    @discardableResult
    public func delete(exactID id: String) throws -> EventSeries {
        try withSeries(id, isExact: true, action: "deleting") { transaction, stored, series in
            try transaction.removeEvents(of: stored)
            return series
        }
    }

    /// Moves a series or a to-do to another calendar, as one step. Its ID and its text stay as they are.
    ///
    /// The next sync creates it on the new calendar's remote, and deletes it on the old one's.
    ///
    /// - Parameters:
    ///   - id: Its ID, the start of that, or its `UID`.
    ///   - calendar: Where it goes. That is made if needed, unless the item is synced.
    /// - Throws: `EventError` if `id` names nothing or several, if `calendar` does not take it or holds its `UID`
    ///   already, or while it has a conflict from a sync; and ``StoreError``, as for a calendar that is read-only.
    public func move(_ id: String, to calendar: String) throws {
        try perform(.move(id, calendar: calendar), ChangeOptions(zone: .utc))
    }

    /// Loads the one series that `id` names, once and inside the change, and hands it to `body`.
    private func withSeries<Result>(
        _ id: String, isExact: Bool = false, action: String,
        _ body: (inout Transaction, HeldItem, EventSeries) throws -> Result
    ) throws -> Result {
        guard exists else { throw EventError.noSuchEvent(id) }

        return try change(.edit) { transaction in
            if isExact, try transaction.item(withID: id)?.series == nil {
                throw EventError.noExactID(id, of: "event")
            }

            let (stored, series) = try transaction.series(identifiedBy: id)
            transaction.label = "\(action) \(series.summary.quoted)"
            return try body(&transaction, stored, series)
        }
    }
}
