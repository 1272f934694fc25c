import CalDates
import CalStore

/// What became of one remote.
struct RemoteResult {
    var calendars: [SyncReport.Calendar] = []
    var failures: [SyncReport.Failure] = []
    /// Whether nothing at all could be done.
    var hasFailedWholly: Bool = false
}

extension SyncRun {
    /// Asks the remote for its calendars.
    func calendarsThere() async throws -> [RemoteCalendar] {
        let links = try store.readSyncState { try $0.remotes.links(of: remote.id) } ?? []
        let marks = Dictionary(links.map { (account.href($0.href), $0.mark) }) { first, _ in first }
        return try await account.calendars(marks: marks)
    }

    func match(_ calendars: [RemoteCalendar], isWanted: (RemoteCalendar) -> Bool) throws -> CalendarMatching? {
        var matching: CalendarMatching?
        try transaction { matching = try CalendarMatching(calendars, run: self, in: &$0, isWanted: isWanted) }
        return matching
    }

    /// Syncs the calendars. A failure of the remote is in the result; only one of the store or the task is thrown.
    func sync(_ pairs: [CalendarSync], orphans: [CalendarSync] = []) async throws -> RemoteResult {
        var pairs = pairs
        var orphans = orphans
        var interruption: SyncError?
        do {
            try await sync(&pairs, orphans: &orphans)
        } catch let error as SyncError {
            interruption = error
            for index in pairs.indices {
                pairs[index].hasFailed = true
            }
        }

        let calendars = pairs + orphans
        var result = RemoteResult(calendars: calendars.map(\.report), failures: calendars.flatMap(\.failures))
        if let interruption {
            result.failures.append(failure(interruption))
        }

        let hasAnyGotThrough = calendars.isEmpty || calendars.contains { !$0.hasFailed }
        let isReached = interruption == nil && hasAnyGotThrough
        result.hasFailedWholly = !isReached && result.calendars.allSatisfy(\.counts.isEmpty)

        if isReached, !options.isDryRun {
            try transaction { try $0.remotes.noteSync(of: remote.id, at: Instant(store.clock())) }
        }
        return result
    }

    private func sync(_ pairs: inout [CalendarSync], orphans: inout [CalendarSync]) async throws {
        for index in pairs.indices {
            try await pairs[index].attempt { try await $0.pull() }
            try await pairs[index].attempt { try await $0.pushDeletions() }
        }

        // Some servers allow a UID only once in an account, so an item that has moved must first leave its old place.
        for index in pairs.indices {
            try await pairs[index].attempt { try await $0.pushEdits() }
        }

        for index in orphans.indices {
            try await orphans[index].attempt { try await $0.followRemoval() }
        }
    }
}
