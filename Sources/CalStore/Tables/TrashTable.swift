import CalDates
import CalSupport

/// The last revisions of deleted items. It keeps them from being forgotten with the change that retired them.
struct TrashTable {
    struct Entry {
        let revision: Int
        let calendar: Int
        /// As it was when the item was deleted. The calendar may be gone too.
        let calendarName: String
        let origin: ChangeOrigin
        let time: Instant
    }

    static let retention = 30 * Int.day

    let connection: Connection

    /// Takes in what a change has deleted, and lets go of what it has brought back and of what is too old.
    func update(after change: ChangeRecord, at now: Instant) throws {
        if try connection.integer("SELECT EXISTS (SELECT 1 FROM trash)") != 0 {
            try remove(where: "time < ?", .integer((now - Self.retention).seconds))
            try remove(
                where: "(uid, calendar) IN (SELECT uid, calendar FROM item WHERE revision >= ?)",
                .integer(change.revisions.lowerBound))
        }

        // An item that has come to another calendar has only moved. A sync learns of that in two transactions.
        try connection.run(
            """
            INSERT OR IGNORE INTO trash (revision, calendar, calendar_name, uid, origin, time)
            SELECT old.id, old.calendar, ifnull((
                SELECT name FROM calendar_revision WHERE calendar = old.calendar ORDER BY id DESC LIMIT 1
            ), ''), old.uid, ?3, ?4
            FROM revision AS old WHERE retired_by = ?1 AND old.id < ?2 AND NOT EXISTS (
                SELECT 1 FROM item WHERE item.uid = old.uid
                    AND (item.calendar = old.calendar OR item.revision >= iif(?5, old.id, ?2)))
            """,
            .integer(change.sequence), .integer(change.revisions.lowerBound), .integer(change.origin.rawValue),
            .integer(now.seconds), .integer(change.origin == .remote ? 1 : 0))
    }

    /// The newest first. With a `name`, those that have it as their `UID` or as the start of their ID.
    func entries(at now: Instant, named name: String? = nil) throws -> [Entry] {
        let query = """
            SELECT revision, trash.calendar, calendar_name, origin, time FROM trash JOIN revision ON id = revision
            WHERE time >= ?1 AND (?2 IS NULL OR trash.uid = ?2 OR substr(short_id, 1, length(?2)) = lower(?2))
            ORDER BY time DESC, retired_by DESC, revision
            """
        return try connection.rows(query, .integer((now - Self.retention).seconds), .text(name)) { row in
            Entry(
                revision: row.integer(0), calendar: row.integer(1), calendarName: row.text(2),
                origin: ChangeOrigin(rawValue: row.integer(3)) ?? .edit,
                time: Instant(seconds: row.integer(4).limited(to: 1 << 48)))
        }
    }

    func remove(_ entry: Entry) throws {
        try remove(where: "revision = ?", .integer(entry.revision))
    }

    func removeAll() throws {
        try remove(where: "revision > ?", .integer(0))
    }

    /// A revision goes too, unless the history still needs it.
    private func remove(where condition: String, _ value: Value) throws {
        try connection.run(
            """
            DELETE FROM revision WHERE id IN (SELECT revision FROM trash WHERE \(condition))
                AND retired_by NOT IN (SELECT sequence FROM change)
            """, value)
        try connection.run("DELETE FROM trash WHERE \(condition)", value)
    }
}
