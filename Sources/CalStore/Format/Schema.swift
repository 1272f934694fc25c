/// The tables of a store, and the steps from each format to the next.
///
/// Rows of `calendar` and `item` are never changed, only retired by the step that replaces them. Undoing a step
/// deletes the rows that it added and brings back those that it retired, so history costs an import nothing.
enum Schema {
    typealias Migration = @Sendable (Connection) throws -> Void

    /// "CalK", which marks a file as a store.
    static let applicationID: Int = 0x4361_6C4B

    /// The step at index `n` turns format `n` into format `n + 1`. A released step is never edited.
    static let migrations: [Migration] = [{ try $0.execute(format1) }]

    static var currentVersion: Int { migrations.count }

    private static let format1: String = """
        CREATE TABLE step (
            id INTEGER PRIMARY KEY, label TEXT NOT NULL,
            first_item INTEGER NOT NULL, first_calendar INTEGER NOT NULL
        ) STRICT;
        CREATE TABLE calendar (
            row INTEGER PRIMARY KEY, id INTEGER NOT NULL, name TEXT NOT NULL, color TEXT, chosen_color TEXT,
            event_count INTEGER NOT NULL, retired INTEGER, header BLOB NOT NULL
        ) STRICT;
        CREATE UNIQUE INDEX calendar_by_name ON calendar (name) WHERE retired IS NULL;
        CREATE UNIQUE INDEX calendar_by_id ON calendar (id) WHERE retired IS NULL;
        CREATE TABLE item (
            row INTEGER PRIMARY KEY, calendar INTEGER NOT NULL, uid TEXT NOT NULL, short_id TEXT NOT NULL,
            fingerprint INTEGER, event_count INTEGER NOT NULL,
            scale INTEGER, first_day INTEGER, last_day INTEGER, first_alarm_day INTEGER, last_alarm_day INTEGER,
            zones BLOB NOT NULL, retired INTEGER
        ) STRICT;
        CREATE UNIQUE INDEX item_by_uid ON item (uid, calendar) WHERE retired IS NULL;
        CREATE UNIQUE INDEX item_by_short_id ON item (short_id) WHERE retired IS NULL;
        CREATE INDEX item_by_span ON item (scale, first_day, last_day) WHERE retired IS NULL;
        CREATE INDEX item_by_retirement ON item (retired) WHERE retired IS NOT NULL;
        CREATE TABLE body (row INTEGER PRIMARY KEY, text BLOB NOT NULL, record BLOB NOT NULL) STRICT;
        CREATE TABLE search (row INTEGER PRIMARY KEY, text BLOB NOT NULL) STRICT;
        CREATE TABLE zone (key INTEGER PRIMARY KEY, record BLOB NOT NULL) STRICT;
        """

    /// The format of a store, or 0 for a file that is still empty. It only reads, so a refusal touches nothing.
    static func version(of connection: Connection, newest: Int = currentVersion) throws -> Int {
        let query = """
            SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
            FROM pragma_application_id, pragma_user_version
            """
        let facts = try connection.rows(query) { (id: $0.integer(0), version: $0.integer(1), tables: $0.integer(2)) }
        guard let (id, version, tables) = facts.first else { throw StoreError.notAStore(connection.path) }
        if (id, version, tables) == (0, 0, 0) { return 0 }
        guard id == applicationID, version > 0 else { throw StoreError.notAStore(connection.path) }
        guard version <= newest else {
            let message =
                "the store has format \(version), from a newer version, and was left untouched; upgrade to open it"
            throw StoreError(.newerFormat, path: connection.path, message)
        }
        return version
    }

    /// Brings a store up to date in one transaction. Another program may have done so while this one waited.
    static func migrate(_ connection: Connection, through migrations: [Migration] = migrations) throws {
        try connection.transaction(writing: true) {
            for migration in try migrations.dropFirst(version(of: connection, newest: migrations.count)) {
                try migration(connection)
            }
            try connection.execute(
                "PRAGMA application_id = \(applicationID); PRAGMA user_version = \(migrations.count)")
        }
    }
}
