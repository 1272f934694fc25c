import CalStore
import CalSupport
import Foundation

/// Keeps a store in step with CalDAV accounts, feeds and folders.
///
/// Changes on both sides are merged, and none is lost. A sync may be cancelled, killed or cut off at any moment: the
/// next one finishes the job. The store can be read and edited meanwhile.
///
/// ```swift
/// var synchronizer = Synchronizer(store: store)
/// synchronizer.password = { request in try keychain.password(of: request.user) }
/// try await synchronizer.connect(to: "cloud.example.org", options: RemoteOptions(user: "me"))
/// let report = try await synchronizer.sync()
/// ```
public struct Synchronizer: Sendable {
    /// How long a server may be silent before it is given up on.
    public var timeout: Duration = HTTPSession.defaultTimeout
    /// The environment of password and token commands.
    public var environment: [String: String] = ProcessInfo.processInfo.environment
    /// Gives the password of a remote that has a user but no command. It is asked in each sync, and never stored.
    public var password: @Sendable (PasswordRequest) async throws -> String? = { _ in nil }
    /// Is told how far a sync has come, on any thread.
    public var progress: @Sendable (SyncProgress) -> Void = { _ in }

    /// Keeps password and token commands away from a terminal that a screen has taken over.
    package var detachesCommands: Bool = false

    let store: EventStore
    let transport: any HTTPTransport

    /// Syncs `store` through `transport`, or else through the system's libcurl.
    public init(store: EventStore, transport: (any HTTPTransport)? = nil) {
        self.store = store
        self.transport = transport ?? CurlTransport()
    }

    /// Syncs the remotes with these names, or all of them, both ways.
    ///
    /// - Returns: What was done. A remote or an item that fails is reported there, and the rest goes on.
    /// - Throws: ``SyncError`` for an unknown name, `StoreError`, and `CancellationError`.
    @discardableResult
    public func sync(_ remotes: [String] = [], options: SyncOptions = SyncOptions()) async throws -> SyncReport {
        guard try !store.remoteRecords(named: remotes).isEmpty else { return SyncReport() }

        return try await inTurn {
            var results: [RemoteResult] = []
            for remote in try store.remoteRecords(named: remotes) {
                results.append(try await sync(remote, options: options))
            }
            return SyncReport(results)
        }
    }

    /// Forgets a remote. Its calendars stay as local ones, and nothing is deleted on the other side.
    public func removeRemote(named name: String) async throws {
        _ = try store.remoteRecord(named: name)
        try await inTurn {
            let remote = try store.remoteRecord(named: name)
            try store.changeSyncState { try $0.remotes.remove(remote.id) }
        }
    }

    func inTurn<Result>(_ body: () async throws -> Result) async throws -> Result {
        try await SyncLock.holding(store.syncLockPath, whileWaiting: { progress(.waiting) }, body)
    }

    func run(with remote: RemoteRecord, account: any Account, options: SyncOptions = SyncOptions()) -> SyncRun {
        SyncRun(store: store, remote: remote, account: account, options: options, progress: progress)
    }

    private func sync(_ remote: RemoteRecord, options: SyncOptions) async throws -> RemoteResult {
        do {
            let takesNewCalendars = try RemoteSettings(of: remote).takesNewCalendars
            let run = run(with: remote, account: try await account(of: remote, options: options), options: options)
            progress(.asking(remote: remote.name))

            let matching = try run.match(await run.calendarsThere()) { _ in takesNewCalendars }
            return try await run.sync(matching?.pairs ?? [], orphans: matching?.orphans ?? [])
        } catch let error as SyncError {
            let failure = SyncReport.Failure(remote: remote.name, uid: nil, error: error.of(remote: remote.name))
            return RemoteResult(failures: [failure], hasFailedWholly: true)
        }
    }
}

extension SyncReport {
    init(_ results: [RemoteResult]) {
        self.init(
            calendars: results.flatMap(\.calendars), failures: results.flatMap(\.failures),
            hasFailedWholly: !results.isEmpty && results.allSatisfy(\.hasFailedWholly))
    }
}
