import CalICS
import CalStore
import CalSupport

extension Synchronizer {
    /// Makes a calendar on a remote, and syncs it. A local calendar of that name is uploaded to it.
    ///
    /// If the remote has a calendar of that name which is not here, as after its removal, that one is taken.
    @discardableResult
    public func createCalendar(named name: String, on remote: String) async throws -> SyncReport {
        let name = try store.validName(name)
        _ = try store.remoteRecord(named: remote)

        return try await inTurn {
            let record = try store.remoteRecord(named: remote)
            do {
                let run = run(with: record, account: try await account(of: record, options: SyncOptions()))
                let calendar = try await findOrCreateCalendar(named: name, in: run)
                let link = try store.changeSyncState {
                    try Self.link(calendar, toCalendarNamed: name, of: run, in: &$0)
                }

                var result = try await run.sync([CalendarSync(run: run, there: calendar, name: name, link: link)])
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
        let unlinked = try await run.calendarsThere().filter { local?.linked.contains($0.href) != true }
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

        let link = CalendarLink(
            calendar: id, remote: run.remote.id, href: calendar.href.spelling, isReadOnly: calendar.isReadOnly)
        try state.remotes.save(link)
        return link
    }
}
