import CalICS
import CalStore
import CalSupport
import Synchronization

extension Synchronizer {
    /// A remote that has answered, and is not saved yet.
    private struct NewRemote {
        let kind: Remote.Kind
        let url: String
        var settings: RemoteSettings
        let account: any Account
        let calendars: [RemoteCalendar]
        var skippedFeeds: [String] = []
    }

    /// Finds an account's calendars, saves the remote, and syncs it.
    ///
    /// - Parameters:
    ///   - address: A bare host, the URL of a server, a principal or one calendar, or the path of a vdir or of a
    ///     folder of vdirs.
    ///   - only: The names of the calendars to take. With none it takes all, and later those that are new.
    ///   - options: The remote's name and login.
    /// - Returns: What the first sync did.
    /// - Throws: ``SyncError`` if the calendars cannot be found or the login fails. Nothing is saved then.
    @discardableResult
    public func connect(to address: String, only: [String] = [], options: RemoteOptions = RemoteOptions())
        async throws -> SyncReport
    {
        if FileSystem.kind(of: address) == .folder {
            let folder = try FolderAccount.found(at: address, encoding: options.encoding)
            return try await add(named: options.name, else: folder.href(folder.root).lastPart, only: only) { _ in
                var settings = try RemoteSettings(RemoteOptions(encoding: options.encoding))
                settings.holdsVdirs = folder.holdsVdirs
                let calendars = try folder.calendars(syncTokens: [:])
                return NewRemote(
                    kind: .vdir, url: folder.root, settings: settings, account: folder, calendars: calendars)
            }
        }
        guard !["/", "./", "../", "~"].contains(where: address.hasPrefix) else {
            throw SyncError(.unreachable, "there is no folder \(address)", remedy: .checkFolderPath)
        }

        let server = try Address(address)
        return try await add(named: options.name, else: server.host, only: only) { name in
            var settings = try RemoteSettings(options, userInAddress: server.user)
            let session = try await session(with: server, remote: name, settings: settings)
            progress(.asking(remote: name))

            let places = try await CalDAVPlaces.discover(from: server.url, session: session)
            settings.scheduling = try await Scheduling.discover(at: places, session: session)
            settings.knowsScheduling = true
            let feeds = Mutex<[String]>([])
            let account = CalDAVAccount(places: places, session: session, scheduling: settings.scheduling) { name in
                feeds.withLock { $0.append(name) }
            }
            let calendars = try await account.calendars(syncTokens: [:])
            settings.places = places
            settings.usesDigest = session.usesDigest
            return NewRemote(
                kind: .caldav, url: server.url.absoluteString, settings: settings, account: account,
                calendars: calendars, skippedFeeds: feeds.withLock { $0 })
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
        return try await add(named: options.name, else: server.host, only: []) { name in
            var settings = try RemoteSettings(options, userInAddress: server.user)
            settings.calendarName = calendar
            let session = try await session(with: server, remote: name, settings: settings)
            progress(.asking(remote: name))

            let account = FeedAccount(server, settings: settings, session: session, zones: store.zones)
            let calendars = try await account.calendars(syncTokens: [:])
            settings.usesDigest = session.usesDigest
            return NewRemote(
                kind: .feed, url: server.url.absoluteString, settings: settings, account: account, calendars: calendars)
        }
    }

    private func add(
        named chosenName: String?, else usualName: String, only: [String], find: (String) async throws -> NewRemote
    ) async throws -> SyncReport {
        let provisionalName = try Self.name(chosenName, else: usualName, beside: store.remoteRecords())
        var new: NewRemote
        do {
            new = try await find(provisionalName)
            try Self.requireCalendars(named: only, among: new.calendars)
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
                let matching = try CalendarMatching(new.calendars, run: run, in: &state) { calendar in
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
    private static func requireNew(_ new: NewRemote, beside others: [RemoteRecord]) throws(SyncError) {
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
