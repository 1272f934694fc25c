import CalDates
import CalEvents
import CalICS
import CalSupport

/// The queries of a store, inside one transaction.
struct Snapshot {
    /// Snapshots that have this in common read the same series.
    struct State: Equatable, Sendable {
        let file: FileIdentity?
        let nextChange: Int
        let owner: OwnAddresses
    }

    let tables: Tables
    private let lazyReader: LazyItemReader
    /// The addresses that the store was opened with, and those that have answered invitations in it.
    let owner: OwnAddresses
    /// The names of the calendars by their IDs, and the other way round.
    private(set) var calendarNames: [Int: String] = [:]
    private(set) var calendarIDs: [String: Int] = [:]

    var connection: Connection { tables.connection }
    var reader: ItemReader { lazyReader.reader }

    init(_ connection: Connection, zones: ZoneDatabase, ownAddresses: [String]) throws {
        tables = Tables(connection, zones: zones)
        lazyReader = LazyItemReader(zones: zones)
        owner = OwnAddresses(try ownAddresses + connection.rows("SELECT address FROM address") { $0.text(0) })
        for (id, name) in try connection.rows("SELECT id, name FROM calendar", map: { ($0.integer(0), $0.text(1)) }) {
            setName(name, ofCalendar: id)
        }
    }

    var state: State {
        get throws { State(file: connection.fileIdentity, nextChange: try tables.changes.nextSequence(), owner: owner) }
    }

    /// Keeps the names in step with a change. `nil` removes the calendar.
    mutating func setName(_ name: String?, ofCalendar id: Int) {
        if let oldName = calendarNames[id] {
            calendarIDs[oldName] = nil
        }
        calendarNames[id] = name
        if let name {
            calendarIDs[name] = id
        }
    }

    func calendarName(_ id: Int) throws(StoreError) -> String {
        guard let name = calendarNames[id] else { throw .damaged(connection.path, "a calendar is missing") }
        return name
    }

    func calendars() throws -> [CalendarInfo] {
        // The oldest choose their colours first, so that a new calendar changes none.
        let calendars = try connection.rows("SELECT name, color, event_count FROM calendar ORDER BY id") { row in
            CalendarInfo(name: row.text(0), color: CalendarColor(row.text(1)), eventCount: row.integer(2))
        }
        return calendars.withDistinctColors().sorted { $0.name < $1.name }
    }

    func currentRevision(ofCalendar id: Int?) throws -> CalendarRevision? {
        let revision = try connection.row("SELECT revision FROM calendar WHERE id = ?", .integer(id)) { $0.integer(0) }
        return try revision.map(tables.calendarRevisions.revision)
    }

    func series(named name: String) throws -> [EventSeries] {
        try series(inRevisions: revisions(named: name))
    }

    func toDos(upTo rank: ToDoRank) throws -> [ToDo] {
        try toDos(inRevisions: connection.integers("SELECT revision FROM item WHERE to_do <= ?", .integer(rank.value)))
    }

    /// The to-dos among these current revisions, by ID.
    func toDos(inRevisions ids: [Int]) throws -> [ToDo] {
        let toDos = try ids.sorted().compactMap { id in
            let revision = try tables.revisions.revision(id)
            let calendar = try calendarName(revision.identity.calendar)
            return try components(of: revision).toDo(id: revision.identity.shortID, calendar: calendar)
        }
        return toDos.sorted { $0.id < $1.id }
    }

    /// The current revisions of the items whose `UID` is `name`, or whose ID starts with it.
    func revisions(named name: String) throws -> [Int] {
        let query = """
            SELECT revision FROM item WHERE uid = ?1
            UNION SELECT revision FROM item WHERE short_id >= ?2 AND short_id < ?2 || '~'
            """
        return try connection.integers(query, .text(name), .text(name.lowercased()))
    }

    /// A current item with the versions behind it, as a merge or an edit needs it.
    func wholeItem(inRevision id: Int) throws -> HeldItem {
        let revision = try tables.revisions.revision(id)
        var item = try components(of: revision)
        reader.addVersions(from: try revision.text.decoded(zones: tables.zones), to: &item)
        return HeldItem(
            id: revision.identity.shortID, calendar: try calendarName(revision.identity.calendar), item: item)
    }

    /// Reads the text of any revision, current or retired.
    func readAgain(_ revision: ItemRevision) throws -> CalendarItem {
        reader.item(uid: revision.identity.uid, from: try revision.text.decoded(zones: tables.zones))
    }

    /// The series of these current revisions, in the order of those.
    func series(inRevisions ids: some Sequence<Int>) throws -> [EventSeries] {
        try ids.sorted().compactMap(series(inRevision:))
    }

    /// `nil` if the item has no event.
    func series(inRevision id: Int) throws -> EventSeries? {
        let revision = try tables.revisions.revision(id)
        let calendar = try calendarName(revision.identity.calendar)
        let item = try components(of: revision)
        return item.series(id: revision.identity.shortID, calendar: calendar)?.owned(by: owner)
    }

    /// What a current revision shows, from its record if it has one.
    func components(of revision: ItemRevision) throws -> CalendarItem {
        let query = "SELECT checksum, bytes FROM record WHERE revision = ?"
        let item = try connection.row(query, .integer(revision.id)) { row in
            let record = row.buffer(1)
            var reader = ByteReader(record, zones: tables.zones)
            guard Checksum(record).value == row.integer(0) else { throw reader.damaged }

            guard !record.isEmpty else {
                let shown = try revision.text.decoded(zones: tables.zones).shown
                return self.reader.item(uid: revision.identity.uid, from: ItemText(shown: shown))
            }
            return try revision.text.text.withUnsafeBytes { try reader.item(uid: revision.identity.uid, text: $0) }
        }

        guard let item else { throw StoreError.damaged(connection.path, "an event's record is missing") }
        return item
    }
}
