import CalEvents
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
    /// Shows the page of an OAuth login. It may return the address at which the browser ended, if the user has pasted
    /// that, or `nil` to leave it to the browser to come back. It is cancelled once the browser has.
    public var showLoginPage: (@Sendable (URL) async throws -> String?)?
    /// Is told how far a sync has come, on any thread.
    public var progress: @Sendable (SyncProgress) -> Void = { _ in }

    /// Keeps password and token commands away from a terminal that a screen has taken over.
    package var detachesCommands = false

    /// Looks a name up in the DNS.
    var resolver: @Sendable (String) -> ServiceRecords = ServiceRecords.init(lookingUp:)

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

        return try await withSyncLock {
            var syncs: [RemoteSync] = []
            var failed: [RemoteResult] = []
            for remote in try store.remoteRecords(named: remotes) {
                do {
                    syncs.append(try await open(remote, options: options))
                } catch let error as SyncError {
                    let failure = SyncReport.Failure(
                        remote: remote.name, uid: nil, error: error.of(remote: remote.name))
                    failed.append(RemoteResult(failures: [failure], hasFailedWholly: true))
                }
            }
            return SyncReport(try await RemoteSync.run(syncs) + failed)
        }
    }

    /// The names of the remotes, among these or else all, for which a sync would ask ``password``.
    public func remotesNeedingPassword(among remotes: [String] = []) throws -> [String] {
        try store.remoteRecords(named: remotes).filter { remote in
            guard let settings = try? RemoteSettings(of: remote), remote.kind != Remote.Kind.vdir.rawValue else {
                return false
            }
            return settings.needsPassword
        }.map(\.name)
    }

    /// Forgets a remote. Its calendars stay as local ones, and nothing is deleted on the other side.
    public func removeRemote(named name: String) async throws {
        _ = try store.remoteRecord(named: name)
        try await withSyncLock {
            let remote = try store.remoteRecord(named: name)
            try store.changeSyncState { try $0.remotes.remove(remote.id) }
            removeTokens(of: try? RemoteSettings(of: remote))
        }
    }

    /// Runs `body` once no other sync of the store is running, in any program. Edits do not wait for this lock, and
    /// the system releases it for a program that is killed.
    func withSyncLock<Result>(_ body: () async throws -> Result) async throws -> Result {
        let lock: FileLock
        do {
            lock = try FileLock(store.syncLockPath)
        } catch {
            throw SyncError(.invalidSetting, error.description)
        }
        defer { lock.close() }

        if !lock.takeIfFree() {
            progress(.waiting)
            while !lock.takeIfFree() {
                try await Task.sleep(for: .milliseconds(20))
            }
        }
        return try await body()
    }

    func run(with remote: RemoteRecord, account: any Account, options: SyncOptions = SyncOptions()) -> SyncRun {
        SyncRun(
            store: store, remote: remote, account: account, options: options, progress: progress,
            reader: store.itemFileReader)
    }

    private func open(_ remote: RemoteRecord, options: SyncOptions) async throws -> RemoteSync {
        let run = run(with: remote, account: try await account(of: remote, options: options), options: options)
        var settings = try RemoteSettings(of: store.remoteRecord(named: remote.name))
        progress(.asking(remote: remote.name))

        let calendars = try await run.remoteCalendars()
        if run.account.usesDigest, !settings.usesDigest, !options.isDryRun {
            settings.usesDigest = true
            try store.changeSyncState { try $0.remotes.save(settings: settings.json, of: remote.id) }
        }

        let copies = try await settings.takesNewCalendars ? run.localCopies(of: calendars) : [:]
        let matching = try run.match(calendars, adopting: copies) { [settings] _ in settings.takesNewCalendars }
        return RemoteSync(run: run, pairs: matching?.pairs ?? [], orphans: matching?.orphans ?? [])
    }
}

extension SyncReport {
    init(_ results: [RemoteResult]) {
        self.init(
            calendars: results.flatMap(\.calendars), failures: results.flatMap(\.failures),
            notified: Set(results.flatMap(\.notified)).sorted(),
            hasFailedWholly: !results.isEmpty && results.allSatisfy(\.hasFailedWholly))

        // What has gone from one calendar and come in another has only been filed elsewhere.
        let all = results.flatMap(\.news)
        let arrived = Set(all.filter { $0.kind == .arrived }.map(\.uid))
        let refiled = arrived.intersection(
            all.filter { $0.kind == .cancelled && $0.event?.recurrenceID == nil }.map(\.uid))
        news = all.filter { !refiled.contains($0.uid) }
    }
}

extension Synchronizer {
    private static let maxSecretLength = 1 << 16

