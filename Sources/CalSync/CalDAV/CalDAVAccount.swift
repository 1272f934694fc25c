import CalEvents
import CalSupport
import Foundation

/// The calendars on a CalDAV server. A calendar's href is its whole URL, and an item's is its path.
struct CalDAVAccount: Account {
    /// Starts a stored sync token that the server can list the changes since (RFC 6578).
    static let tokenPrefix = "token:"

    private static let invalidAddress = SyncError(
        .badAnswer, "a stored address is not valid; remove the remote, and connect again")
    private static let descriptiveProperties: [XMLName] = [
        .resourceType, .displayName, .color, .privileges, .syncToken, .componentSet, .defaultCalendar,
    ]

    let places: CalDAVPlaces
    let session: HTTPSession
    var scheduling: Scheduling?
    /// Is told the name of each feed that the account has among its calendars. The server does not hand those out.
    var noteFeed: @Sendable (String) -> Void = { _ in }

    var usesDigest: Bool { session.usesDigest }

    func href(_ spelling: String) -> Href {
        Href(dav: spelling)
    }

    func href(ofNewItem name: String, in calendar: RemoteCalendar) -> Href {
        let folder = URL(string: calendar.href.spelling)?.asCollection.encodedPath ?? "/"
        return Href(dav: folder + name)
    }

    func url(of calendar: RemoteCalendar) throws(SyncError) -> URL {
        guard let url = URL(string: calendar.href.spelling) else { throw Self.invalidAddress }
        return url
    }

    func url(of item: Href, in calendar: RemoteCalendar) throws(SyncError) -> URL {
        guard let url = try url(of: calendar).withPath(item.spelling) else { throw Self.invalidAddress }
        return url
    }

    /// The token to send to the server, unless `syncToken` is only a ctag.
    static func serverToken(in syncToken: String?) -> String? {
        guard let syncToken, syncToken.utf8.starts(with: tokenPrefix.utf8) else { return nil }
        return String(utf8: syncToken.utf8.dropFirst(tokenPrefix.utf8.count))
    }

    // MARK: Calendars

    func calendars(syncTokens: [Href: String?]) async throws -> [RemoteCalendar] {
        // Radicale reads a whole calendar for the sync token and again for the ctag, so that is asked for only if needed.
        var names = Self.descriptiveProperties
        if syncTokens.values.contains(where: { Self.serverToken(in: $0) == nil }) {
            names.append(.ctag)
        }
        names += scheduling == nil ? [] : [.owner]

        var found: [RemoteCalendar] = []
        if let url = places.calendar, let calendar = try await calendar(at: url, asking: names) {
            found.append(calendar)
        }
        for home in places.homes {
            found += try await calendars(in: home, asking: names, known: Set(syncTokens.keys))
        }

        var seen: Set<Href> = []
        return found.filter { seen.insert($0.href).inserted }
    }

    /// Gives `nil` if it is gone.
    private func calendar(at url: URL, asking names: [XMLName]) async throws -> RemoteCalendar? {
        let answer = try await session.send(.properties(names, depth: 0), to: url)
        guard !answer.isGone else { return nil }

        guard let resource = try Multistatus(answer).subject else { throw SyncError.notCalDAV(answer) }
        guard !resource.isGone else { return nil }
        guard !resource.hasFailed else { throw SyncError(.refused, Refusal(resource, host: url.hostName).message) }
        guard resource[.resourceType] != nil else { throw SyncError.notCalDAV(answer) }

        // Nextcloud keeps a deleted calendar for a while, as another type.
        guard resource.isCalendar else { return nil }
        return RemoteCalendar(resource, at: url, scheduling: scheduling)
    }

    private func calendars(in home: URL, asking names: [XMLName], known: Set<Href>) async throws -> [RemoteCalendar] {
        let answer = try await session.properties(names, of: home, depth: 1)
        let host = answer.url.hostName
        let spellingsOfHome: Set<Href> = [Href(collection: home), Href(collection: answer.url)]

        // The account's inbox is in its home, and names the calendar for new invitations (RFC 6638).
        let defaults = answer.resources.flatMap { $0.references(in: .defaultCalendar) }
        let defaultHrefs = defaults.map { Href(member: $0, base: answer.url) }

        var found: [RemoteCalendar] = []
        var hasHome = false
        for resource in answer.resources {
            let href = Href(member: resource.reference, base: answer.url)
            let isHome = spellingsOfHome.contains(href)
            hasHome = hasHome || isHome

            // A calendar that fails for the moment must not count as deleted. A share that has ended answers 403.
            let isWithdrawn = !isHome && (resource.isGone || resource.status == 403)
            let isUndescribed = resource.hasFailed || !isHome && resource[.resourceType] == nil
            if isUndescribed, !isWithdrawn, isHome || known.contains(href) {
                throw SyncError(.refused, Refusal(resource, host: host).message)
            }

            guard resource.isCalendar else {
                if resource[.resourceType]?[.subscribed] != nil {
                    noteFeed(resource.text(of: .displayName) ?? href.lastPart)
                }
                continue
            }
            let isRelative = resource.reference.splitAfterServer.server.isEmpty
            let url = isRelative ? answer.url.withPath(href.spelling) : answer.url(ofCollection: resource.reference)
            guard let url else { continue }

            var calendar = RemoteCalendar(resource, at: url, scheduling: scheduling)
            calendar.isDefault = defaults.isEmpty ? calendar.isDefault : defaultHrefs.contains(href)
            found.append(calendar)
        }

        guard hasHome, !answer.hasNamelessResponse else {
            throw SyncError(.badAnswer, "\(host) gives an incomplete list of calendars; try again later")
        }
        return found
    }

