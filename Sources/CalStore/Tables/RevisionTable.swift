import CalSupport

/// Where an item is, and what it is called.
struct ItemIdentity: Sendable {
    /// The calendar's ID.
    let calendar: Int
    let uid: String
    let shortID: String

    /// How a message names it.
    var description: String { "\(shortID) (UID \(uid.quoted))" }

    func checksum(with content: Checksum) -> Int {
        content.adding(calendar).adding(uid).adding(shortID).value
    }
}

/// An item's text as one change left it.
struct ItemRevision: Sendable {
    let id: Int
    let identity: ItemIdentity
    let text: EncodedText
    /// The change that replaced or removed it, unless it is the current one.
    let retiredBy: Int?
    /// Whether it still has the checksum that it was written with.
    let isIntact: Bool
}

/// The truth about items. A revision never changes: it is retired, and goes when history no longer needs it.
struct RevisionTable {
    private static let selectAll: String = """
        SELECT id, retired_by, calendar, uid, short_id, checksum, size, shown_size, layout, text FROM revision
        """
    private static let selectOne: String = selectAll + " WHERE id = ?"

    let connection: Connection

    private var attachments: AttachmentTable { AttachmentTable(connection: connection) }

    func insert(_ text: EncodedText, of identity: ItemIdentity, id: Int, retiredBy: Int? = nil) throws {
        try connection.run(
            """
            INSERT INTO revision (id, retired_by, calendar, uid, short_id, checksum, size, shown_size, layout, text)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            """,
            .integer(id), .integer(retiredBy), .integer(identity.calendar), .text(identity.uid),
            .text(identity.shortID), .integer(identity.checksum(with: text.checksum)), .integer(text.text.count),
            .integer(text.shownSize), .blob(text.layout), .blob(attachments.cutOut(from: text.text, revision: id)))
    }

    /// The revision with this ID, which must be there and intact.
    func revision(_ id: Int) throws -> ItemRevision {
        guard let revision = try connection.row(Self.selectOne, .integer(id), map: revision(in:)) else {
            throw StoreError.damaged(connection.path, "an event's text is missing")
        }
        guard revision.isIntact else {
            throw StoreError.damaged(connection.path, "the text of \(revision.identity.uid.quoted) has changed")
        }
        return revision
    }

    /// Calls `body` with every revision in order, intact or not. It uses no index.
    func forEachRevision(_ body: (ItemRevision) throws -> Void) throws {
        try connection.run(Self.selectAll) { try body(revision(in: $0)) }
    }

    func retire(_ id: Int, by change: Int) throws {
        try connection.run("UPDATE revision SET retired_by = ? WHERE id = ?", .integer(change), .integer(id))
    }

    private func revision(in row: Row) throws -> ItemRevision {
        let id = row.integer(0)
        let identity = ItemIdentity(calendar: row.integer(2), uid: row.text(3), shortID: row.text(4))

        var bytes = row.blob(9)
        if bytes.count != row.integer(6) {
            bytes = try attachments.putBack(into: bytes, revision: id)
        }
        let text = EncodedText(text: bytes, shownSize: row.integer(7), layout: row.blob(8))

        let isIntact = identity.checksum(with: text.checksum) == row.integer(5)
        return ItemRevision(
            id: id, identity: identity, text: text, retiredBy: row.optionalInteger(1), isIntact: isIntact)
    }
}
