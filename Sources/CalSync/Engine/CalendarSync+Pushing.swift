import CalICS
import CalStore
import CalSupport
import Foundation

extension CalendarSync {
    /// A conditional write, which is saved in its sync record before it is sent.
    private struct Write {
        /// With the text to send.
        let record: SyncRecord
        /// The item to upload, or `nil` for a deletion.
        let current: SyncState.CurrentItem?
        var delivery = Delivery.plain
        var title = ""
        /// For a deletion that is quiet only after this has been written.
        var silencedText: [UInt8]?

        var name: String { current?.item.title.quoted ?? "the deletion of \(record.uid.quoted)" }
    }

    /// How often a write is tried while other programs keep getting in between.
    private static let maxAttempts = 4
    /// How many new items are uploaded to a server at once. Browsers use as many connections.
    private static let connectionCount = 6

    /// An item that the owner has moved here is uploaded before it is deleted in its old place, so that it is never
    /// nowhere. A server that allows a `UID` only once in an account refuses this, and takes it after the deletion.
    /// So is a half that was split off, before the series that it comes from is shortened or deleted.
    mutating func pushMovedItems() async throws {
        guard !run.options.isDryRun, !link.isReadOnly else { return }
        try await moveMeetings()

        let uids = try waitingUIDs { candidate, state in
            guard candidate.isNew else { return false }
            return try UID(candidate.uid).isOfHalf
                || state.formerPlace(ofItem: candidate.uid, in: link.calendar) != nil
        }
        _ = try await send(uids)
    }

    mutating func pushDeletions() async throws {
        let uids = try waitingUIDs { candidate, state in
            try !candidate.isHere && (run.options.isDryRun || !awaitsUpload(ofMoved: candidate.uid, in: state))
        }
        try await push(uids)
    }

    mutating func pushEdits() async throws {
        var uids = try waitingUIDs { candidate, _ in candidate.isHere }
        if let uid = run.options.announced?.uid, !uids.contains(uid), !heldBack.contains(UID(uid)) {
            uids.append(uid)
        }
        try await push(uids)
        try await fetchMissingETags()
    }

    /// Whether the item has been moved to a synced calendar whose server has not had it yet.
    private func awaitsUpload(ofMoved uid: String, in state: SyncState) throws -> Bool {
        guard let target = try state.calendar(ofItem: uid, movedFrom: link.calendar),
            try state.remotes.link(ofCalendar: target) != nil
        else { return false }

        let record = try state.syncRecords(in: target).record(uid: uid)
        return record?.wasThere != true && record?.sent == nil
    }

    func waitingUIDs(where isWanted: (SyncRecordTable.Candidate, SyncState) throws -> Bool) throws -> [String] {
        guard !run.isMirror else { return [] }

        let candidates = try run.store.readSyncState { state in
            try state.syncRecords(in: link.calendar).candidates().filter { candidate in
                try !heldBack.contains(UID(candidate.uid)) && isWanted(candidate, state)
            }
        }
        return candidates?.map(\.uid) ?? []
    }

    private mutating func push(_ uids: [String]) async throws {
        guard !run.options.isDryRun, !link.isReadOnly else {
            try countWithoutSending(uids)
            return
        }

        var outdated = try await send(uids)
        for _ in 1..<Self.maxAttempts where !outdated.isEmpty {
            try await pull(refetching: Set(outdated.map { run.account.href($0.record.href) }))
            outdated = try await send(outdated.map(\.record.uid).filter { !heldBack.contains(UID($0)) })
        }

        for write in outdated {
            let cause =
                write.record.etag?.uppercased().hasPrefix("W/") == true
                ? "the server gives only weak ETags, with which nothing can be changed safely; tell its administrator"
                : "it keeps changing on the other side, or another calendar there has its UID; sync again, or delete that copy"
            fail(.refused, uid: write.record.uid, "\(write.name) was not taken: \(cause)")
        }
    }

    private mutating func countWithoutSending(_ uids: [String]) throws {
        var planner = DeliveryPlanner(run, calendar: link.calendar)
        for uid in uids {
            let plan = try run.store.readSyncState { state in
                let record = try state.syncRecords(in: link.calendar).record(uid: uid)
                return try planner.plan(
                    uid: uid, record: record, current: state.item(uid: uid, in: link.calendar), in: state)
            }
            guard let (change, delivery, there) = plan, let outcome = change.outcome else { continue }

            if link.isReadOnly {
                fail(.refused, uid: uid, "the calendar has become read-only, so a change waits", remedy: .undoChange)
            } else if !withholds(delivery, uid: uid, title: change.title ?? there.title) {
                noteRecipients(of: delivery)
                count(outcome, for: uid)
            }
        }
    }

