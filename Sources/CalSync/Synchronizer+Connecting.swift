import CalICS
import CalStore
import CalSupport

extension Synchronizer {
    /// Finds an account's calendars, saves the remote, and syncs it.
    ///
    /// - Parameters:
    ///   - address: A mail address, a bare host, the URL of a server, a principal or one calendar, or the path of a vdir or of a
    ///     folder of vdirs.
    ///   - only: The names of the calendars to take. With none it takes all, and later those that are new.
    ///   - options: The remote's name and login.
    /// - Returns: What the first sync did.
    /// - Throws: ``SyncError`` if the calendars cannot be found or the login fails. Nothing is saved then.
    @discardableResult
    public func connect(to address: String, only: [String] = [], options: RemoteOptions = RemoteOptions())
        async throws -> SyncReport
    {
        if FileSystem.kind(of: address) == .folder || ["/", "./", "../", "~"].contains(where: address.hasPrefix) {
            let settings = try RemoteSettings(RemoteOptions(encoding: options.encoding))
            let folder = try findFolder(at: address, settings: settings)
            return try await add(named: options.name, else: Href(exactly: folder.url).lastPart, only: only) { _ in
                folder
            }
        }

        let server = try Address(address)
        let settings = try RemoteSettings(options, userInAddress: server.user)
        return try await loggingIn(by: options, for: settings) {
            try await add(named: options.name, else: server.host, only: only) { name in
                try await findAccount(at: server, named: name, settings: settings)
            }
        }
    }

    /// Makes a read-only calendar that mirrors a feed.
    ///
    /// - Parameters:
    ///   - address: An `http`, `https` or `webcal` URL. It is stored, but never shown.
    ///   - calendar: The calendar's name. The default is the one that the feed gives.
    ///   - options: The remote's name and login.
    /// - Returns: What the first sync did.
    /// - Throws: ``SyncError`` if there is no calendar at that address. Nothing is saved then.
    @discardableResult
    public func subscribe(to address: String, calendar: String? = nil, options: RemoteOptions = RemoteOptions())
        async throws -> SyncReport
    {
        let server = try Address(address)
        var settings = try RemoteSettings(options, userInAddress: server.user)
        settings.calendarName = calendar
        return try await loggingIn(by: options, for: settings) {
            try await add(named: options.name, else: server.host, only: []) { name in
                try await findFeed(at: server, named: name, settings: settings)
            }
        }
    }

    /// Changes a remote's address or login, and keeps its calendars with all that waits to be sent.
    ///
    /// - Parameters:
    ///   - name: The remote.
    ///   - address: Its new address, if it has one.
    ///   - options: What they leave out stays as it is. An empty command removes the one that there was.
    /// - Throws: ``SyncError`` if the calendars cannot be found or the login fails. Nothing is changed then.
    public func editRemote(named name: String, address: String? = nil, options: RemoteOptions = RemoteOptions())
        async throws
    {
        let record = try store.remoteRecord(named: name)
        let old = try RemoteSettings(of: record)
        let server = record.kind == Remote.Kind.vdir.rawValue ? nil : try Address(address ?? record.url)
        let settings = try old.changed(by: options, userInAddress: address == nil ? nil : server?.user)

        try await loggingIn(by: options, for: settings) {
            let found: FoundRemote
            do {
                found =
                    switch server {
                    case nil: try findFolder(at: address ?? record.url, settings: settings)
                    case let server? where record.isFeed:
                        try await findFeed(at: server, named: name, settings: settings)
                    case let server?: try await findAccount(at: server, named: name, settings: settings)
                    }
            } catch let error as SyncError {
                throw error.of(remote: name)
            }
            try await withSyncLock { try await replace(store.remoteRecord(named: name), with: found) }
        }
        if settings.tokenFile != old.tokenFile {
            removeTokens(of: old)
        }
    }