    /// Opens a stored remote. This asks for its password, but sends nothing yet.
    func account(of remote: RemoteRecord, options: SyncOptions) async throws -> any Account {
        let settings = try RemoteSettings(of: remote)
        guard let kind = Remote.Kind(rawValue: remote.kind) else { throw SyncError.damagedSettings }
        if kind == .vdir {
            return FolderAccount(
                root: remote.url, holdsVdirs: settings.holdsVdirs == true, encoding: settings.encoding,
                mayBeGone: options.allowsEmpty)
        }

        let address = try Address(remote.url)
        let session = try await session(with: address, remote: remote.name, settings: settings, isFirstContact: false)
        if kind == .feed {
            return FeedAccount(address, settings: settings, session: session, zones: store.zones)
        }

        guard let places = settings.places else { throw SyncError.damagedSettings }
        guard settings.knowsScheduling != true || settings.scheduling.map({ $0.outbox == nil }) == true else {
            return CalDAVAccount(places: places, session: session, scheduling: settings.scheduling)
        }

        var learned = settings
        learned.scheduling = try await Scheduling.discover(at: places, session: session)
        learned.knowsScheduling = true
        if !options.isDryRun {
            try store.changeSyncState { state in
                try state.remotes.save(settings: learned.json, of: remote.id)
                try learned.scheduling?.addresses.forEach(state.rememberOwnAddress)
            }
        }
        return CalDAVAccount(places: places, session: session, scheduling: learned.scheduling)
    }

    func session(with address: Address, remote: String, settings: RemoteSettings, isFirstContact: Bool = true)
        async throws -> HTTPSession
    {
        HTTPSession(
            origin: address.url, credential: try await credential(for: address, remote: remote, settings: settings),
            transport: transport, certificateFile: settings.certificateFile, allowsHTTP: settings.allowsHTTP,
            prefersDigest: settings.usesDigest, isFirstContact: isFirstContact, timeout: timeout,
            sleep: { try await Task.sleep(for: $0) },
            clock: store.clock)
    }

    private func credential(for address: Address, remote: String, settings: RemoteSettings) async throws -> Credential?
    {
        if let tokens = try tokens(of: settings) {
            return .oauth(tokens)
        }
        if let command = settings.tokenCommand {
            return .token(try await secret(from: command, called: "token"))
        }
        guard let user = settings.user else { return nil }
        if let command = settings.passwordCommand {
            return .password(user: user, try await secret(from: command, called: "password"))
        }

        guard let typed = try await password(PasswordRequest(remote: remote, user: user, host: address.host)) else {
            throw SyncError(.login, "\(user.quoted) needs a password", remedy: .givePassword)
        }
        return .password(user: user, typed)
    }

    func tokenPath(_ file: UUID) -> String { "\(store.tokenFolder)/\(file.uuidString.lowercased()).json" }

    func tokens(of settings: RemoteSettings) throws(SyncError) -> OAuthTokens? {
        guard let file = settings.tokenFile else { return nil }
        return try OAuthTokens(file: tokenPath(file), certificateFile: settings.certificateFile, self)
    }

    func removeTokens(of settings: RemoteSettings?) {
        guard let file = settings?.tokenFile else { return }
        try? FileSystem.remove(tokenPath(file))
    }

    /// The first line that a command prints. No error quotes the command, which may hold the secret itself.
    private func secret(from command: String, called name: String) async throws -> String {
        let result: (status: Int32, bytes: [UInt8])
        do {
            result = try await Background.run { [environment] in
                try ShellCommand(command, isDetached: detachesCommands).output(
                    limit: Self.maxSecretLength, environment: environment)
            }
        } catch let error as CancellationError {
            throw error
        } catch {
            throw SyncError(.login, "the \(name) command cannot be run, or prints without end; try it in a shell")
        }

        guard result.status == 0 else {
            throw SyncError(.login, "the \(name) command has failed with status \(result.status); try it in a shell")
        }
        let line = result.bytes.prefix { !$0.isLineEnd }
        guard !line.isEmpty else { throw SyncError(.login, "the \(name) command prints nothing; try it in a shell") }
        return String(utf8: line)
    }
}

/// How one sync is to go.
public struct SyncOptions: Hashable, Sendable {
    /// Whether to count what would happen, and change nothing on either side.
    public var isDryRun: Bool
    /// Whether a calendar that is empty, gone or less than half its size there may lose its items here too.
    public var allowsEmpty: Bool
    /// Whether to send the meetings too that would wait, because their server cannot be kept from notifying people.
    public var notifies = false
    /// A meeting whose people are to be told of it, even if it was imported or uploaded quietly.
    var announced: EventSeries?

    /// The options of a usual sync, or others.
    public init(isDryRun: Bool = false, allowsEmpty: Bool = false) {
        self.isDryRun = isDryRun
        self.allowsEmpty = allowsEmpty
    }
}

/// A login that needs a password, and has no command to get it from.
public struct PasswordRequest: Hashable, Sendable {
    /// The name of the remote.
    public let remote: String
    /// Who is to log in.
    public let user: String
    /// The host that was named for the remote.
    public let host: String
}
