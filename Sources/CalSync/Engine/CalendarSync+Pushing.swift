import CalICS
import CalStore
import CalSupport
import Foundation

extension CalendarSync {
    /// A conditional write, noted in the store before it is sent.
    private struct Write {
        /// As it was noted, with the text to send.
        let agreement: SyncRecord
        /// The item to upload, or `nil` for a deletion.
        let current: SyncState.CurrentItem?

        var name: String { current?.item.title.quoted ?? "the deletion of \(agreement.uid.quoted)" }
    }

    /// How often a write is tried while other programs keep getting in between.
    private static let mostAttempts: Int = 4

    mutating func pushDeletions() async throws {
        try await push(waitingUIDs { !$0.isHere })
    }

    mutating func pushEdits() async throws {
        try await push(waitingUIDs(where: \.isHere))
        try await learnMissingETags()
    }

    private func waitingUIDs(where isWanted: (SyncRecordTable.Candidate) -> Bool) throws -> [String] {
        guard !run.isMirror else { return [] }
        let candidates = try run.store.readSyncState { try $0.agreements(in: link.calendar).candidates() } ?? []
        return candidates.filter { isWanted($0) && !heldBack.contains(UID($0.uid)) }.map(\.uid)
    }

    private mutating func push(_ uids: [String]) async throws {
        guard !run.options.isDryRun, !link.isReadOnly else {
            try countWithoutSending(uids)
            return
        }

        var outdated = try await send(uids)
        for _ in 1..<Self.mostAttempts where !outdated.isEmpty {
            try await pullAgain(doubting: Set(outdated.map { run.account.href($0.agreement.href) }))
            outdated = try await send(outdated.map(\.agreement.uid).filter { !heldBack.contains(UID($0)) })
        }

        for write in outdated {
            fail(
                .refused, uid: write.agreement.uid,
                "\(write.name) was not taken: it keeps changing on the other side, or another calendar there has its "
                    + "UID; sync again, or delete that copy")
        }
    }

    private mutating func countWithoutSending(_ uids: [String]) throws {
        for uid in uids {
            let change = try run.store.readSyncState {
                try $0.localChange(uid: uid, in: link.calendar, reader: run.reader)
            }
            guard let outcome = change?.outcome else { continue }

            if link.isReadOnly {
                let remedy = "`undo` it, or ask for the right to write"
                fail(.refused, uid: uid, "the calendar has become read-only, so a change waits; \(remedy)")
            } else {
                tally.note(outcome, for: uid)
            }
        }
    }

    /// Returns the writes that another program has got ahead of.
    private mutating func send(_ uids: [String]) async throws -> [Write] {
        // An answer is best noted at once, but a first upload of thousands must not wait for the disk twice for each.
        let batchSize = (uids.count / 20).clamped(to: 1...50)
        let writer = ItemFileWriter(zones: run.store.zones)
        var outdated: [Write] = []
        var done = 0

        for batch in uids.batches(of: batchSize) {
            run.progress(.uploading(calendar: name, done: done, total: uids.count))
            var writes: [Write] = []
            try transaction { state in
                writes = try batch.compactMap { try prepareWrite(uid: $0, in: state, writer: writer) }
            }

            outdated += try await carryOut(writes)
            done += batch.count
        }
        return outdated
    }

    /// Gives `nil` for an item that turns out to be as it was agreed.
    private func prepareWrite(uid: String, in state: SyncState, writer: ItemFileWriter) throws -> Write? {
        let table = state.agreements(in: link.calendar)
        let stored = try table.agreement(uid: uid)
        let current = try state.item(uid: uid, in: link.calendar)

        let write: Write
        switch LocalChange(current, since: stored, reader: run.reader) {
        case .unchanged:
            try settle(stored, at: current?.revision, in: table)
            return nil
        case .deleted(var agreement):
            try state.requireDeleted(agreement)
            agreement.sent = []
            write = Write(agreement: agreement, current: nil)
        case .edited(let current):
            var agreement = stored ?? SyncRecord(uid: uid, href: hrefOfNewItem().spelling)
            agreement.sent = writer.file(of: current.item, replacing: agreement.text)
            write = Write(agreement: agreement, current: current)
        }

        try table.save(write.agreement)
        return write
    }

    private func settle(_ agreement: SyncRecord?, at revision: Int?, in table: SyncRecordTable) throws {
        guard var agreement else { return }
        guard agreement.wasThere else { return try table.remove(uid: agreement.uid) }

        agreement.revision = revision
        agreement.sent = nil
        try table.save(agreement)
    }

    /// A name that says nothing of the `UID` suits every server, and is never another program's.
    private func hrefOfNewItem() -> Href {
        run.account.href(ofNewItem: UUID().uuidString.lowercased() + ".ics", in: there)
    }

    private mutating func carryOut(_ writes: [Write]) async throws -> [Write] {
        var answers: [(write: Write, result: WriteResult)] = []
        do {
            for write in writes {
                try Task.checkCancellation()
                answers.append((write, try await request(write)))
            }
        } catch {
            _ = try record(answers)
            throw error
        }
        return try record(answers)
    }

    private func request(_ write: Write) async throws -> WriteResult {
        let agreement = write.agreement
        let href = run.account.href(agreement.href)

        switch (agreement.etag, write.current) {
        case (let etag?, nil):
            return try await run.account.delete(href, etag: etag, in: there)
        case (nil, _) where agreement.wasThere:
            return .refused("the server gives it no ETag, so it cannot be changed safely", mayHaveHappened: false)
        default:
            return try await run.account.upload(agreement.sent ?? [], to: href, replacing: agreement.etag, in: there)
        }
    }

    /// Returns the writes that were outdated. Their text stays noted: an earlier try of it may be what got ahead.
    private mutating func record(_ answers: [(write: Write, result: WriteResult)]) throws -> [Write] {
        guard !answers.isEmpty else { return [] }
        try run.transaction { state in
            for answer in answers {
                try record(answer.result, of: answer.write, in: state)
            }
        }

        var outdated: [Write] = []
        for (write, result) in answers {
            switch result {
            case .done:
                tally.note(write.current == nil ? .removedThere : .pushed, for: write.agreement.uid)
            case .outdated:
                outdated.append(write)
            case .refused(let reason, _):
                fail(.refused, uid: write.agreement.uid, "\(write.name) was not taken: \(reason)")
            }
        }
        return outdated
    }

    private func record(_ result: WriteResult, of write: Write, in state: SyncState) throws {
        let table = state.agreements(in: link.calendar)
        let conflicts = state.conflicts(in: link.calendar)
        var agreement = write.agreement

        switch (result, write.current) {
        case (.done, nil):
            try table.remove(uid: agreement.uid)
            try conflicts.remove(uid: agreement.uid)
        case (.done(let href, let etag), let current?):
            try table.save(
                SyncRecord(
                    uid: agreement.uid, href: href.spelling, etag: etag, revision: current.revision,
                    text: agreement.sent))
            try OpenConflicts(conflicts, store: run.store).dropIfSettled(by: current.item)
        case (.refused(_, mayHaveHappened: false), _):
            agreement.sent = nil
            try table.save(agreement)
        case (.refused, _), (.outdated, _):
            break
        }
    }
}
