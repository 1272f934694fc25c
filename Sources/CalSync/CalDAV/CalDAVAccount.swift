import CalEvents
import CalSupport
import Foundation

/// The calendars on a CalDAV server. A calendar's href is its whole URL, and an item's is its path.
struct CalDAVAccount: Account {
    private static let descriptiveProperties: [XMLName] = [
        .resourceType, .displayName, .color, .privileges, .syncToken,
    ]

    let places: CalDAVPlaces
    let session: HTTPSession

    func href(_ spelling: String) -> Href {
        Href(dav: spelling)
    }

    func href(ofNewItem name: String, in calendar: RemoteCalendar) -> Href {
        let folder = URL(string: calendar.href.spelling)?.asCollection.spelledPath ?? "/"
        return Href(dav: folder + name)
    }

    func url(of calendar: RemoteCalendar) throws(SyncError) -> URL {
        guard let url = URL(string: calendar.href.spelling) else { throw Self.badPlace }
        return url
    }

    func url(of item: Href, in calendar: RemoteCalendar) throws(SyncError) -> URL {
        guard let url = try url(of: calendar).withPath(item.spelling) else { throw Self.badPlace }
        return url
    }

    private static var badPlace: SyncError {
        SyncError(.badAnswer, "a stored address is not valid; remove the remote, and connect again")
    }

    // MARK: Calendars

    func calendars(marks: [Href: String?]) async throws -> [RemoteCalendar] {
        // Radicale reads a whole calendar for each of the two marks, so the lesser is asked for only when needed.
        var names = Self.descriptiveProperties
        if marks.values.contains(where: { CalDAVMark.token(in: $0) == nil }) {
            names.append(.ctag)
        }

        var found: [RemoteCalendar] = []
        if let url = places.calendar, let calendar = try await calendar(at: url, asking: names) {
            found.append(calendar)
        }
        for home in places.homes {
            found += try await calendars(in: home, asking: names, known: Set(marks.keys))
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
        return RemoteCalendar(resource, at: url)
    }

    private func calendars(in home: URL, asking names: [XMLName], known: Set<Href>) async throws -> [RemoteCalendar] {
        let answer = try await session.properties(names, of: home, depth: 1)
        let host = answer.url.hostName
        let spellingsOfHome: Set<Href> = [Href(collection: home), Href(collection: answer.url)]

        var found: [RemoteCalendar] = []
        var hasHome = false
        for resource in answer.resources {
            let href = Href(member: resource.reference, base: answer.url)
            let isHome = spellingsOfHome.contains(href)
            hasHome = hasHome || isHome

            // What cannot be described just now must not pass for deleted. A share that has ended is forbidden.
            let isWithdrawn = !isHome && (resource.isGone || resource.status == 403)
            let isUndescribed = resource.hasFailed || !isHome && resource[.resourceType] == nil
            if isUndescribed, !isWithdrawn, isHome || known.contains(href) {
                throw SyncError(.refused, Refusal(resource, host: host).message)
            }

            guard resource.isCalendar else { continue }
            let isRelative = resource.reference.splitAfterServer.server.isEmpty
            let url = isRelative ? answer.url.withPath(href.spelling) : answer.url(ofCollection: resource.reference)
            guard let url else { continue }
            found.append(RemoteCalendar(resource, at: url))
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
        guard let url = home.withPath(home.spelledPath + UUID().uuidString.asciiLowercased + "/") else {
            throw Self.badPlace
        }

        let answer = try await session.send(.newCalendar(named: name, color: color), to: url)
        guard answer.isSuccess else { throw SyncError(.refused, try Refusal(answer).message) }

        // A 207 may tell of a failure, or only of the properties, so the calendar itself is asked.
        guard var made = try await calendar(at: url, asking: Self.descriptiveProperties) else {
            throw SyncError(.refused, try Refusal(answer).message)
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

    fileprivate init(_ resource: DAVResource, at url: URL) {
        let href = Href(collection: url)
        let fallback = href.lastPart.isEmpty ? url.hostName : href.lastPart
        self.init(href: href, name: resource.text(of: .displayName) ?? fallback)

        color = resource.text(of: .color).flatMap { CalendarColor($0) }
        mark =
            (resource.text(of: .syncToken).map(CalDAVMark.token) ?? resource.text(of: .ctag).map(CalDAVMark.ctag))?.text

        // A server without access control names no privileges.
        let granted = resource[.privileges]?.all(.privilege).flatMap(\.children).map(\.name) ?? []
        isReadOnly = !granted.isEmpty && Self.writingPrivileges.isDisjoint(with: granted)
    }
}
