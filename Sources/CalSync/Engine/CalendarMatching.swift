import CalICS
import CalStore
import CalSupport

/// Pairs a remote's calendars with those here, and gives them its names, colours and rights.
struct CalendarMatching {
    /// The ID of a calendar that a dry run would make. No calendar has it.
    private static let dryRunCalendar: Int = -1

    /// The calendars that both sides have.
    private(set) var pairs: [CalendarSync] = []
    /// The calendars that are gone on the other side.
    private(set) var orphans: [CalendarSync] = []

    private let run: SyncRun

    /// A calendar that has no link takes over its local copy, or else gets a new calendar if it `isWanted`.
    init(
        _ calendars: [RemoteCalendar], adopting copies: [Href: Int], run: SyncRun, in state: inout SyncState,
        isWanted: (RemoteCalendar) -> Bool
    )
        throws
    {
        self.run = run
        let stored = try state.remotes.links(of: run.remote.id)
        var links = Dictionary(stored.map { (run.account.href($0.href), $0) }) { first, _ in first }

        var seen: Set<Href> = []
        for calendar in calendars.sorted(by: { $0.href.spelling < $1.href.spelling }) {
            guard seen.insert(calendar.href).inserted else { continue }

            if let link = links.removeValue(forKey: calendar.href) {
                try update(calendar, through: link, in: &state)
            } else if let id = copies[calendar.href], let header = try state.header(ofCalendar: id),
                try state.remotes.link(ofCalendar: id) == nil
            {
                try add(calendar, as: header, id: id, in: &state)
            } else if isWanted(calendar) {
                try add(calendar, as: CalendarHeader(name: freeName(for: calendar, in: state)), id: nil, in: &state)
            }
        }

        for (href, link) in links.sorted(by: { $0.value.calendar < $1.value.calendar }) {
            guard let name = state.calendarNames[link.calendar] else { continue }
            orphans.append(
                CalendarSync(run: run, remoteCalendar: RemoteCalendar(href: href, name: name), name: name, link: link))
        }
    }

    private mutating func add(
        _ calendar: RemoteCalendar, as header: CalendarHeader, id adopted: Int?, in state: inout SyncState
    ) throws {
        var header = header
        header.describe(name: calendar.name, color: calendar.color)

        let id = try adopted ?? (run.options.isDryRun ? Self.dryRunCalendar : state.addCalendar(header))
        var link = CalendarLink(calendar: id, remote: run.remote.id, href: "", isReadOnly: false)
        link.describe(calendar)
        if !run.options.isDryRun {
            try adopted.map { try state.save(header, asCalendar: $0) }
            try state.remotes.save(link)
        }
        pairs.append(CalendarSync(run: run, remoteCalendar: calendar, name: header.name, link: link))
        pairs[pairs.count - 1].isNew = true
    }

    private mutating func update(_ calendar: RemoteCalendar, through stored: CalendarLink, in state: inout SyncState)
        throws
    {
        // A calendar that was removed here stays away.
        guard let storedHeader = try state.header(ofCalendar: stored.calendar) else { return }

        var link = stored
        link.describe(calendar)

        // A feed tells its name only when it has changed, and may have been given another.
        var header = storedHeader
        if !run.isMirror {
            let wasRenamedHere = !header.formerNames.isEmpty
            if header.describedName != calendar.name, !wasRenamedHere {
                header.name = freeName(for: calendar, in: state, ownID: link.calendar)
            }
            header.describe(name: calendar.name, color: calendar.color)
        }
        pairs.append(CalendarSync(run: run, remoteCalendar: calendar, name: header.name, link: link))

        guard !run.options.isDryRun else { return }
        if header != storedHeader {
            try state.save(header, asCalendar: link.calendar)
        }
        if link != stored {
            try state.remotes.save(link)
        }
    }

    private func freeName(for calendar: RemoteCalendar, in state: SyncState, ownID: Int? = nil) -> String {
        func isFree(_ name: String) -> Bool {
            let owner = state.calendar(named: name)
            return owner == nil || owner == ownID
        }

        let name = calendar.name.trimmed.isEmpty ? run.remote.name : calendar.name.trimmed
        return isFree(name) ? name : "\(name) (\(run.remote.name))".numbered(untilFree: isFree)
    }
}
