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

    var change: Transaction

    package var remotes: RemoteTable { RemoteTable(connection: change.connection) }

    /// The names of the calendars, by their IDs.
    package var calendarNames: [Int: String] { change.snapshot.calendarNames }

    package func agreements(in calendar: Int) -> SyncRecordTable {
        SyncRecordTable(connection: change.connection, calendar: calendar)
    }

    package func conflicts(in calendar: Int) -> ConflictTable {
        ConflictTable(connection: change.connection, calendar: calendar)
    }

    package func calendar(named name: String) -> Int? {
        change.snapshot.calendarIDs[name]
    }

    /// `nil` for a calendar that has been removed.
    package func header(ofCalendar calendar: Int) throws -> CalendarHeader? {
        try change.snapshot.currentRevision(ofCalendar: calendar)?.header
    }

    package mutating func addCalendar(_ header: CalendarHeader) throws -> Int {
        let calendar = try change.newCalendarID()
        try change.save(header, asCalendar: calendar)
        return calendar
    }

    package mutating func save(_ header: CalendarHeader, asCalendar calendar: Int) throws {
        try change.save(header, asCalendar: calendar)
    }

    package mutating func removeIfEmpty(calendar: Int) throws {
        guard let name = calendarNames[calendar] else { return }
        try change.removeIfEmpty(calendar: name)
    }

    package func item(uid: String, in calendar: Int) throws -> CurrentItem? {
        guard let current = try change.currentItem(uid: uid, calendar: calendar) else { return nil }
        let held = try change.snapshot.wholeItem(inRevision: current.revision)
        return CurrentItem(id: held.id, revision: current.revision, item: held.item)
    }

    /// The item without the versions that it was worked out from, which take parsing. It is for comparing only.
    package func shownItem(uid: String, in calendar: Int) throws -> CurrentItem? {
        guard let current = try change.currentItem(uid: uid, calendar: calendar) else { return nil }
        let item = try change.snapshot.components(of: change.tables.revisions.revision(current.revision))
        return CurrentItem(id: current.shortID, revision: current.revision, item: item)
    }

    /// Adds, replaces or, with an empty one, removes an item. Returns its new revision.
    @discardableResult
    package mutating func save(_ item: CalendarItem, in calendar: Int) throws -> Int? {
        let name = try change.snapshot.calendarName(calendar)
        guard !item.isEmpty else {
            try change.remove(uid: item.uid, from: name)
            return nil
        }

        _ = try change.put(PreparedItem(item), in: name, fingerprint: nil, isNew: false)
        return change.latestRevision
    }

    /// An item that a damaged index hides must not be taken for one that its owner deleted.
    package func requireDeleted(_ agreement: SyncRecord) throws {
        let query = "SELECT 1 FROM revision WHERE id = ? AND retired_by IS NULL"
        guard try change.connection.integer(query, .integer(agreement.revision)) != 0 else { return }
        throw StoreError.damaged(change.connection.path, "an index has lost events")
    }

    /// What `undo` will call the change.
    package mutating func setLabel(_ label: String) {
        change.label = label
    }
}

extension EventStore {
    /// Looks at the store without waiting for writers. Gives `nil` if there is no store.
    package func readSyncState<Result>(_ body: (SyncState) throws -> Result) throws -> Result? {
        try dryRun(.remote) { try body(SyncState(change: $0)) }
    }

    /// Makes one change. It joins the history only if it touches an item or a calendar.
    package func changeSyncState<Result>(as origin: ChangeOrigin = .remote, _ body: (inout SyncState) throws -> Result)
        throws -> Result
    {
        try change(origin, label: "a sync") { change in
            var state = SyncState(change: change)
            defer { change = state.change }
            return try body(&state)
        }
    }

    /// The file that syncs of this store lock, to take turns.
    package var syncLockPath: String { FileSystem.canonical(file.path) + "-sync" }
}
