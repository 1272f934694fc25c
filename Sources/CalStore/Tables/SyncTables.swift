import CalDates
import Foundation

/// A remote as a store keeps it.
package struct RemoteRecord: Sendable {
    package let id: Int
    package let name: String
    package let kind: String
    package let url: String
    /// JSON, which only `CalSync` reads.
    package let settings: String
    package let lastSync: Instant?
}

/// Ties a calendar to one of a remote's. It outlasts the removal of the calendar, which then is not fetched again.
package struct CalendarLink: Hashable, Sendable {
    /// The calendar's ID.
    package let calendar: Int
    package let remote: Int
    package var href: String
    package var isReadOnly: Bool
    /// The sync token, or another tag, of the remote state that has been pulled in full.
    package var syncToken: String?
    /// The kinds of component that the server takes there, such as `VEVENT`. With none, it takes all.
    package var components: [String] = []
    /// Whether the account calls it the calendar for new invitations.
    package var isDefault = false
    /// The owner's address on its server, if that tells people of changes to meetings (RFC 6638).
    ///
    /// It is empty if the server names none, or the calendar is a colleague's.
    package var schedulingAddress: String?

    package init(calendar: Int, remote: Int, href: String, isReadOnly: Bool, syncToken: String? = nil) {
        self.calendar = calendar
        self.remote = remote
        self.href = href
        self.isReadOnly = isReadOnly
        self.syncToken = syncToken
    }

    func takes(_ kind: ItemKind) -> Bool { components.isEmpty || components.contains(kind.rawValue) }
}

/// The remotes and their links.
package struct RemoteTable {
    private static let linkColumns =
        "calendar, remote, href, is_read_only, token, components, is_default, scheduling_address"

    let connection: Connection

    /// By name.
    package func all() throws -> [RemoteRecord] {
        try connection.rows("SELECT id, name, kind, url, settings, last_sync FROM remote ORDER BY name") { row in
            RemoteRecord(
                id: row.integer(0), name: row.text(1), kind: row.text(2), url: row.text(3), settings: row.text(4),
                lastSync: row.optionalInteger(5).map(Instant.init(seconds:)))
        }
    }

    package func add(name: String, kind: String, url: String, settings: String) throws -> RemoteRecord {
        let id = try connection.number(after: "SELECT max(id) FROM remote")
        try connection.run(
            "INSERT INTO remote (id, name, kind, url, settings) VALUES (?, ?, ?, ?, ?)",
            .integer(id), .text(name), .text(kind), .text(url), .text(settings))
        return RemoteRecord(id: id, name: name, kind: kind, url: url, settings: settings, lastSync: nil)
    }

    package func save(settings: String, of remote: Int) throws {
        try connection.run("UPDATE remote SET settings = ? WHERE id = ?", .text(settings), .integer(remote))
    }

    package func save(url: String, of remote: Int) throws {
        try connection.run("UPDATE remote SET url = ? WHERE id = ?", .text(url), .integer(remote))
    }

    package func noteSync(of remote: Int, at time: Instant) throws {
        try connection.run("UPDATE remote SET last_sync = ? WHERE id = ?", .integer(time.seconds), .integer(remote))
    }

    /// Its calendars become local ones.
    package func remove(_ remote: Int) throws {
        for link in try links(of: remote) {
            try unlink(calendar: link.calendar)
        }
        try connection.run("DELETE FROM remote WHERE id = ?", .integer(remote))
    }

    package func links(of remote: Int) throws -> [CalendarLink] {
        let query = "SELECT \(Self.linkColumns) FROM link WHERE remote = ? ORDER BY calendar"
        return try connection.rows(query, .integer(remote), map: link(in:))
    }

    package func link(ofCalendar calendar: Int) throws -> CalendarLink? {
        try connection.row(
            "SELECT \(Self.linkColumns) FROM link WHERE calendar = ?", .integer(calendar), map: link(in:))
    }

    private func link(in row: Row) -> CalendarLink {
        var link = CalendarLink(
            calendar: row.integer(0), remote: row.integer(1), href: row.text(2), isReadOnly: row.integer(3) != 0,
            syncToken: row.optionalText(4))
        link.components = row.text(5).split(separator: ",").map(String.init)
        link.isDefault = row.integer(6) != 0
        link.schedulingAddress = row.optionalText(7)
        return link
    }

    /// The name of the remote that a calendar comes from.
    package func nameOfRemote(ofCalendar calendar: Int) throws -> String? {
        let query = "SELECT name FROM link JOIN remote ON remote.id = link.remote WHERE calendar = ?"
        return try connection.row(query, .integer(calendar)) { $0.text(0) }
    }

    package func save(_ link: CalendarLink) throws {
        try connection.run(
            "INSERT OR REPLACE INTO link (\(Self.linkColumns)) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            .integer(link.calendar), .integer(link.remote), .text(link.href), .integer(link.isReadOnly ? 1 : 0),
            .text(link.syncToken), .text(link.components.joined(separator: ",")), .integer(link.isDefault ? 1 : 0),
            .text(link.schedulingAddress))
    }

    /// Forgets the sync records. Conflicts stay, since they hold values that are nowhere else.
    package func unlink(calendar: Int) throws {
        try connection.run("DELETE FROM link WHERE calendar = ?", .integer(calendar))
        try connection.run("DELETE FROM agreement WHERE calendar = ?", .integer(calendar))
    }
}

