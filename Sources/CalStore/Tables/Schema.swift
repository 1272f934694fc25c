import CalDates

/// The format of a store: the tables that hold what cannot be worked out again.
///
/// After a change to them, or to an encoding that says it is part of the format, raise ``version``, let `Rebuild` copy
/// from the old format, and add a fixture beside those in `Tests/CalStoreTests/Fixtures`, which never change.
enum Schema {
    /// What a file is to this version.
    enum Status {
        /// It has no tables yet.
        case empty
        case current
        /// It has format 1.
        case oldFormat
        /// It has a later format that is not the present one, or another version made its derived tables.
        case otherReader

        var needsUpgrade: Bool { self == .oldFormat || self == .otherReader }
    }

    /// "CalK", which marks a file as a store.
    static let applicationID = 0x4361_6C4B
    static let version = 4
    static let pageSize = 8192

    /// The tables that a rebuild copies as they are. It reads the revisions itself.
    static let plainTables = [
        "change", "remote", "link", "agreement", "conflict", "reminder", "address", "trash", "invitation",
    ]

    /// A change adds revisions, and marks those that it replaces or removes as `retired_by` it. That is all that undo
    /// needs, and it tells anyone who knows a change's number what has happened since.
    ///
    /// | Table | A row holds |
    /// | --- | --- |
    /// | `state` | Which reader made the derived tables, the last calendar ID, and the last change that was forgotten |
    /// | `change` | One transaction: its number, which is never used again, its origin, label and time |
    /// | `calendar_revision` | A calendar's ID, name, former names, chosen colour and header, as a change left them |
    /// | `revision` | An item's text and zones. For an edited item, also the last version received and edit stamps |
    /// | `attachment`, `attachment_use` | A line of 64 KiB or more, once for all revisions that have it |
    /// | `trash` | A deleted item's last revision, its calendar, and who deleted it when |
    /// | `zone` | A time zone that a file defined |
    ///
    /// The other tables are outside undo, and refer to calendars by ID:
    ///
    /// | Table | A row holds |
    /// | --- | --- |
    /// | `remote` | A server, feed or folder, with its options as JSON but no password |
    /// | `link` | A calendar's place on a remote, its sync token, and what it may hold and do there |
    /// | `agreement` | An item's href and ETag, the last file that both sides had, and a write that awaits its answer |
    /// | `conflict` | The merged item twice, with their values and with the owner's |
    /// | `reminder` | One that was delivered, reserved or snoozed, for 37 days. One row says when `remind` last ran |
    /// | `address` | An address that the owner has answered as |
    /// | `invitation` | As JSON, who was invited to which occurrences, and the lowest `SEQUENCE` of the next message |
    private static let definition = """
        CREATE TABLE state (
            derived_by TEXT NOT NULL, last_calendar INTEGER NOT NULL, last_forgotten INTEGER NOT NULL
        ) STRICT;
        CREATE TABLE change (
            sequence INTEGER PRIMARY KEY, origin INTEGER NOT NULL, label TEXT NOT NULL, time INTEGER,
            first_revision INTEGER NOT NULL, next_revision INTEGER NOT NULL, retired_bytes INTEGER NOT NULL,
            undone_by INTEGER
        ) STRICT;
        CREATE TABLE calendar_revision (
            id INTEGER PRIMARY KEY, made_by INTEGER NOT NULL, retired_by INTEGER, calendar INTEGER NOT NULL,
            checksum INTEGER NOT NULL, name TEXT NOT NULL, chosen_color TEXT NOT NULL, former_names BLOB NOT NULL,
            header BLOB NOT NULL
        ) STRICT;
        CREATE TABLE revision (
            id INTEGER PRIMARY KEY, retired_by INTEGER, calendar INTEGER NOT NULL, uid TEXT NOT NULL,
            short_id TEXT NOT NULL, checksum INTEGER NOT NULL, size INTEGER NOT NULL, shown_size INTEGER NOT NULL,
            layout BLOB NOT NULL, text BLOB NOT NULL
        ) STRICT;
        CREATE INDEX revision_by_retirement ON revision (retired_by) WHERE retired_by IS NOT NULL;
        CREATE TABLE attachment (key INTEGER PRIMARY KEY, bytes BLOB NOT NULL) STRICT;
        CREATE TABLE attachment_use (
            revision INTEGER NOT NULL, position INTEGER NOT NULL, attachment INTEGER NOT NULL,
            PRIMARY KEY (revision, position)
        ) STRICT, WITHOUT ROWID;
        CREATE TABLE trash (
            revision INTEGER PRIMARY KEY, calendar INTEGER NOT NULL, calendar_name TEXT NOT NULL, uid TEXT NOT NULL,
            origin INTEGER NOT NULL, time INTEGER NOT NULL
        ) STRICT;
        CREATE INDEX trash_by_uid ON trash (uid, calendar);
        CREATE INDEX trash_by_time ON trash (time);
        CREATE TABLE zone (key INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, record BLOB NOT NULL) STRICT;

        CREATE TABLE remote (
            id INTEGER PRIMARY KEY, name TEXT NOT NULL, kind TEXT NOT NULL, url TEXT NOT NULL, settings TEXT NOT NULL,
            last_sync INTEGER
        ) STRICT;
        CREATE TABLE link (
            calendar INTEGER PRIMARY KEY, remote INTEGER NOT NULL, href TEXT NOT NULL, is_read_only INTEGER NOT NULL,
            token TEXT, components TEXT NOT NULL DEFAULT '', is_default INTEGER NOT NULL DEFAULT 0,
            scheduling_address TEXT
        ) STRICT;
        CREATE INDEX link_if_read_only ON link (calendar) WHERE is_read_only;
        CREATE TABLE agreement (
            calendar INTEGER NOT NULL, uid TEXT NOT NULL, href TEXT NOT NULL, etag TEXT, revision INTEGER,
            text BLOB, sent BLOB, short_id TEXT, PRIMARY KEY (calendar, uid)
        ) STRICT;
        CREATE TABLE conflict (
            calendar INTEGER NOT NULL, uid TEXT NOT NULL, properties TEXT NOT NULL, base BLOB, mine BLOB NOT NULL,
            PRIMARY KEY (calendar, uid)
        ) STRICT;
        CREATE TABLE reminder (
            uid TEXT NOT NULL, due INTEGER NOT NULL, instance INTEGER NOT NULL, is_delivered INTEGER NOT NULL,
            leased_until INTEGER, PRIMARY KEY (uid, due, instance)
        ) STRICT, WITHOUT ROWID;
        CREATE TABLE address (address TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
        CREATE TABLE invitation (uid TEXT PRIMARY KEY, log TEXT NOT NULL) STRICT, WITHOUT ROWID;
        """

