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
        guard last != .some(value) else { return StoreFollower.Finding(position: position, value: nil) }
        return StoreFollower.Finding(position: position, value: .some(value))
    }
}