/// What a store knows of the other side's copy of one item.
package struct SyncRecord: Sendable {
    package let uid: String
    package var href: String
    /// The ETag of ``text``, once that is known.
    package var etag: String?
    /// A revision here that says the same as ``text``. While it is current, nothing waits to be sent.
    package var revision: Int?
    /// The last file that both sides had. A feed's is not kept, and a new item has none yet.
    package var text: [UInt8]?
    /// A file that was sent and may have arrived. It is empty for a deletion.
    package var sent: [UInt8]?

    package init(uid: String, href: String, etag: String? = nil, revision: Int? = nil, text: [UInt8]? = nil) {
        self.uid = uid
        self.href = href
        self.etag = etag
        self.revision = revision
        self.text = text
    }

    /// Whether the other side is known to have had the item.
    package var wasThere: Bool { etag != nil || text != nil }
}

/// The sync records of one calendar.
package struct SyncRecordTable {
    /// A record without its texts.
    package struct Place: Hashable, Sendable {
        package let uid: String
        package let href: String
        package let etag: String?
        package let wasThere: Bool

        package init(uid: String, href: String, etag: String?, wasThere: Bool) {
            self.uid = uid
            self.href = href
            self.etag = etag
            self.wasThere = wasThere
        }
    }

    /// An item that may differ from its record.
    package struct Candidate: Sendable {
        package let uid: String
        package let isHere: Bool
        /// Whether it is here, and no version of it is known on the other side.
        package let isNew: Bool
    }

    let connection: Connection
    let calendar: Int

    package func record(uid: String) throws -> SyncRecord? {
        let query = "SELECT href, etag, revision, text, sent FROM agreement WHERE calendar = ? AND uid = ?"
        return try connection.row(query, .integer(calendar), .text(uid)) { row in
            var record = SyncRecord(
                uid: uid, href: row.text(0), etag: row.optionalText(1), revision: row.optionalInteger(2),
                text: row.optionalBlob(3))
            record.sent = row.optionalBlob(4)
            return record
        }
    }

    package func places() throws -> [Place] {
        let query = "SELECT uid, href, etag, etag IS NOT NULL OR length(text) > 0 FROM agreement WHERE calendar = ?"
        return try connection.rows(query, .integer(calendar)) { row in
            Place(uid: row.text(0), href: row.text(1), etag: row.optionalText(2), wasThere: row.integer(3) != 0)
        }
    }

    /// Whether the ETag of something that was uploaded is still to be learnt.
    package func lacksAnETag() throws -> Bool {
        let query = "SELECT 1 FROM agreement WHERE calendar = ? AND etag IS NULL AND length(text) > 0 LIMIT 1"
        return try connection.integer(query, .integer(calendar)) != 0
    }

    /// The items that are new, changed or deleted since the last sync, or whose last write has had no answer.
    ///
    /// New ones come first, so that the later half of a series is there before the earlier is cut short.
    package func candidates() throws -> [Candidate] {
        let query = """
            SELECT item.uid, 1, etag IS NULL AS is_new FROM item LEFT JOIN agreement USING (calendar, uid)
            WHERE item.calendar = ?1 AND (agreement.revision IS NOT item.revision OR length(sent) IS NOT NULL)
            UNION ALL
            SELECT uid, 0, 0 FROM agreement LEFT JOIN item USING (calendar, uid)
            WHERE agreement.calendar = ?1 AND item.revision IS NULL
            ORDER BY is_new DESC, 1 DESC
            """
        return try connection.rows(query, .integer(calendar)) { row in
            Candidate(uid: row.text(0), isHere: row.integer(1) != 0, isNew: row.integer(2) != 0)
        }
    }

    package func save(_ record: SyncRecord) throws {
        try connection.run(
            """
            INSERT OR REPLACE INTO agreement (calendar, uid, href, etag, revision, text, sent, short_id)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ifnull(
                (SELECT short_id FROM item WHERE calendar = ?1 AND uid = ?2),
                (SELECT short_id FROM agreement WHERE calendar = ?1 AND uid = ?2)))
            """,
            .integer(calendar), .text(record.uid), .text(record.href), .text(record.etag),
            .integer(record.revision), .blob(orNull: record.text), .blob(orNull: record.sent))
    }

    /// A record keeps its item's ID, by which the item is found after a move. Format 2 had none.
    static func noteMissingIDs(in connection: Connection) throws {
        try connection.run(
            """
            UPDATE agreement SET short_id = item.short_id FROM item
            WHERE agreement.short_id IS NULL AND item.calendar = agreement.calendar AND item.uid = agreement.uid
            """)
    }

    package func remove(uid: String) throws {
        try connection.run("DELETE FROM agreement WHERE calendar = ? AND uid = ?", .integer(calendar), .text(uid))
    }
}