    /// Returns the writes that failed because another program wrote first.
    private mutating func send(_ uids: [String]) async throws -> [Write] {
        // Answers are saved after each batch. Large uploads get larger batches, to spare two commits for each item.
        let rounds = (uids.count / 10).ceilDivided(by: Self.connectionCount).clamped(to: 1...8)
        let batchSize = uids.count < 2 * Self.connectionCount ? 1 : rounds * Self.connectionCount
        let writer = ItemFileWriter(zones: run.store.zones)
        var planner = DeliveryPlanner(run, calendar: link.calendar)
        var outdated: [Write] = []
        var done = 0

        for batch in uids.batches(of: batchSize) {
            run.progress(.uploading(calendar: name, done: done, total: uids.count))
            var writes: [Write] = []
            try transaction { state in
                writes = try batch.compactMap { try prepareWrite(uid: $0, by: &planner, in: state, writer: writer) }
            }

            writes.removeAll { withholds($0.delivery, uid: $0.record.uid, title: $0.title) }
            outdated += try await perform(writes)
            done += batch.count
        }
        return outdated
    }

    /// Gives `nil` for an item that turns out to be unchanged since the last sync.
    private func prepareWrite(
        uid: String, by planner: inout DeliveryPlanner, in state: SyncState, writer: ItemFileWriter
    )
        throws -> Write?
    {
        let table = state.syncRecords(in: link.calendar)
        let stored = try table.record(uid: uid)
        let current = try state.item(uid: uid, in: link.calendar)
        let (change, delivery, there) = try planner.plan(uid: uid, record: stored, current: current, in: state)

        var write: Write
        switch change {
        case .unchanged:
            try markUnchanged(stored, at: current?.revision, in: table)
            return nil
        case .deleted(var record):
            try state.requireDeleted(record)
            record.sent = []
            write = Write(record: record, current: nil)
            if delivery == .silencedFirst, let text = record.text {
                write.silencedText = try writer.file(of: there.silenced(true), replacing: text)
            }
        case .edited(let current):
            var record = stored ?? SyncRecord(uid: uid, href: hrefOfNewItem().spelling)
            let item = try delivery.prepare(current.item, replacing: there, owner: state.owner, at: run.store.clock())
            record.sent = writer.file(of: item, replacing: record.text)
            write = Write(record: record, current: current)
        }

        (write.delivery, write.title) = (delivery, change.title ?? there.title)
        if case .withheld = delivery { return write }

        try table.save(write.record)
        return write
    }

    private func markUnchanged(_ record: SyncRecord?, at revision: Int?, in table: SyncRecordTable) throws {
        guard var record else { return }
        guard record.wasThere else { return try table.remove(uid: record.uid) }

        record.revision = revision
        record.sent = nil
        try table.save(record)
    }

    /// A name that says nothing of the `UID` suits every server, and is never another program's.
    private func hrefOfNewItem() -> Href {
        run.account.href(ofNewItem: UUID().uuidString.lowercased() + ".ics", in: remoteCalendar)
    }

    private mutating func perform(_ writes: [Write]) async throws -> [Write] {
        var answers: [(write: Write, result: WriteResult)] = []
        do {
            // New items come first, and do not depend on each other. A half must be there before its series is cut.
            let new = writes.prefix { $0.current != nil && !$0.record.wasThere && !UID($0.record.uid).isOfHalf }
            var rest = writes[...]
            if new.count > 1, takesUploadsAtOnce, run.account is CalDAVAccount {
                rest = try await upload(Array(new), answers: &answers) + writes.dropFirst(new.count)
            }
            for write in rest {
                try Task.checkCancellation()
                answers.append((write, try await request(write)))
            }
        } catch {
            _ = try save(answers)
            throw error
        }
        return try save(answers)
    }

    /// Uploads on several connections, and returns what is left to send alone.
    ///
    /// A server that locks a calendar may refuse writes that come at once. After a refusal, all go one by one.
    private mutating func upload(_ writes: [Write], answers: inout [(write: Write, result: WriteResult)]) async throws
        -> [Write]
    {
        var waiting = writes[...]
        var refused: [Write] = []
        var failure: (any Error)?
        await withTaskGroup(of: (Write, Result<WriteResult, any Error>).self) { [sync = self] group in
            func startNext() {
                guard failure == nil, refused.isEmpty, let write = waiting.popFirst() else { return }
                group.addTask {
                    do {
                        return (write, .success(try await sync.request(write)))
                    } catch {
                        return (write, .failure(error))
                    }
                }
            }

            for _ in 0..<Self.connectionCount {
                startNext()
            }
            while let (write, outcome) = await group.next() {
                switch outcome {
                case .success(.refused): refused.append(write)
                case .success(let result): answers.append((write, result))
                case .failure(let error): failure = failure ?? error
                }
                startNext()
            }
        }

        if let failure {
            throw failure
        }
        takesUploadsAtOnce = refused.isEmpty
        return refused + waiting
    }

