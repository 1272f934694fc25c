import CalEvents
import CalICS
import CalSupport

/// A store as sync sees it, for the length of one transaction. Calendars go by their IDs, which no rename changes.
package struct SyncState {
    /// An item as it is now.
    package struct CurrentItem {
        package let id: String
        package let revision: Int
        package let item: CalendarItem
    }

    var transaction: Transaction

    package var remotes: RemoteTable { transaction.tables.remotes }

    /// The names of the calendars, by their IDs.
    package var calendarNames: [Int: String] { transaction.snapshot.calendarNames }

    package func syncRecords(in calendar: Int) -> SyncRecordTable {
        SyncRecordTable(connection: transaction.connection, calendar: calendar)
    }

    package func conflicts(in calendar: Int) -> ConflictTable {
        ConflictTable(connection: transaction.connection, calendar: calendar)
    }

    package func calendar(named name: String) -> Int? {
        transaction.snapshot.calendarIDs[name]
    }

    /// `nil` for a calendar that has been removed.
    package func header(ofCalendar calendar: Int) throws -> CalendarHeader? {
        try transaction.snapshot.currentRevision(ofCalendar: calendar)?.header
    }

    package mutating func addCalendar(_ header: CalendarHeader) throws -> Int {
        let calendar = try transaction.newCalendarID()
        try transaction.save(header, asCalendar: calendar)
        return calendar
    }

    package mutating func save(_ header: CalendarHeader, asCalendar calendar: Int) throws {
        try transaction.save(header, asCalendar: calendar)
    }

    package mutating func removeIfEmpty(calendar: Int) throws {
        guard let name = calendarNames[calendar] else { return }
        try transaction.removeIfEmpty(calendar: name)
    }

    package func item(uid: String, in calendar: Int) throws -> CurrentItem? {
        guard let current = try transaction.currentItem(uid: uid, calendar: calendar) else { return nil }
        let held = try transaction.snapshot.wholeItem(inRevision: current.revision)
        return CurrentItem(id: held.id, revision: current.revision, item: held.item)
    }

    /// The calendars that have an item with this `UID`.
    package func calendars(holding uid: String) throws -> [Int] {
        try transaction.connection.integers("SELECT calendar FROM item WHERE uid = ?", .text(uid))
    }

    package func holdsItem(uid: String, in calendar: Int) throws -> Bool {
        try transaction.currentItem(uid: uid, calendar: calendar) != nil
    }

    /// The item without the versions that it was worked out from, which take parsing. It is for comparing only.
    package func shownItem(uid: String, in calendar: Int) throws -> CurrentItem? {
        guard let current = try transaction.currentItem(uid: uid, calendar: calendar) else { return nil }
        let item = try transaction.snapshot.shownItem(of: transaction.tables.revisions.revision(current.revision))
        return CurrentItem(id: current.shortID, revision: current.revision, item: item)
    }

    /// Adds, replaces or, with an empty one, removes an item. Returns its new revision.
    @discardableResult
    package mutating func save(_ item: CalendarItem, in calendar: Int) throws -> Int? {
        let name = try transaction.snapshot.calendarName(calendar)
        guard !item.isEmpty else {
            try transaction.remove(uid: item.uid, from: name)
            return nil
        }

        _ = try transaction.put(PreparedItem(item), in: name, fingerprint: nil, isNew: false)
        return transaction.latestRevision
    }

    /// The calendar that the owner has moved an item to, since it was last synced in `calendar`.
    package func calendar(ofItem uid: String, movedFrom calendar: Int) throws -> Int? {
        let query = """
            SELECT item.calendar FROM agreement JOIN item USING (uid, short_id)
            WHERE agreement.calendar = ?1 AND uid = ?2 AND item.calendar != ?1
            """
        return try transaction.connection.integers(query, .integer(calendar), .text(uid)).first
    }

    /// Where an item that the owner has moved to `calendar` was last synced, and its record there.
    package func formerPlace(ofItem uid: String, in calendar: Int) throws -> (calendar: Int, record: SyncRecord)? {
        let query = """
            SELECT link.calendar FROM item CROSS JOIN link CROSS JOIN agreement
            WHERE item.calendar = ?1 AND item.uid = ?2 AND link.calendar != ?1
                AND (agreement.calendar, agreement.uid, agreement.short_id) = (link.calendar, ?2, item.short_id)
            """
        let calendars = try transaction.connection.integers(query, .integer(calendar), .text(uid))
        return try calendars.compactMap { id in try syncRecords(in: id).record(uid: uid).map { (id, $0) } }.first(
            where: \.1.wasThere)
    }

    /// A writable calendar into which a sync has brought an item with this `UID`, after `revision`.
    package func calendar(ofArrival uid: String, after revision: Int) throws -> Int? {
        let query = """
            SELECT calendar FROM item JOIN agreement USING (calendar, uid, revision) JOIN link USING (calendar)
            WHERE uid = ? AND revision > ? AND NOT is_read_only
            """
        return try transaction.connection.integers(query, .text(uid), .integer(revision)).first
    }

    /// The other series that were split off the same series as the one with `uid`.
    package func laterHalves(of uid: String) throws -> [HeldItem] {
        try transaction.laterHalves(of: uid)
    }

    /// The synced series that the one with `uid` may have been split off, the nearest first.
    package func earlierHalves(of uid: String) throws -> [(calendar: Int, uid: String)] {
        let name = SplitUID(uid)
        guard name.start != nil else { return [] }

        let query = """
            SELECT calendar, uid FROM link CROSS JOIN agreement USING (calendar)
            WHERE uid >= ?1 AND uid < ?3 AND (uid = ?1 OR uid > ?2) ORDER BY uid DESC
            """
        return try transaction.connection.rows(query, .text(name.root), .text(name.prefix), .text(uid)) { row in
            (row.integer(0), row.text(1))
        }
    }

    /// Another synced calendar in which the owner has split off a half with this `UID`, and has not sent it yet.
    package func calendar(ofUnsentHalf uid: String, besides calendar: Int) throws -> Int? {
        guard SplitUID(uid).start != nil else { return nil }
        return try calendars(withUnsent: uid, besides: calendar).first { try remotes.link(ofCalendar: $0) != nil }
    }

    /// The other calendars that have an item with this `UID` which no server has had.
    func calendars(withUnsent uid: String, besides calendar: Int) throws -> [Int] {
        let query = """
            SELECT calendar FROM item LEFT JOIN agreement USING (calendar, uid)
            WHERE uid = ? AND calendar != ? AND etag IS NULL AND text IS NULL
            """
        let calendars = try transaction.connection.integers(query, .text(uid), .integer(calendar))
        return try calendars.filter { try formerPlace(ofItem: uid, in: $0) == nil }
    }

    /// Whether another calendar has an item with this `UID` on its remote.
    package func isSynced(uid: String, besides calendar: Int) throws -> Bool {
        let query =
            "SELECT 1 FROM item JOIN agreement USING (calendar, uid) WHERE uid = ? AND calendar != ? AND etag NOT NULL"
        return try transaction.connection.integer(query, .text(uid), .integer(calendar)) != 0
    }

    /// Whether the item has been changed, made, moved or deleted here since it was last synced.
    package func hasUnsentChange(uid: String, in calendar: Int) throws -> Bool {
        let current = try transaction.currentItem(uid: uid, calendar: calendar)
        guard let record = try syncRecords(in: calendar).record(uid: uid) else {
            return try current != nil || self.calendar(ofUnsentHalf: uid, besides: calendar) != nil
        }
        return current == nil || current?.revision != record.revision
    }

    /// An item that a damaged index hides must not be taken for one that its owner deleted.
    package func requireDeleted(_ record: SyncRecord) throws {
        let query = "SELECT 1 FROM revision WHERE id = ? AND retired_by IS NULL"
        guard try transaction.connection.integer(query, .integer(record.revision)) != 0 else { return }
        throw StoreError.damaged(transaction.connection.path, "an index has lost events")
    }

    /// The calendars that are on no remote, and how many items each has.
    package func localCalendars() throws -> [(id: Int, name: String, itemCount: Int)] {
        try calendarNames.sorted { $0.key < $1.key }.filter { try remotes.link(ofCalendar: $0.key) == nil }.map {
            id, name in
            (id, name, try transaction.connection.integer("SELECT count(*) FROM item WHERE calendar = ?", .integer(id)))
        }
    }

    /// The versions of an item that the history still has, from the current one back to the last that a sync or an
    /// import made. The origin is `nil` where it is no longer known.
    package func versions(of current: CurrentItem, in calendar: Int) throws -> [(
        item: CalendarItem, origin: ChangeOrigin?
    )] {
        func origin(of revision: Int) throws -> ChangeOrigin? {
            let query = "SELECT origin FROM change WHERE first_revision <= ?1 AND next_revision > ?1"
            return try transaction.connection.integers(query, .integer(revision)).first.flatMap(ChangeOrigin.init)
        }

        var versions = [(item: current.item, origin: try origin(of: current.revision))]
        var isReceived: Bool { [.remote, .import].contains(versions.last?.origin) }
        guard !isReceived else { return versions }

        let query = "SELECT id FROM revision WHERE retired_by IS NOT NULL AND calendar = ? AND uid = ?"
        let earlier = try transaction.connection.integers(query, .integer(calendar), .text(current.item.uid))
        for revision in earlier.sorted(by: >) where !isReceived {
            versions.append(try (transaction.snapshot.wholeItem(inRevision: revision).item, origin(of: revision)))
        }
        return versions
    }

    /// What `undo` will call the change.
    package mutating func setLabel(_ label: String) {
        transaction.label = label
    }
}

extension EventStore {
    /// Looks at the store without waiting for writers. Gives `nil` if there is no store.
    package func readSyncState<Result>(_ body: (SyncState) throws -> Result) throws -> Result? {
        try dryRun(.remote) { try body(SyncState(transaction: $0)) }
    }

    /// Makes one change. It joins the history only if it touches an item or a calendar.
    package func changeSyncState<Result>(as origin: ChangeOrigin = .remote, _ body: (inout SyncState) throws -> Result)
        throws -> Result
    {
        try change(origin, label: "a sync") { transaction in
            var state = SyncState(transaction: transaction)
            defer { transaction = state.transaction }
            return try body(&state)
        }
    }

    /// Where the tokens of OAuth logins are kept.
    package var tokenFolder: String { FileSystem.canonical(file.path) + "-tokens" }

    /// The file that syncs of this store lock, to take turns.
    package var syncLockPath: String { FileSystem.canonical(file.path) + "-sync" }
}