/// An open conflict: two files of one item, which differ in just the properties at stake.
package struct ConflictRecord: Sendable {
    package let uid: String
    /// Their iCalendar names.
    package let properties: [String]
    /// The merged item with the other side's values.
    package let theirs: [UInt8]
    /// The merged item with the owner's values.
    package let mine: [UInt8]

    package init(uid: String, properties: [String], theirs: [UInt8], mine: [UInt8]) {
        self.uid = uid
        self.properties = properties
        self.theirs = theirs
        self.mine = mine
    }
}

/// The open conflicts of one calendar.
package struct ConflictTable {
    private static let select = "SELECT uid, properties, base, mine FROM conflict WHERE calendar = ?"

    let connection: Connection
    let calendar: Int

    package func all() throws -> [ConflictRecord] {
        try connection.rows(Self.select + " ORDER BY uid", .integer(calendar), map: conflict(in:))
    }

    package func conflict(uid: String) throws -> ConflictRecord? {
        try connection.row(Self.select + " AND uid = ?", .integer(calendar), .text(uid), map: conflict(in:))
    }

    package func save(_ conflict: ConflictRecord) throws {
        try connection.run(
            "INSERT OR REPLACE INTO conflict (calendar, uid, properties, base, mine) VALUES (?, ?, ?, ?, ?)",
            .integer(calendar), .text(conflict.uid), .text(conflict.properties.joined(separator: ",")),
            .blob(conflict.theirs), .blob(conflict.mine))
    }

    package func remove(uid: String) throws {
        try connection.run("DELETE FROM conflict WHERE calendar = ? AND uid = ?", .integer(calendar), .text(uid))
    }

    private func conflict(in row: Row) -> ConflictRecord {
        ConflictRecord(
            uid: row.text(0), properties: row.text(1).components(separatedBy: ","), theirs: row.blob(2),
            mine: row.blob(3))
    }
}
