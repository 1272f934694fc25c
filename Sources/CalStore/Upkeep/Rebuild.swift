import CalDates
import CalICS
import CalSupport

/// Makes a store anew from its text. It is the one way to migrate a store, to read its items again, and to repair it.
///
/// The new store is built in a private temporary database. That then takes the place of the old one in a single
/// transaction, or is only read, if the old one cannot be written.
struct Rebuild {
    let zones: ZoneDatabase

    /// Replaces a store's contents, unless `isNeeded` finds that another program has done so meanwhile.
    ///
    /// - Parameter keepingDamage: Whether to keep damaged text instead of failing. The user must then see the result.
    /// - Returns: What was damaged and could not be made again.
    @discardableResult
    func replaceContents(of store: Connection, keepingDamage: Bool, if isNeeded: (Schema.Status) -> Bool) throws
        -> [String]
    {
        let copy = try emptyCopy(of: store)
        let replacement = try DatabaseCopy(from: copy, to: store)
        try replacement.lockDestination()

        // The store's own connection is busy with the copying.
        let source = try Connection(path: store.path, patience: store.patience)
        let losses = try source.transaction(writing: false) { () -> [String]? in
            guard isNeeded(try Schema.status(of: source)) else { return nil }
            return try fill(copy, from: source, keepingDamage: keepingDamage)
        }
        guard let losses else { return [] }

        // An upgrade changes nothing that its caller can see, so what follows it can still be cancelled.
        if keepingDamage {
            try Cancellation.commit()
        }
        try store.commit(by: replacement.complete)
        return losses
    }

    /// An up-to-date copy of a store that is left as it is.
    func privateCopy(of store: Connection) throws -> Connection {
        let copy = try emptyCopy(of: store)
        _ = try store.transaction(writing: false) { try fill(copy, from: store, keepingDamage: false) }
        return copy
    }

    private func emptyCopy(of store: Connection) throws -> Connection {
        let copy = try Connection(temporaryFor: store.path)
        // A store with a write-ahead log cannot change the size of its pages.
        try copy.prepareEmptyFile(pageSize: store.integer("PRAGMA page_size"))
        try copy.execute("PRAGMA journal_mode = OFF")
        try Schema.createTables(copy)
        return copy
    }

    private func fill(_ copy: Connection, from store: Connection, keepingDamage: Bool) throws -> [String] {
        let source = Tables(store, zones: zones)
        let target = Tables(copy, zones: zones)
        let reader = ItemReader(zones: zones)

        return try copy.transaction(writing: true) {
            var losses: [String] = []
            if try Schema.status(of: store) == .oldFormat {
                var migration = try Format1Migration(from: source, to: target, reader: reader)
                losses = try migration.run()
            } else {
                var salvage = Salvage(from: source, to: target, reader: reader)
                losses = try salvage.run()
            }
            guard losses.isEmpty || keepingDamage else {
                throw StoreError.damaged(store.path, "some of its text has changed")
            }

            try deriveCalendars(in: target)
            try deriveItems(in: target, reader: reader)
            try SyncRecordTable.noteMissingIDs(in: copy)
            if !losses.isEmpty {
                try forgetSyncRecordsOfLostItems(in: copy)
            }
            return losses
        }
    }

    /// An item that damage took must not be deleted on its server. The next sync brings it back instead.
    private func forgetSyncRecordsOfLostItems(in store: Connection) throws {
        try store.run("DELETE FROM agreement WHERE (calendar, uid) NOT IN (SELECT calendar, uid FROM item)")
        try store.run("UPDATE link SET token = NULL")
    }

    private func deriveCalendars(in tables: Tables) throws {
        for revision in try tables.calendarRevisions.all() where revision.retiredBy == nil {
            try tables.derived.save(revision)
        }
        try tables.connection.run(
            "UPDATE state SET last_calendar = max(last_calendar, (SELECT ifnull(max(calendar), 0) FROM calendar_revision))"
        )
    }

    /// Reads a few hundred items at a time, on every core.
    private func deriveItems(in tables: Tables, reader: ItemReader) throws {
        let maxItemsPerRound = 512
        let maxBytesPerRound = 16 << 20
        var round: [ItemRevision] = []
        var byteCount = 0

        for id in try tables.connection.integers("SELECT id FROM revision WHERE retired_by IS NULL ORDER BY id") {
            let revision = try tables.revisions.revision(id)
            round.append(revision)
            byteCount += revision.text.text.count

            if round.count == maxItemsPerRound || byteCount > maxBytesPerRound {
                try derive(round, in: tables, reader: reader)
                round = []
                byteCount = 0
            }
        }
        try derive(round, in: tables, reader: reader)
    }

    private func derive(_ revisions: [ItemRevision], in tables: Tables, reader: ItemReader) throws {
        let texts = try revisions.map { ItemText(shown: try $0.text.decoded(zones: tables.zones).shown) }
        let derivations = revisions.indices.concurrentMap { index in
            let item = reader.item(uid: revisions[index].identity.uid, from: texts[index])
            return Derivation(item, text: revisions[index].text)
        }

        var eventCounts: [Int: Int] = [:]
        for (revision, derivation) in zip(revisions, derivations) {
            guard try tables.derived.insert(derivation, of: revision.identity, revision: revision.id) else {
                throw StoreError.damaged(tables.connection.path, "two events have one ID")
            }
            eventCounts[revision.identity.calendar, default: 0] += derivation.eventCount
        }
        try tables.derived.finishChanges(addingToEventCounts: eventCounts)
    }
}
