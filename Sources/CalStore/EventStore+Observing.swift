import CalDates
import CalEvents

extension EventStore {
    /// What changes after this call, in this program or another: by an edit, an import, a sync, an undo or a redo.
    ///
    /// Call it before you read what you show, and no change can fall in between. The store need not exist yet.
    ///
    /// ```swift
    /// for try await change in store.changes() where change.affects(month.days) {
    ///     print(change.ids)
    /// }
    /// ```
    public func changes() -> StoreChanges {
        StoreChanges(store: self, start: StorePosition(of: file))
    }

    /// The agenda of `days`, now and whenever it changes. Changes on other days do not run the query.
    ///
    /// ```swift
    /// for try await agenda in store.liveAgenda(for: month.days, in: berlin) {
    ///     table = DayDataSource(agenda, day: selectedDay)
    /// }
    /// ```
    public func liveAgenda(for days: ClosedRange<Day>, in zone: Zone) -> LiveQuery<Agenda> {
        observe(when: { $0.affects(days) }, { try $0.agenda(for: days, in: zone) })
    }

    /// The marks of `days`, now and whenever they change. Changes on other days do not run the query.
    public func liveMarks(for days: ClosedRange<Day>, in zone: Zone) -> LiveQuery<DayMarks> {
        observe(when: { $0.affects(days) }, { try DayMarks($0, days: days, in: zone) })
    }

    /// All to-dos by ID, now and whenever they change. Changes to events do not run the query.
    public func liveToDos() -> LiveQuery<[ToDo]> {
        observe(when: { $0.affectsToDos }, { try $0.toDos() })
    }

    /// The answer to any query, now and whenever it changes.
    ///
    /// The query runs after each write to the store, so it can also follow what is no ``StoreChange``, such as a snoozed
    /// reminder or the time of the last sync. It must not write. The live queries of one `EventStore` take turns.
    ///
    /// ```swift
    /// for try await calendars in store.observe({ try $0.calendars() }) {
    ///     print(calendars.map(\.name))
    /// }
    /// ```
    public func observe<Value>(_ query: @escaping @Sendable (EventStore) throws -> Value) -> LiveQuery<Value> {
        LiveQuery(store: self, isAffected: nil, fetch: query)
    }

    /// The same for a query that need run again only after the changes that `isAffected` picks.
    ///
    /// It runs after a change that ``StoreChange/affectsEverything`` in any case.
    public func observe<Value>(
        when isAffected: @escaping @Sendable (StoreChange) -> Bool,
        _ query: @escaping @Sendable (EventStore) throws -> Value
    ) -> LiveQuery<Value> {
        LiveQuery(store: self, isAffected: { $0.affectsEverything || isAffected($0) }, fetch: query)
    }
}
