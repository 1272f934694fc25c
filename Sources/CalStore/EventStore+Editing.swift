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
        return try change(.edit, label: "adding \(event.summary.quoted)") { change in
            try change.add(event, to: calendar)
        }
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
        try withSeries(id, among: [], action: action, isDryRun: false) { change, stored, series in
            try change.replace(stored, with: withValidCalendars(transform(series), from: series.calendar))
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
        try withSeries(id, among: calendars, action: edit.action.gerund, isDryRun: isDryRun) { change, stored, series in
            var outcome = try editor.perform(edit, on: series)
            outcome.replacements = try change.replace(stored, with: outcome.replacements)
            if case .answer(_, let address) = edit.action {
                try change.rememberOwnAddress(address)
            }
            return outcome
        }
    }

    /// Makes the owner, under this address, the organizer of each event of a series that has attendees and none.
    package func organize(_ id: String, as address: String, editor: SeriesEditor) throws -> EventSeries {
        try withSeries(id, among: [], action: "organizing", isDryRun: false) { change, stored, series in
            try change.rememberOwnAddress(address)
            let organized = editor.organized(series, by: Participant(address: address))
            return try change.replace(stored, with: [organized]).first ?? organized
        }
    }

    /// Takes back the last change, whatever it was, and says which that was: "the import of work.ics".
    ///
    /// It can be called again, for up to ``undoLimit`` changes.
    @discardableResult
    public func undo() throws -> String {
        guard exists, let label = try change(.undo, { try $0.undoLastStep() }) else {
            throw StoreError(.nothingToUndo, path: file.path, "there is nothing to undo")
        }
        return label
    }

    /// The series with the names of their calendars checked, where those differ from the one that they come from.
    func withValidCalendars(_ series: [EventSeries], from calendar: String) throws -> [EventSeries] {
        var series = series
        for index in series.indices where series[index].calendar != calendar {
            series[index].calendar = try validName(series[index].calendar)
        }
        return series
    }

    /// Loads the one series that `id` names, once and inside the change, and hands it to `body`.
    private func withSeries<Result>(
        _ id: String, among calendars: Set<String>, action: String, isDryRun: Bool,
        _ body: (inout Transaction, HeldItem, EventSeries) throws -> Result
    ) throws -> Result {
        func run(_ change: inout Transaction) throws -> Result {
            let found = try change.series(identifiedBy: id, among: calendars)
            change.label = "\(action) \(found.series.summary.quoted)"
            return try body(&change, found.item, found.series)
        }

        guard exists else { throw EventError.noSuchEvent(id) }
        guard isDryRun else { return try change(.edit, run) }
        guard let result = try dryRun(.edit, run) else { throw EventError.noSuchEvent(id) }
        return result
    }
}
