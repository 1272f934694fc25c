import CalDates
import CalICS
import CalStore

/// What all steps of one sync with one remote share.
struct SyncRun: Sendable {
    let store: EventStore
    let remote: RemoteRecord
    let account: any Account
    let options: SyncOptions
    let progress: @Sendable (SyncProgress) -> Void
    let reader: ItemFileReader

    /// Whether its calendars only ever show what the other side has, so that no base text is kept.
    var isMirror: Bool { remote.isFeed }

    /// Runs one transaction. In a dry run it only reads, and `body` must not write.
    func transaction(_ body: (inout SyncState) throws -> Void) throws {
        guard options.isDryRun else { return try store.changeSyncState(body) }

        try store.readSyncState { state in
            var state = state
            try body(&state)
        }
    }

    func failure(_ error: SyncError, uid: String? = nil) -> SyncReport.Failure {
        SyncReport.Failure(remote: remote.name, uid: uid, error: error.of(remote: remote.name))
    }

    func remoteCalendars() async throws -> [RemoteCalendar] {
        let links = try store.readSyncState { try $0.remotes.links(of: remote.id) } ?? []
        let tokens = Dictionary(links.map { (account.href($0.href), $0.syncToken) }) { first, _ in first }
        return try await account.calendars(syncTokens: tokens)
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

extension EventStore {
    var itemFileReader: ItemFileReader { ItemFileReader(zones: zones, now: clock()) }
}

extension RemoteRecord {
    var isFeed: Bool { kind == Remote.Kind.feed.rawValue }
}

/// What became of one remote.
struct RemoteResult {
    var calendars: [SyncReport.Calendar] = []
    var failures: [SyncReport.Failure] = []
    /// Whether nothing at all could be done.
    var hasFailedWholly = false
}