    /// Repeats a remote's OAuth login in the browser, as after its grant has expired.
    public func logIn(to name: String) async throws {
        let record = try store.remoteRecord(named: name)
        do {
            guard let tokens = try tokens(of: RemoteSettings(of: record)) else {
                throw SyncError(.invalidSetting, "it does not log in by OAuth", remedy: .giveOAuthClient)
            }
            try await tokens.logIn()
        } catch let error as SyncError {
            throw error.of(remote: name)
        }
    }

    /// Runs `body` after any login in the browser that `options` ask for. Tokens that no remote has come to use are removed.
    private func loggingIn<Result>(
        by options: RemoteOptions, for settings: RemoteSettings, _ body: () async throws -> Result
    ) async throws -> Result {
        guard let client = options.oauthClient, let file = settings.tokenFile else { return try await body() }
        defer {
            let used = try? store.remoteRecords().map { try RemoteSettings(of: $0).tokenFile }
            removeTokens(of: used?.contains(file) == false ? settings : nil)
        }
        try await OAuthTokens(
            client, scope: options.oauthScope, file: tokenPath(file), certificateFile: settings.certificateFile, self
        ).logIn()
        return try await body()
    }

    /// At another address a calendar may have another path. It is then known by its events, or else stays as a local one.
    private func replace(_ record: RemoteRecord, with found: FoundRemote) async throws {
        let run = run(with: record, account: found.account)
        let hrefs = Set(found.calendars.map(\.href))
        let places = try RemoteSettings(of: record).places
        let hasMoved = found.url != record.url || found.settings.places != places

        try store.changeSyncState { state in
            try state.remotes.save(url: found.url, of: record.id)
            try state.remotes.save(settings: found.settings.json, of: record.id)
            try found.settings.scheduling?.addresses.forEach(state.rememberOwnAddress)
            for var link in try state.remotes.links(of: record.id) where hasMoved {
                link.syncToken = nil
                try hrefs.contains(found.account.href(link.href))
                    ? state.remotes.save(link) : state.remotes.unlink(calendar: link.calendar)
            }
        }
        if hasMoved {
            _ = try await run.match(found.calendars, adopting: run.localCopies(of: found.calendars)) { _ in false }
        }
    }

    private func add(
        named chosenName: String?, else usualName: String, only: [String], find: (String) async throws -> FoundRemote
    ) async throws -> SyncReport {
        let provisionalName = try Self.name(chosenName, else: usualName, beside: store.remoteRecords())
        var new: FoundRemote
        let copies: [Href: Int]
        do {
            new = try await find(provisionalName)
            try Self.requireCalendars(named: only, among: new.calendars)
            try Self.requireNew(new, beside: store.remoteRecords())
            let wanted = new.calendars.filter { new.kind != .feed && (only.isEmpty || only.contains($0.name)) }
            copies = try await store.localCopies(of: wanted, in: new.account)
        } catch let error as SyncError {
            throw error.of(remote: provisionalName)
        }
        new.settings.takesNewCalendars = only.isEmpty

        return try await withSyncLock {
            // The remote and its links are saved together, so that a kill cannot lose what `only` chose.
            let first = try store.changeSyncState { state in
                let others = try state.remotes.all()
                try Self.requireNew(new, beside: others)

                let remote = try state.remotes.add(
                    name: Self.name(chosenName, else: usualName, beside: others), kind: new.kind.rawValue,
                    url: new.url, settings: new.settings.json)
                try new.settings.scheduling?.addresses.forEach(state.rememberOwnAddress)
                let run = run(with: remote, account: new.account)
                let matching = try CalendarMatching(new.calendars, adopting: copies, run: run, in: &state) { calendar in
                    only.isEmpty || only.contains(calendar.name)
                }
                return (run: run, pairs: matching.pairs)
            }

            var result = try await first.run.sync(first.pairs)
            // The remote is saved, however its first sync went.
            result.hasFailedWholly = false

            var report = SyncReport([result])
            report.skippedFeeds = new.skippedFeeds
            return report
        }
    }

    private static func name(_ chosen: String?, else usual: String, beside others: [RemoteRecord]) throws -> String {
        let taken = Set(others.map(\.name))
        guard let name = chosen?.trimmed else { return usual.numbered { !taken.contains($0) } }

        guard !name.isEmpty else { throw SyncError(.invalidSetting, "a remote's name cannot be empty; choose another") }
        guard !taken.contains(name) else {
            throw SyncError(.refused, "there is a remote called \(name.quoted) already", remedy: .chooseName)
        }
        return name
    }

