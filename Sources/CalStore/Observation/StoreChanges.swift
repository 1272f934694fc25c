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