    func createCalendar(named name: String, color: CalendarColor?) async throws -> RemoteCalendar {
        guard let home = places.homes.first?.asCollection else {
            throw SyncError(.refused, "the remote is a single calendar; connect to the whole account to make another")
        }
        guard let url = home.withPath(home.encodedPath + UUID().uuidString.lowercased() + "/") else {
            throw Self.invalidAddress
        }

        let answer = try await session.send(.newCalendar(named: name, color: color), to: url)
        guard answer.isSuccess else { throw SyncError(.refused, Refusal(answer).message) }

        // A 207 may tell of a failure, or only of the properties, so the calendar itself is asked.
        guard var made = try await calendar(at: url, asking: Self.descriptiveProperties) else {
            throw SyncError(.refused, Refusal(answer).message)
        }
        if made.name != name || color != nil && made.color != color {
            // The calendar is of use even if this is refused.
            _ = try await session.send(.description(name: name, color: color), to: url)
            made = try await calendar(at: url, asking: Self.descriptiveProperties) ?? made
        }
        return made
    }
}

extension RemoteCalendar {
    private static let writingPrivileges: Set<XMLName> = Set(
        ["all", "write", "write-content", "bind", "unbind"].map(XMLName.dav))

    fileprivate init(_ resource: DAVResource, at url: URL, scheduling: Scheduling?) {
        let href = Href(collection: url)
        let fallback = href.lastPart.isEmpty ? url.hostName : href.lastPart
        self.init(href: href, name: resource.text(of: .displayName) ?? fallback)

        let owner = resource.references(in: .owner).first.map(Href.init(dav:))
        let isColleagues = owner != nil && scheduling?.principal.map { Href(dav: $0) != owner } == true
        schedulingAddress = scheduling.map { isColleagues ? "" : $0.addresses.first ?? "" }
        isDefault =
            scheduling?.defaultCalendar.map(Href.init(dav:)) == href
            || resource[.resourceType]?[.calDAV("schedule-outbox")] != nil
        color = resource.text(of: .color).flatMap { CalendarColor($0) }
        if let token = resource.text(of: .syncToken) {
            syncToken = CalDAVAccount.tokenPrefix + token
        } else if let ctag = resource.text(of: .ctag) {
            syncToken = "ctag:" + ctag
        }

        components = resource[.componentSet]?.children.compactMap { $0.nameAttribute?.asciiUppercased } ?? []

        // A server without access control names no privileges.
        let granted = resource[.privileges]?.all(.privilege).flatMap(\.children).map(\.name) ?? []
        isReadOnly = !granted.isEmpty && Self.writingPrivileges.isDisjoint(with: granted)
    }
}

extension Href {
    /// From a calendar's URL or an item's path. The key is the path, decoded once and without a final slash.
    init(dav spelling: String) {
        var (server, path) = spelling.splitAfterServer
        if !server.isEmpty {
            path = String(utf8: path.utf8.prefix { $0 != "?" })
        }

        var key = path.unescapedBytes
        while key.last == UInt8(ascii: "/") {
            key.removeLast()
        }
        self.init(spelling: spelling, key: key)
    }

    init(collection url: URL) {
        self.init(dav: url.absoluteString)
    }

    /// The path that a reference stands for, in an answer from the collection at `base`.
    init(member reference: String, base: URL) {
        let (server, path) = reference.splitAfterServer
        if path.utf8.first == UInt8(ascii: "/") {
            self.init(dav: path)
        } else if !server.isEmpty {
            self.init(dav: "/")
        } else {
            let folder = base.asCollection
            self.init(dav: folder.resolving("./" + reference.escapedForURL(keeping: ""))?.encodedPath ?? "/")
        }
    }

    /// Whether it is under a collection, and cannot climb out of it.
    func isInside(_ collection: Href) -> Bool {
        let slash = UInt8(ascii: "/")
        guard key.count > collection.key.count, key[collection.key.count] == slash, key.starts(with: collection.key)
        else { return false }
        return !key[collection.key.count...].split(separator: slash).contains { $0.elementsEqual("..".utf8) }
    }
}

extension URL {
    /// With a final slash.
    var asCollection: URL {
        let path = encodedPath
        return path.hasSuffix("/") ? self : withPath(path + "/") ?? self
    }
}
