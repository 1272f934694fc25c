import CalICS
import CalStore
import CalSupport

/// Writing to a server that schedules, where a write can reach other people.
extension CalendarSync {
    /// Reports an item that has to wait, and says whether it is one.
    mutating func withholds(_ delivery: Delivery, uid: String, title: String) -> Bool {
        guard case .withheld(let people) = delivery else { return false }

        let message = "\(title.quoted) waits, since the server would notify \(people.listed())"
        fail(.refused, uid: uid, message, remedy: .notify)
        return true
    }

    mutating func noteRecipients(of delivery: Delivery) {
        if case .notifying(let people) = delivery {
            notified.formUnion(people)
        }
    }

    /// Within an account, a meeting is moved by the server. To store and delete it would cancel or decline it.
    mutating func moveMeetings() async throws {
        guard let server = run.account as? CalDAVAccount, server.scheduling != nil else { return }

        var moved: Set<Href> = []
        for uid in try waitingUIDs(where: { candidate, _ in candidate.isNew }) {
            let place = try run.store.readSyncState {
                try $0.formerPlace(ofMeeting: uid, in: link.calendar, of: run.remote)
            }
            guard let (source, record, etag) = place ?? nil else { continue }

            let origin = RemoteCalendar(href: server.href(source.href), name: "")
            let name = String(record.href.split(separator: "/").last ?? "")
            let target = server.href(ofNewItem: name, in: remoteCalendar)
            let result = try await server.move(
                server.href(record.href), etag: etag, from: origin, to: target, in: remoteCalendar)
            switch result {
            case .done(let href, _):
                try transaction { state in
                    try state.syncRecords(in: source.calendar).remove(uid: uid)
                    try state.syncRecords(in: link.calendar).save(
                        SyncRecord(uid: uid, href: href.spelling, text: record.text))
                }
                count(.pushed, for: uid)
                moved.insert(href)
            case .outdated:
                fail(
                    .refused, uid: uid, "the meeting has just changed on the other side, and was not moved; sync again")
            case .refused(let reason, _):
                fail(.refused, uid: uid, "the meeting was not moved: \(reason)")
            }
        }

        // SOGo gives the file a name of its own.
        if !moved.isEmpty {
            try await pull(refetching: moved)
        }
    }
}

/// Decides how the items of one calendar are written. It is asked in the transaction that reads their text.
struct DeliveryPlanner {
    let run: SyncRun
    let calendar: Int
    /// What `SyncState.ownEdits` gave, and up to which change.
    private var ownEdits: (upTo: Int, edits: [String: SyncState.OwnEdit])?

    init(_ run: SyncRun, calendar: Int) {
        self.run = run
        self.calendar = calendar
    }

    /// What waits to be sent of an item, and how. `there` is the item as the server has it, if that matters.
    mutating func plan(uid: String, record: SyncRecord?, current: SyncState.CurrentItem?, in state: SyncState) throws
        -> (change: LocalChange, delivery: Delivery, there: CalendarItem)
    {
        var change = LocalChange(current, since: record, reader: run.reader)
        let nothing = CalendarItem(uid: uid)
        guard let server = run.account.scheduling?.server else { return (change, .plain, nothing) }

        let here = current?.item ?? nothing
        let there = record?.text.flatMap { try? run.reader.item(in: $0) } ?? nothing
        var cause = Delivery.Cause.other
        if let current, current.id == run.options.announced?.id, there.isEmpty || there.isSilenced {
            (change, cause) = (.edited(current), .announcement)
        }
        guard change.outcome != nil, here.isMeeting || there.isMeeting else { return (change, .plain, there) }

        // In a dry run, a move has not been made yet.
        let isMove = try here.isEmpty && state.calendar(ofItem: uid, movedFrom: calendar) != nil
        if run.options.isDryRun, try isMove || state.formerPlace(ofMeeting: uid, in: calendar, of: run.remote) != nil {
            return (change, .plain, there)
        }

        // An edit in another calendar counts only if the server has the meeting, so that a move invites nobody.
        if cause == .other, !isMove, let edit = try lastOwnEdit(of: uid, in: state),
            edit.calendar == calendar || !there.isEmpty, edit.revision > record?.revision ?? 0
        {
            cause = .ownEdit
        }

        let delivery = try Delivery(
            from: there, to: here, for: cause, on: server, owner: state.owner, at: run.store.clock())
        if case .withheld(let people) = delivery, run.options.notifies || people.isEmpty {
            return (change, .notifying(people), there)
        }
        return (change, delivery, there)
    }

    private mutating func lastOwnEdit(of uid: String, in state: SyncState) throws -> SyncState.OwnEdit? {
        let last = try state.lastOwnChange
        if ownEdits?.upTo != last {
            ownEdits = (last, try state.ownEdits())
        }
        return ownEdits?.edits[uid]
    }
}

extension SyncState {
    /// Where in the same account a meeting is, which the owner has moved to `calendar`.
    fileprivate func formerPlace(ofMeeting uid: String, in calendar: Int, of remote: RemoteRecord) throws
        -> (source: CalendarLink, record: SyncRecord, etag: String)?
    {
        guard let (id, record) = try formerPlace(ofItem: uid, in: calendar), let etag = record.etag,
            let source = try remotes.link(ofCalendar: id), source.remote == remote.id,
            try shownItem(uid: uid, in: calendar)?.item.isMeeting == true
        else { return nil }
        return (source, record, etag)
    }
}
