import CalSupport

/// Makes the syncs of one store take turns, in this program and between programs. Edits do not wait for it.
enum SyncLock {
    private static let pause: Duration = .milliseconds(20)

    /// Runs `body` once no other sync holds the file at `path`. The system lets go for a program that is killed.
    static func holding<Result>(_ path: String, whileWaiting: () -> Void, _ body: () async throws -> Result)
        async throws -> Result
    {
        let lock: FileLock
        do {
            lock = try FileLock(path)
        } catch {
            throw SyncError(.invalidSetting, error.description)
        }
        defer { lock.close() }

        if !lock.takeIfFree() {
            whileWaiting()
            while !lock.takeIfFree() {
                try await Task.sleep(for: pause)
            }
        }
        return try await body()
    }
}
