import CalEvents
import CalICS
import CalSupport

extension EventStore {
    /// Adds an event, or replaces the series that has its `UID` in that calendar. An override joins its series instead.
    ///
    /// - Returns: The series as it is stored, with its ID.
    @discardableResult
    public func add(_ event: Event, to calendar: String = CalendarInfo.defaultName) throws -> EventSeries {
        let calendar = try validName(calendar)
        return try change(.edit, label: "adding \(event.summary.quoted)") { try $0.add(event, to: calendar) }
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

        var series = series
        series.calendar = try validName(series.calendar)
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
            try transaction.replace(stored, with: withValidCalendars(transform(series), from: series.calendar))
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
            try transaction.replace(stored, with: withValidCalendars(transform(series), from: series.calendar))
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
    /// The next sync deletes it on the old calendar's remote, and creates it on the new one's.
    ///
    /// - Parameters:
    ///   - id: Its ID, the start of that, or its `UID`.
    ///   - calendar: Where it goes. That is made if needed.
    /// - Throws: `EventError` if `id` names nothing or several, if `calendar` holds its `UID` already, or while it
    ///   has a conflict from a sync; and ``StoreError``, as for a calendar that is read-only.
    public func move(_ id: String, to calendar: String) throws {
        let calendar = try validName(calendar)
        let unknown = EventError(
            .noSuchEvent, "no event or to-do has the ID or UID \(id.quoted); listings and searches show IDs")
        guard exists, !id.isEmpty else { throw unknown }

        try change(.edit) { transaction in
            guard let stored = try transaction.item(identifiedBy: id) else { throw unknown }
            transaction.label = "moving \(stored.title.quoted) to \(calendar.quoted)"
            try transaction.move(stored, to: calendar)
        }
    }

    /// Carries an edit out as one step, or only works out what it would do.
    ///
    /// - Parameters:
    ///   - edit: What to do.
    ///   - id: The series' ID, the start of it, or its `UID`.
    ///   - calendars: Where to look for the series. With none, everywhere.
    ///   - editor: Who edits, and when.
    ///   - isDryRun: Whether to leave the store as it is.
    /// - Returns: The outcome, with its series as they are stored.
    /// - Throws: What the editor throws, `EventError` if `id` names no series or several, and ``StoreError``.
    package func perform(
        _ edit: SeriesEdit, on id: String, among calendars: Set<String> = [], editor: SeriesEditor,
        isDryRun: Bool = false
    ) throws -> SeriesEdit.Outcome {
        try withSeries(id, among: calendars, action: edit.action.gerund, isDryRun: isDryRun) {
            transaction, stored, series in
            var outcome = try editor.perform(edit, on: series)
            outcome.replacements = try transaction.replace(stored, with: outcome.replacements)
            if case .answer(_, let address) = edit.action {
                try transaction.rememberOwnAddress(address)
            }
            return outcome
        }
    }

    /// Makes the owner, under this address, the organizer of each event of a series that has attendees and none.
    package func organize(_ id: String, as address: String, editor: SeriesEditor) throws -> EventSeries {
        try withSeries(id, action: "organizing") { transaction, stored, series in
            try transaction.rememberOwnAddress(address)
            let organized = editor.organized(series, by: Participant(address: address))
            return try transaction.replace(stored, with: [organized]).first ?? organized
        }
    }

    private func withValidCalendars(_ series: [EventSeries], from calendar: String) throws -> [EventSeries] {
        var series = series
        for index in series.indices where series[index].calendar != calendar {
            series[index].calendar = try validName(series[index].calendar)
        }
        return series
    }

    /// Loads the one series that `id` names, once and inside the change, and hands it to `body`.
    private func withSeries<Result>(
        _ id: String, isExact: Bool = false, among calendars: Set<String> = [], action: String, isDryRun: Bool = false,
        _ body: (inout Transaction, HeldItem, EventSeries) throws -> Result
    ) throws -> Result {
        let unknown = isExact ? EventError.noExactID(id, of: "event") : .noSuchEvent(id)
        guard exists, !id.isEmpty else { throw unknown }

        func run(_ transaction: inout Transaction) throws -> Result {
            let stored =
                try isExact
                ? transaction.item(withID: id) : transaction.item(ofSeriesIdentifiedBy: id, among: calendars)
            guard let stored, let series = stored.series else { throw unknown }

            transaction.label = "\(action) \(series.summary.quoted)"
            return try body(&transaction, stored, series.owned(by: transaction.owner))
        }

        guard let result = try isDryRun ? dryRun(.edit, run) : change(.edit, run) else { throw unknown }
        return result
    }
}
