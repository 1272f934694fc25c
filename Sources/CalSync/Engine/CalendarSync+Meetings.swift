import CalICS
import CalStore
import CalSupport

/// Writing to a server that schedules, where a write can reach other people.
extension CalendarSync {
    /// How each item is to be written. One that has to wait is reported, and left out.
    mutating func deliveries(of uids: [String]) throws -> [UID: Delivery] {
        var deliveries: [UID: Delivery] = [:]
        for uid in uids {
            let (delivery, title) = try delivery(of: uid)
            guard case .withheld(let people) = delivery else {
                deliveries[UID(uid)] = delivery
                continue
            }

            if run.options.notifies || people.isEmpty {
                deliveries[UID(uid)] = .notifying(people)
            } else {
                let message = "\(title.quoted) waits, since the server would notify \(people.listed())"
                fail(.refused, uid: uid, message, remedy: .notify)
            }
        }
        return deliveries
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
            guard let (source, record, etag) = try formerPlace(ofMeeting: uid) else { continue }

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

    private func formerPlace(ofMeeting uid: String) throws -> (CalendarLink, SyncRecord, etag: String)? {
        let place: (CalendarLink, SyncRecord, String)?? = try run.store.readSyncState { state in
            guard
                try state.shownItem(uid: uid, in: link.calendar)?.item.events.contains(where: { $0.organizer != nil })
                    == true
            else { return nil }

            for source in try state.remotes.links(of: run.remote.id)
            where try state.calendar(ofItem: uid, movedFrom: source.calendar) == link.calendar {
                if let record = try state.syncRecords(in: source.calendar).record(uid: uid), let etag = record.etag {
                    return (source, record, etag)
                }
            }
            return nil
        }
        return place ?? nil
    }

    private mutating func delivery(of uid: String) throws -> (Delivery, title: String) {
        guard let server = run.account.scheduling?.server else { return (.plain, uid) }
        if ownEdits == nil {
            ownEdits = try run.store.readSyncState { try $0.ownEdits() }
        }

        let found = try run.store.readSyncState { state -> (Delivery, String) in
            let record = try state.syncRecords(in: link.calendar).record(uid: uid)
            let current = try state.item(uid: uid, in: link.calendar)
            let here = current?.item ?? CalendarItem(uid: uid)
            let there = record?.text.flatMap { try? run.reader.item(in: $0) } ?? CalendarItem(uid: uid)
            guard LocalChange(current, since: record, reader: run.reader).outcome != nil else { return (.plain, uid) }

            // In a dry run, a move has not been made yet.
            let isMove = try here.isEmpty && state.calendar(ofItem: uid, movedFrom: link.calendar) != nil
            if run.options.isDryRun, try isMove || formerPlace(ofMeeting: uid) != nil {
                return (.plain, uid)
            }

            // An edit in another calendar counts only if the server has the meeting, so that a move invites nobody.
            let edit = ownEdits?[uid].flatMap { $0.calendar == link.calendar || !there.isEmpty ? $0.revision : nil }
            let isOwnEdit = !isMove && edit ?? 0 > record?.revision ?? 0
            let delivery = try Delivery(
                from: there, to: here, isOwnEdit: isOwnEdit, on: server, owner: state.owner, at: run.store.clock())
            return (delivery, here.isEmpty ? there.title : here.title)
        }
        return found ?? (.plain, uid)
    }
}
