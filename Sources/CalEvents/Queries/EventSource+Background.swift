import CalSupport

extension EventSource {
    /// Runs any calls of this source on a thread of their own, so that neither an actor nor another task waits for them.
    ///
    /// If the task is cancelled, the calls stop soon and this throws `CancellationError`. That holds until `work`
    /// changes a store or writes a file: from then on it runs to its end, so the error means that nothing was changed.
    ///
    /// ```swift
    /// let year = try await store.inBackground { try $0.agenda(for: days, in: berlin) }
    /// ```
    public func inBackground<Value: Sendable>(_ work: @escaping @Sendable (Self) throws -> Value) async throws -> Value
    {
        try await Background.run { try work(self) }
    }
}