    private func request(_ write: Write) async throws -> WriteResult {
        let record = write.record
        let href = run.account.href(record.href)

        switch (record.etag, write.current) {
        case (let etag?, nil):
            if let server = run.account as? CalDAVAccount, [.silenced, .silencedFirst].contains(write.delivery) {
                return try await server.deleteQuietly(href, etag: etag, in: remoteCalendar, after: write.silencedText)
            }
            return try await run.account.delete(href, etag: etag, in: remoteCalendar)
        case (nil, _) where record.wasThere:
            return .refused("the server gives it no ETag, so it cannot be changed safely", mayHaveHappened: false)
        default:
            return try await run.account.upload(record.sent ?? [], to: href, replacing: record.etag, in: remoteCalendar)
        }
    }

    /// Returns the writes that were outdated. Their text stays in the record, since the version on the other side may
    /// be an earlier attempt of the same write.
    private mutating func save(_ answers: [(write: Write, result: WriteResult)]) throws -> [Write] {
        guard !answers.isEmpty else { return [] }
        try run.transaction { state in
            for answer in answers {
                try save(answer.result, of: answer.write, in: state)
            }
        }

        var outdated: [Write] = []
        for (write, result) in answers {
            switch result {
            case .done:
                noteRecipients(of: write.delivery)
                count(write.current == nil ? .removedThere : .pushed, for: write.record.uid)
            case .outdated:
                outdated.append(write)
            case .refused(let reason, _):
                fail(.refused, uid: write.record.uid, "\(write.name) was not taken: \(reason)")
            }
        }
        return outdated
    }

    private func save(_ result: WriteResult, of write: Write, in state: SyncState) throws {
        let table = state.syncRecords(in: link.calendar)
        let conflicts = state.conflicts(in: link.calendar)
        var record = write.record

        switch (result, write.current) {
        case (.done, nil):
            try table.remove(uid: record.uid)
            try conflicts.remove(uid: record.uid)
        case (.done(let href, let etag), let current?):
            try table.save(
                SyncRecord(
                    uid: record.uid, href: href.spelling, etag: etag, revision: current.revision,
                    text: record.sent))
            let open = OpenConflicts(conflicts, store: run.store)
            if !record.wasThere {
                try open.takeOver(forHalf: record.uid, in: state)
            }
            try open.dropIfSettled(by: current.item)
        case (.refused(_, mayHaveHappened: false), _):
            record.sent = nil
            try table.save(record)
        case (.refused, _), (.outdated, _):
            break
        }
    }
}

/// How an item here differs from its last synced text. There is no queue: whatever differs waits to be sent.
enum LocalChange {
    /// It says the same as that text, perhaps again after an undo.
    case unchanged
    case edited(SyncState.CurrentItem)
    case deleted(SyncRecord)

    init(_ current: SyncState.CurrentItem?, since record: SyncRecord?, reader: ItemFileReader) {
        guard let current, !current.item.isEmpty else {
            if let record, record.wasThere {
                self = .deleted(record)
            } else {
                self = .unchanged
            }
            return
        }

        let isUnchanged =
            current.revision == record?.revision
            || record?.text.flatMap { try? reader.item(in: $0) }?.saysSame(as: current.item) == true
        self = isUnchanged ? .unchanged : .edited(current)
    }

    var title: String? {
        if case .edited(let current) = self { current.item.title } else { nil }
    }

    /// What sending it would count as.
    var outcome: Outcome? {
        switch self {
        case .unchanged: nil
        case .edited: .pushed
        case .deleted: .removedThere
        }
    }
}

extension SyncState {
    /// How many items of a calendar wait to be sent, or for the answer to that.
    func pendingCount(in calendar: Int, reader: ItemFileReader) throws -> Int {
        let table = syncRecords(in: calendar)
        return try table.candidates().count { candidate in
            guard let record = try table.record(uid: candidate.uid), record.sent == nil else { return true }
            let current = try shownItem(uid: candidate.uid, in: calendar)
            return LocalChange(current, since: record, reader: reader).outcome != nil
        }
    }
}
