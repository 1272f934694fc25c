import CalICS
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

/// The text of the items. A revision never changes: it is retired, and goes when history no longer needs it.
struct RevisionTable {
    private static let selectAll = """
        SELECT id, retired_by, calendar, uid, short_id, checksum, size, shown_size, layout, text FROM revision
        """
    private static let selectOne = selectAll + " WHERE id = ?"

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

/// Holds each large line once, however many revisions have it. Their texts are stored with those lines cut out.
struct AttachmentTable {
    let connection: Connection

    /// Stores the large lines of a revision's text, and returns the rest of it.
    func cutOut(from text: [UInt8], revision: Int) throws -> [UInt8] {
        let lines = text.largeLines
        guard !lines.isEmpty else { return text }

        var rest: [UInt8] = []
        var position = 0
        for line in lines {
            rest += text[position..<line.lowerBound]
            position = line.upperBound
            try connection.run(
                "INSERT INTO attachment_use (revision, position, attachment) VALUES (?, ?, ?)",
                .integer(revision), .integer(line.lowerBound), .integer(key(storing: Array(text[line]))))
        }
        return rest + text[position...]
    }

    /// Puts the large lines of a revision back into the rest of its text.
    func putBack(into rest: [UInt8], revision: Int) throws -> [UInt8] {
        var text: [UInt8] = []
        var unplaced = rest[...]
        let query = """
            SELECT position, bytes FROM attachment_use JOIN attachment ON attachment = key
            WHERE revision = ? ORDER BY position
            """
        try connection.run(query, .integer(revision)) { row in
            let gap = max(0, row.integer(0).limited(to: 1 << 62) - text.count)
            text += unplaced.prefix(gap)
            unplaced = unplaced.dropFirst(gap)
            text += row.buffer(1)
        }
        return text + unplaced
    }

    /// The bytes of the lines that no current revision has, but one that `change` retired.
    func bytesRetired(by change: Int) throws -> Int {
        let query = """
            WITH use AS (SELECT attachment, retired_by FROM attachment_use CROSS JOIN revision ON revision = id)
            SELECT total(length(bytes)) FROM attachment
            WHERE key IN (SELECT attachment FROM use WHERE retired_by = ?)
                AND key NOT IN (SELECT attachment FROM use WHERE retired_by IS NULL)
            """
        return try connection.integer(query, .integer(change))
    }

    /// Removes the lines whose revisions are all gone.
    func removeUnused() throws {
        try connection.run("DELETE FROM attachment_use WHERE NOT EXISTS (SELECT 1 FROM revision WHERE id = revision)")
        try connection.run("DELETE FROM attachment WHERE key NOT IN (SELECT attachment FROM attachment_use)")
    }

    /// A line's key is its checksum, or the next number that no other line has.
    private func key(storing line: [UInt8]) throws -> Int {
        var key = Checksum(line).value
        while true {
            let isSame = try connection.row("SELECT bytes FROM attachment WHERE key = ?", .integer(key)) {
                $0.blob(0) == line
            }
            switch isSame {
            case true?:
                return key
            case false?:
                key &+= 1
            case nil:
                try connection.run("INSERT INTO attachment (key, bytes) VALUES (?, ?)", .integer(key), .blob(line))
                return key
            }
        }
    }
}

extension [UInt8] {
    /// Where the lines are that count as large, each with its continuations.
    var largeLines: [Range<Int>] {
        guard count >= LargeAttachments.threshold else { return [] }

        var lines: [Range<Int>] = []
        var start = 0
        for end in 1...count where end == count || (self[end - 1] == .lineFeed && self[end] != .space) {
            if end - start >= LargeAttachments.threshold {
                lines.append(start..<end)
            }
            start = end
        }
        return lines
    }
}