    private static func requireCalendars(named names: [String], among calendars: [RemoteCalendar]) throws(SyncError) {
        let known = calendars.map(\.name).sorted()
        guard let unknown = names.first(where: { !known.contains($0) }) else { return }

        let choice = known.isEmpty ? "none" : known.prefix(20).map(\.quoted).listed()
        throw SyncError(.notFound, "it has no calendar called \(unknown.quoted); it has \(choice)")
    }

    /// Connecting twice would show each event twice.
    private static func requireNew(_ new: FoundRemote, beside others: [RemoteRecord]) throws(SyncError) {
        let duplicate = others.first { other in
            guard other.url == new.url, let settings = try? RemoteSettings(of: other) else { return false }
            return settings.user == new.settings.user && settings.places == new.settings.places
                && settings.takesNewCalendars
        }
        guard let duplicate else { return }
        throw SyncError(.refused, "that is the remote \(duplicate.name.quoted) already", remedy: .useExistingRemote)
    }
}

extension Synchronizer {
    /// Makes a calendar on a remote, and syncs it. A local calendar of that name is uploaded to it.
    ///
    /// If the remote has a calendar of that name which is not here, as after its removal, that one is taken.
    @discardableResult
    public func createCalendar(named name: String, on remote: String) async throws -> SyncReport {
        let name = try store.calendarName(meantBy: name)
        _ = try store.remoteRecord(named: remote)

        return try await withSyncLock {
            let record = try store.remoteRecord(named: remote)
            do {
                let run = run(with: record, account: try await account(of: record, options: SyncOptions()))
                let calendar = try await findOrCreateCalendar(named: name, in: run)
                let link = try store.changeSyncState {
                    try Self.link(calendar, toCalendarNamed: name, of: run, in: &$0)
                }

                var result = try await run.sync([
                    CalendarSync(run: run, remoteCalendar: calendar, name: name, link: link)
                ])
                result.hasFailedWholly = false
                return SyncReport([result])
            } catch let error as SyncError {
                throw error.of(remote: remote)
            }
        }
    }

    private func findOrCreateCalendar(named name: String, in run: SyncRun) async throws -> RemoteCalendar {
        let local = try store.readSyncState { state in
            let id = state.calendar(named: name)
            if let id, let owner = try state.remotes.nameOfRemote(ofCalendar: id) {
                throw SyncError(.refused, "\(name.quoted) is synced with \(owner.quoted) already; choose another name")
            }

            let links = try state.remotes.links(of: run.remote.id).filter { state.calendarNames[$0.calendar] != nil }
            return (header: try id.flatMap(state.header), linked: Set(links.map { run.account.href($0.href) }))
        }

        progress(.asking(remote: run.remote.name))
        let unlinked = try await run.remoteCalendars().filter { local?.linked.contains($0.href) != true }
        if !run.isMirror, let existing = unlinked.first(where: { $0.name == name }) {
            return existing
        }
        return try await run.account.createCalendar(named: name, color: local?.header?.color)
    }

    private static func link(
        _ calendar: RemoteCalendar, toCalendarNamed name: String, of run: SyncRun, in state: inout SyncState
    ) throws -> CalendarLink {
        for old in try state.remotes.links(of: run.remote.id) where run.account.href(old.href) == calendar.href {
            try state.remotes.unlink(calendar: old.calendar)
        }

        let id = try state.calendar(named: name) ?? state.addCalendar(CalendarHeader(name: name))
        var header = try state.header(ofCalendar: id) ?? CalendarHeader(name: name)
        header.describe(name: calendar.name, color: calendar.color)
        try state.save(header, asCalendar: id)

        var link = CalendarLink(calendar: id, remote: run.remote.id, href: "", isReadOnly: false)
        link.describe(calendar)
        try state.remotes.save(link)
        return link
    }
}