    /// Throws for another program's database or a newer format. It only reads.
    static func status(of connection: Connection) throws -> Status {
        let id = try connection.integer("PRAGMA application_id")
        let format = try connection.integer("PRAGMA user_version")
        if id == 0, format == 0, try connection.integer("SELECT count(*) FROM sqlite_schema") == 0 {
            return .empty
        }

        guard id == applicationID, format > 0 else { throw StoreError.notAStore(connection.path) }
        guard format <= version else {
            throw StoreError(
                .newerFormat, path: connection.path,
                "the store has format \(format), from a newer version, and was left untouched; upgrade to open it")
        }
        guard format == version else { return format == 1 ? .oldFormat : .otherReader }

        let derivedBy = try connection.row("SELECT derived_by FROM state") { $0.text(0) }
        return derivedBy == DerivedTables.version ? .current : .otherReader
    }

    static func createTables(_ connection: Connection) throws {
        try connection.execute(definition + DerivedTables.definition)
        try connection.execute("PRAGMA application_id = \(applicationID); PRAGMA user_version = \(version)")
        try connection.run(
            "INSERT INTO state (derived_by, last_calendar, last_forgotten) VALUES (?, 0, 0)",
            .text(DerivedTables.version))
    }
}

/// The tables of one store, for the length of a transaction.
struct Tables {
    let connection: Connection
    let zones: ZoneTable
    let search: SearchTable

    init(_ connection: Connection, zones: ZoneDatabase) {
        self.connection = connection
        self.zones = ZoneTable(connection, database: zones)
        search = SearchTable(connection, zones: self.zones)
    }

    var changes: ChangeTable { ChangeTable(connection: connection) }
    var revisions: RevisionTable { RevisionTable(connection: connection) }
    var calendarRevisions: CalendarRevisionTable { CalendarRevisionTable(connection: connection, zones: zones) }
    var attachments: AttachmentTable { AttachmentTable(connection: connection) }
    var reminders: ReminderTable { ReminderTable(connection: connection) }
    var trash: TrashTable { TrashTable(connection: connection) }
    var remotes: RemoteTable { RemoteTable(connection: connection) }
    var derived: DerivedTables { DerivedTables(connection: connection, zones: zones, search: search) }

    /// For when a part of the transaction was taken back, and the rest goes on.
    func forgetWhatWasRolledBack() {
        zones.forgetSaved()
        search.forgetUnsaved()
    }
}
