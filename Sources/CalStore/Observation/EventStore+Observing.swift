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
    public func liveAgenda(for days: ClosedRange<Day>, in zone: Zone, where filter: EventFilter? = nil) -> LiveQuery<
        Agenda
    > {
        liveQuery(on: days, where: filter) { try $0.agenda(for: days, in: zone) }
    }

    /// The marks of `days`, now and whenever they change. Changes on other days do not run the query.
    public func liveMarks(for days: ClosedRange<Day>, in zone: Zone, where filter: EventFilter? = nil) -> LiveQuery<
        DayMarks
    > {
        liveQuery(on: days, where: filter) { try DayMarks($0, days: days, in: zone) }
    }

    private func liveQuery<Value>(
        on days: ClosedRange<Day>, where filter: EventFilter?,
        _ query: @escaping @Sendable (any EventSource) throws -> Value
    ) -> LiveQuery<Value> {
        observe(
            when: { $0.affects(days) },
            { store in try filter.map { try query(store.filtered(by: $0)) } ?? query(store) })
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

/// The changes to a store after a call of ``EventStore/changes()``.
///
/// Nothing is queued: each step reads what has happened since the last, so a slow loop gets several changes as one.
/// It ends when its task is cancelled, and throws ``StoreError`` if the store cannot be read.
public struct StoreChanges: AsyncSequence, Sendable {
    /// Follows the store for as long as it is kept.
    public struct AsyncIterator: AsyncIteratorProtocol, Sendable {
        fileprivate var follower: StoreFollower

        /// Waits for the next change.
        public mutating func next() async throws -> StoreChange? {
            try await follower.next { store, position in try store.change(since: position) }
        }
    }

    let store: EventStore
    let start: StorePosition

    /// An iterator that starts at the call of ``EventStore/changes()``.
    public func makeAsyncIterator() -> AsyncIterator {
        AsyncIterator(follower: StoreFollower(store, from: start))
    }
}

/// The answers to a query of a store: the present one, and then each that differs from the last.
///
/// The query runs in the background when the loop asks for a value, so a slow loop skips to the newest answer. The
/// sequence ends when its task is cancelled, or with the first error of the query.
public struct LiveQuery<Value: Equatable & Sendable>: AsyncSequence, Sendable {
    /// Follows the store for as long as it is kept.
    public struct AsyncIterator: AsyncIteratorProtocol, Sendable {
        fileprivate let query: LiveQuery
        fileprivate var follower: StoreFollower
        fileprivate var last: Value?

        /// Gives the present answer at first, and then waits for another.
        public mutating func next() async throws -> Value? {
            let value = try await follower.next { [query, last] _, position in
                try query.answer(after: last, at: position)
            }
            last = value
            return value
        }
    }

    let store: EventStore
    /// Without it, the query runs after every write, also one that is no ``StoreChange``.
    let isAffected: (@Sendable (StoreChange) -> Bool)?
    let fetch: @Sendable (EventStore) throws -> Value

    /// An iterator that starts with the present answer.
    public func makeAsyncIterator() -> AsyncIterator {
        AsyncIterator(query: self, follower: StoreFollower(store, from: .unknown))
    }

    /// The position is taken before the query runs, so a change in between is looked at twice rather than never.
    private func answer(after last: Value?, at old: StorePosition) throws -> StoreFollower.Finding<Value> {
        var position = old
        if let isAffected {
            let news = try store.change(since: old)
            position = news.position

            let mayDiffer = last == nil || news.value.map(isAffected) == true
            guard mayDiffer else { return StoreFollower.Finding(position: position, value: nil) }
        }

        let value = try fetch(store)
        return StoreFollower.Finding(position: position, value: last == .some(value) ? .none : .some(value))
    }
}
