import CalICS
import CalStore
import CalSupport

extension Synchronizer {
    /// A remote that has answered, and is not saved yet.
    private struct Finding {
        let kind: Remote.Kind
        let url: String
        var settings: RemoteSettings
        let account: any Account
        let calendars: [RemoteCalendar]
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
            let folder = try FolderAccount.found(at: address)
            return try await add(named: options.name, else: folder.href(folder.root).lastPart, only: only) { _ in
                var settings = try RemoteSettings(RemoteOptions())
                settings.holdsVdirs = folder.holdsVdirs
                let calendars = try folder.calendars(marks: [:])
                return Finding(kind: .vdir, url: folder.root, settings: settings, account: folder, calendars: calendars)
            }
        }
        guard !["/", "./", "../", "~"].contains(where: address.hasPrefix) else {
            throw SyncError(
                .unreachable, "there is no folder \(address); check the path, or `import` it if it is a file")
        }

        let server = try Address(address)
        return try await add(named: options.name, else: server.host, only: only) { name in
            var settings = try RemoteSettings(options, userInAddress: server.user)
            let session = try await session(with: server, remote: name, settings: settings)
            progress(.asking(remote: name))

            let places = try await CalDAVPlaces.discover(from: server.url, session: session)
            let account = CalDAVAccount(places: places, session: session)
            let calendars = try await account.calendars(marks: [:])
            settings.places = places
            settings.usesDigest = session.usesDigest
            return Finding(
                kind: .caldav, url: server.url.absoluteString, settings: settings, account: account,
                calendars: calendars)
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
            let session = try await session(with: server, remote: name, settings: settings)
            progress(.asking(remote: name))

            let account = FeedAccount(server, calendarName: calendar, session: session, zones: store.zones)
            let calendars = try await account.calendars(marks: [:])
            settings.calendarName = calendar
            settings.usesDigest = session.usesDigest
            return Finding(
                kind: .feed, url: server.url.absoluteString, settings: settings, account: account, calendars: calendars)
        }
    }

    private func add(
        named chosenName: String?, else usualName: String, only: [String], find: (String) async throws -> Finding
    )
        async throws -> SyncReport
    {
        let provisionalName = try Self.name(chosenName, else: usualName, beside: store.remoteRecords())
        var finding: Finding
        do {
            finding = try await find(provisionalName)
            try Self.requireCalendars(named: only, among: finding.calendars)
        } catch let error as SyncError {
            throw error.of(remote: provisionalName)
        }
        finding.settings.takesNewCalendars = only.isEmpty

        return try await inTurn {
            // The remote and its links are saved together, so that a kill cannot lose what `only` chose.
            let first = try store.changeSyncState { state in
                let others = try state.remotes.all()
                try Self.requireNew(finding, beside: others)

                let remote = try state.remotes.add(
                    name: Self.name(chosenName, else: usualName, beside: others), kind: finding.kind.rawValue,
                    url: finding.url, settings: finding.settings.json)
                let run = run(with: remote, account: finding.account)
                let matching = try CalendarMatching(finding.calendars, run: run, in: &state) { calendar in
                    only.isEmpty || only.contains(calendar.name)
                }
                return (run: run, pairs: matching.pairs)
            }

            var result = try await first.run.sync(first.pairs)
            // The remote is saved, however its first sync went.
            result.hasFailedWholly = false
            return SyncReport([result])
        }
    }

    private static func name(_ chosen: String?, else usual: String, beside others: [RemoteRecord]) throws -> String {
        let taken = Set(others.map(\.name))
        guard let name = chosen?.trimmed else { return usual.numbered { !taken.contains($0) } }

        guard !name.isEmpty else { throw SyncError(.invalidSetting, "a remote's name cannot be empty; choose another") }
        guard !taken.contains(name) else {
            throw SyncError(.refused, "there is a remote called \(name.quoted) already; choose another --name")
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
    private static func requireNew(_ finding: Finding, beside others: [RemoteRecord]) throws(SyncError) {
        let twin = others.first { other in
            guard other.url == finding.url, let settings = try? RemoteSettings(of: other) else { return false }
            return settings.user == finding.settings.user && settings.places == finding.settings.places
                && settings.takesNewCalendars
        }
        guard let twin else { return }
        throw SyncError(.refused, "that is the remote \(twin.name.quoted) already; `sync` it, or remove it first")
    }
}
