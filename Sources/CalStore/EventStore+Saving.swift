import CalEvents
import CalICS
import CalSupport

/// Changes for a program that holds whole IDs, and must never hit another event that a part of one happens to name.
extension EventStore {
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

    /// Does what ``update(_:action:transform:)`` does, but takes neither the start of an ID nor a `UID`.
    ///
    /// ```swift
    /// try store.update(exactID: occurrence.seriesID) { try editor.edit($0, at: occurrence, scope: .this, changes) }
    /// ```
    @discardableResult
    public func update(
        exactID id: String, action: String = "editing", transform: (EventSeries) throws -> [EventSeries]
    ) throws -> [EventSeries] {
        try withSeries(exactID: id, action: action) { change, stored, series in
            try change.replace(stored, with: withValidCalendars(transform(series), from: series.calendar))
        }
    }

    /// Deletes the series that has this ID with all its occurrences, as one step, and returns it as it was.
    ///
    /// - Throws: `EventError` if no series has the ID, and ``StoreError``.
    @discardableResult
    public func delete(exactID id: String) throws -> EventSeries {
        try withSeries(exactID: id, action: "deleting") { change, stored, series in
            try change.removeEvents(of: stored)
            return series
        }
    }

    private func withSeries<Result>(
        exactID id: String, action: String, _ body: (inout Transaction, HeldItem, EventSeries) throws -> Result
    ) throws -> Result {
        let unknown = EventError.noExactID(id, of: "event")
        guard exists else { throw unknown }

        return try change(.edit) { change in
            guard let stored = try change.item(withID: id), let series = stored.series else { throw unknown }
            change.label = "\(action) \(series.summary.quoted)"
            return try body(&change, stored, series.owned(by: change.owner))
        }
    }
}

extension EventError {
    static func noExactID(_ id: String, of kind: String) -> EventError {
        EventError(.noSuchEvent, "no \(kind) has exactly the ID \(id.quoted); it may have been deleted, so read again")
    }
}
