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

    func match(_ calendars: [RemoteCalendar], adopting copies: [Href: Int], isWanted: (RemoteCalendar) -> Bool) throws
        -> CalendarMatching?
    {
        var matching: CalendarMatching?
        try transaction {
            matching = try CalendarMatching(calendars, adopting: copies, run: self, in: &$0, isWanted: isWanted)
        }
        return matching
    }

    /// Syncs these calendars alone.
    func sync(_ pairs: [CalendarSync]) async throws -> RemoteResult {
        try await RemoteSync.run([RemoteSync(run: self, pairs: pairs)])[0]
    }
}

/// The calendars of one remote, while they are synced.
struct RemoteSync {
    let run: SyncRun
    var pairs: [CalendarSync]
    /// The calendars that are gone on the other side.
    var orphans: [CalendarSync] = []
    /// The failure that has ended the sync of this remote.
    var interruption: SyncError?

    /// A failure of a remote is in its result; only one of the store or the task is thrown.
    ///
    /// Each step is done for all calendars before the next, since an item may have moved from any to any other.
    static func run(_ remotes: [RemoteSync]) async throws -> [RemoteResult] {
        var steps: [(inout CalendarSync) async throws -> Void] = [{ try await $0.startPull() }]
        steps += CalendarSync.stepsAfterDownloading.map { step in { try step(&$0) } }
        steps += [{ try await $0.pushMovedItems() }, { try await $0.pushDeletions() }, { try await $0.pushEdits() }]

        var remotes = remotes
        for step in steps {
            for index in remotes.indices {
                try await remotes[index].attempt(step, on: \.pairs)
            }
        }
        for index in remotes.indices {
            try await remotes[index].attempt({ try await $0.followRemoval() }, on: \.orphans)
        }
        return try remotes.map { try $0.finish() }
    }

    private mutating func attempt(
        _ step: (inout CalendarSync) async throws -> Void, on calendars: WritableKeyPath<RemoteSync, [CalendarSync]>
    ) async throws {
        guard interruption == nil else { return }
        do {
            for index in self[keyPath: calendars].indices {
                try await self[keyPath: calendars][index].attempt(step)
            }
        } catch let error as SyncError {
            interruption = error
            for index in pairs.indices {
                pairs[index].hasFailed = true
            }
        }
    }

    private func finish() throws -> RemoteResult {
        let calendars = pairs + orphans
        var result = RemoteResult(calendars: calendars.map(\.report), failures: calendars.flatMap(\.failures))
        result.news = calendars.flatMap(\.reportedNews)
        result.notified = calendars.flatMap(\.notified)
        if let interruption {
            result.failures.append(run.failure(interruption))
        }

        let hasAnyGotThrough = calendars.isEmpty || calendars.contains { !$0.hasFailed }
        let isReached = interruption == nil && hasAnyGotThrough
        result.hasFailedWholly = !isReached && result.calendars.allSatisfy(\.counts.isEmpty)

        if isReached, !run.options.isDryRun {
            try run.transaction { try $0.remotes.noteSync(of: run.remote.id, at: Instant(run.store.clock())) }
        }
        return result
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
    var notified: [String] = []
    var news: [ImportNews] = []
    /// Whether nothing at all could be done.
    var hasFailedWholly = false
}
