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

    init(
        store: EventStore, remote: RemoteRecord, account: any Account, options: SyncOptions,
        progress: @escaping @Sendable (SyncProgress) -> Void
    ) {
        self.store = store
        self.remote = remote
        self.account = account
        self.options = options
        self.progress = progress
        reader = store.itemFileReader
    }

    /// Whether its calendars only ever show what the other side has, so that no past needs keeping.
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
}

extension EventStore {
    var itemFileReader: ItemFileReader { ItemFileReader(zones: zones, now: clock()) }
}

extension RemoteRecord {
    var isFeed: Bool { kind == Remote.Kind.feed.rawValue }
}
