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

/// The agreements of one calendar.
package struct SyncRecordTable {
    /// An agreement without its texts.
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

    /// An item that may differ from what was agreed.
    package struct Candidate: Sendable {
        package let uid: String
        package let isHere: Bool
    }

    let connection: Connection
    let calendar: Int

    package func agreement(uid: String) throws -> SyncRecord? {
        let query = "SELECT href, etag, revision, text, sent FROM agreement WHERE calendar = ? AND uid = ?"
        return try connection.row(query, .integer(calendar), .text(uid)) { row in
            var agreement = SyncRecord(
                uid: uid, href: row.text(0), etag: row.optionalText(1), revision: row.optionalInteger(2),
                text: row.optionalBlob(3))
            agreement.sent = row.optionalBlob(4)
            return agreement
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

    /// The items that are new, changed or deleted since their agreement, or whose last write has had no answer.
    package func candidates() throws -> [Candidate] {
        let query = """
            SELECT item.uid, 1 FROM item LEFT JOIN agreement USING (calendar, uid)
            WHERE item.calendar = ?1 AND (agreement.revision IS NOT item.revision OR length(sent) IS NOT NULL)
            UNION ALL
            SELECT uid, 0 FROM agreement LEFT JOIN item USING (calendar, uid)
            WHERE agreement.calendar = ?1 AND item.revision IS NULL
            """
        return try connection.rows(query, .integer(calendar)) { row in
            Candidate(uid: row.text(0), isHere: row.integer(1) != 0)
        }
    }

    package func save(_ agreement: SyncRecord) throws {
        try connection.run(
            """
            INSERT OR REPLACE INTO agreement (calendar, uid, href, etag, revision, text, sent)
            VALUES (?, ?, ?, ?, ?, ?, ?)
            """,
            .integer(calendar), .text(agreement.uid), .text(agreement.href), .text(agreement.etag),
            .integer(agreement.revision), .blob(orNull: agreement.text), .blob(orNull: agreement.sent))
    }

    package func remove(uid: String) throws {
        try connection.run("DELETE FROM agreement WHERE calendar = ? AND uid = ?", .integer(calendar), .text(uid))
    }
}
