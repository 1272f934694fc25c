import CalStore

extension Synchronizer {
    /// Lets a change be followed by another, or be undone, before it is sent.
    package static let settlingTime = Duration.seconds(2)

    /// Syncs now, soon after each change to the store that has to be sent, and at every `interval`, until the loop ends.
    ///
    /// ```swift
    /// for try await report in synchronizer.watch() { print(report.news.map(\.summary)) }
    /// ```
    ///
    /// While no remote can be reached, it tries again after half a minute, and then waits twice as long each time, up
    /// to an hour. ``password`` is asked once for each remote. In between, nothing runs.
    public func watch(
        _ remotes: [String] = [], every interval: Duration = .seconds(15 * 60), options: SyncOptions = SyncOptions()
    )
        -> AsyncThrowingStream<SyncReport, any Error>
    {
        let (reports, output) = AsyncThrowingStream.makeStream(of: SyncReport.self)
        let task = Task { [synchronizer = rememberingPasswords()] in
            do {
                var failureCount = 0
                while true {
                    // Listening starts first, so that a change during the sync is not missed.
                    let changes = store.changes()
                    let report = try await synchronizer.sync(remotes, options: options)
                    output.yield(report)

                    failureCount = report.hasFailedWholly ? failureCount + 1 : 0
                    try await wait(Self.pause(after: failureCount, interval: interval), orFor: changes, to: remotes)
                }
            } catch {
                output.finish(throwing: error)
            }
        }
        output.onTermination = { _ in task.cancel() }
        return reports
    }

    /// The names of the remotes, among these or else all, for which something waits to be sent.
    package func remotesWithPendingChanges(among names: [String] = []) throws -> [String] {
        let pending = try store.calendarsByRemote().filter { $0.value.contains { $0.pendingCount > 0 } }
        return pending.keys.filter { names.isEmpty || names.contains($0) }.sorted()
    }

    static func pause(after failureCount: Int, interval: Duration) -> Duration {
        guard failureCount > 0 else { return interval }
        return min(min(interval, .seconds(30)) * (1 << min(failureCount - 1, 20)), max(interval, .seconds(3600)))
    }

    private func wait(_ pause: Duration, orFor changes: StoreChanges, to remotes: [String]) async throws {
        try await withThrowingTaskGroup(of: Void.self) { group in
            defer { group.cancelAll() }
            group.addTask { try await Task.sleep(for: pause) }
            group.addTask {
                for try await change in changes where change.origins != [.sync] {
                    try await Task.sleep(for: Self.settlingTime)
                    guard try remotesWithPendingChanges(among: remotes).isEmpty else { return }
                }
            }
            try await group.next()
        }
        try Task.checkCancellation()
    }
}
