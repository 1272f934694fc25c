import CalDates
import CalEvents
import CalICS

/// The tables that queries use. They hold only what is current, and can be made again from the revisions.
///
/// They are no part of the store's format: a store whose ``version`` differs gets new ones when it is opened.
struct DerivedTables {
    /// Raise this after a change to these tables, to records, spans or occurrence filters, or to searchable text.
    static let layoutVersion = 7

    /// What made a store's derived tables.
    static var version: String { "reader \(ItemReader.version), layout \(layoutVersion)" }

    /// Nearly all reminders fire within so many days of their item's span, and are found through that.
    static let usualAlarmReach = 7
    /// The condition for the other items, which have an index of their own.
    static let hasFarAlarm = """
        first_alarm_day < first_day - \(usualAlarmReach) OR last_alarm_day > last_day + \(usualAlarmReach)
        """

    /// | Table | A row holds |
    /// | --- | --- |
    /// | `calendar` | A calendar's name, colour and count of events |
    /// | `item` | An item's ID, the days that it and its alarms span, when it may occur, and when it is due |
    /// | `record` | An item's reading as bytes, so that a query need not parse. One with a large line has none |
    /// | `search` | About a page of items' texts, folded for searching |
    static let definition = """
        CREATE TABLE calendar (
            id INTEGER PRIMARY KEY, revision INTEGER NOT NULL, name TEXT NOT NULL, color TEXT,
            event_count INTEGER NOT NULL
        ) STRICT;
        CREATE TABLE item (
            revision INTEGER PRIMARY KEY, calendar INTEGER NOT NULL, uid TEXT NOT NULL, short_id TEXT NOT NULL,
            checksum INTEGER NOT NULL, event_count INTEGER NOT NULL,
            scale INTEGER, first_day INTEGER, last_day INTEGER, first_alarm_day INTEGER, last_alarm_day INTEGER,
            occurrence_filter BLOB NOT NULL, zones BLOB NOT NULL, fingerprint INTEGER, duplicate_key INTEGER,
            to_do INTEGER
        ) STRICT;
        CREATE UNIQUE INDEX item_by_uid ON item (uid, calendar);
        CREATE UNIQUE INDEX item_by_short_id ON item (short_id);
        CREATE INDEX item_by_calendar ON item (calendar);
        CREATE INDEX item_by_span ON item (
            scale, first_day, last_day, first_alarm_day, last_alarm_day, occurrence_filter);
        CREATE INDEX item_by_far_alarm ON item (first_alarm_day, last_alarm_day) WHERE \(hasFarAlarm);
        CREATE INDEX item_by_to_do ON item (to_do) WHERE to_do IS NOT NULL;
        CREATE INDEX item_of_other_kind ON item (revision) WHERE event_count = 0 AND to_do IS NULL;
        CREATE TABLE record (revision INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, bytes BLOB NOT NULL) STRICT;
        CREATE TABLE search (first_revision INTEGER PRIMARY KEY, text BLOB NOT NULL) STRICT;
        """

    let connection: Connection
    let zones: ZoneTable
    let search: SearchTable

    /// Adds an item's rows, unless another item has its ID. Returns whether it did.
    ///
    /// Revisions come in rising order, and ``finishChanges(addingToEventCounts:)`` follows the last.
    func insert(_ item: Derivation, of identity: ItemIdentity, revision: Int, fingerprint: Int? = nil) throws -> Bool {
        let numbers = [
            item.eventCount, item.span.map(SpanScale.of), item.span?.lowerBound.number, item.span?.upperBound.number,
            item.alarmSpan?.lowerBound.number, item.alarmSpan?.upperBound.number, item.toDoRank?.value,
        ]
        let checksum = Self.checksum(
            identity, numbers: numbers, usage: item.usage, filter: item.filter, text: Checksum(item.searchableText))

        try connection.run(
            """
            INSERT INTO item (
                revision, calendar, uid, short_id, checksum, zones, occurrence_filter, fingerprint, duplicate_key,
                event_count, scale, first_day, last_day, first_alarm_day, last_alarm_day, to_do)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (short_id) DO NOTHING
            """,
            .integer(revision), .integer(identity.calendar), .text(identity.uid), .text(identity.shortID),
            .integer(checksum), .blob(item.usage), .blob(item.filter), .integer(fingerprint),
            .integer(item.duplicateKey), .integer(numbers[0]), .integer(numbers[1]), .integer(numbers[2]),
            .integer(numbers[3]), .integer(numbers[4]), .integer(numbers[5]), .integer(numbers[6]))
        guard connection.changedRowCount > 0 else { return false }

        try connection.run(
            "INSERT INTO record (revision, checksum, bytes) VALUES (?, ?, ?)",
            .integer(revision), .integer(Checksum(item.record).value), .blob(item.record))
        try search.add(item.searchableText, revision: revision)
        try zones.save(item.definedZones)
        return true
    }

    func removeItem(revision: Int) throws {
        try connection.run("DELETE FROM item WHERE revision = ?", .integer(revision))
        try connection.run("DELETE FROM record WHERE revision = ?", .integer(revision))
        search.remove(revision: revision)
    }

    /// Adds or updates a calendar's row. It keeps its count of events.
    func save(_ revision: CalendarRevision) throws {
        try connection.run(
            """
            INSERT INTO calendar (id, revision, name, color, event_count) VALUES (?1, ?2, ?3, ?4, 0)
            ON CONFLICT DO UPDATE SET revision = ?2, name = ?3, color = ?4
            """,
            .integer(revision.calendar), .integer(revision.id), .text(revision.header.name),
            .text(revision.header.color?.description))
    }

    /// Writes what the inserts and removals so far have left to do. `differences` are by the calendar's ID.
    func finishChanges(addingToEventCounts differences: [Int: Int]) throws {
        try search.save()
        for (calendar, difference) in differences where difference != 0 {
            try connection.run(
                "UPDATE calendar SET event_count = event_count + ? WHERE id = ?",
                .integer(difference), .integer(calendar))
        }
    }

    /// The revisions that have all their rows, just as they were written. It uses no index.
    func intactRevisions() throws -> Set<Int> {
        let texts = try search.checksums()
        var revisions: Set<Int> = []
        let query = """
            SELECT revision, calendar, uid, short_id, item.checksum, zones, occurrence_filter, record.checksum,
                record.bytes, event_count, scale, first_day, last_day, first_alarm_day, last_alarm_day, to_do
            FROM item NOT INDEXED CROSS JOIN record USING (revision)
            """
        try connection.run(query) { row in
            guard let text = texts[row.integer(0)] else { return }

            let identity = ItemIdentity(calendar: row.integer(1), uid: row.text(2), shortID: row.text(3))
            let numbers = (9...15).map(row.optionalInteger)
            let checksum = Self.checksum(
                identity, numbers: numbers, usage: row.blob(5), filter: row.blob(6), text: text)

            if checksum == row.integer(4), Checksum(row.buffer(8)).value == row.integer(7) {
                revisions.insert(row.integer(0))
            }
        }
        return revisions
    }

    private static func checksum(
        _ identity: ItemIdentity, numbers: [Int?], usage: [UInt8], filter: [UInt8], text: Checksum
    ) -> Int {
        let content = numbers.reduce(text.adding(usage).adding(filter)) { $0.adding($1) }
        return identity.checksum(with: content)
    }
}
