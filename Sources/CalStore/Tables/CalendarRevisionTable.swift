import CalEvents
import CalICS

/// A calendar's name, colour and header as one change left them.
struct CalendarRevision {
    let id: Int
    /// The calendar's ID, which no rename changes and no other calendar ever gets.
    let calendar: Int
    let header: CalendarHeader
    let madeBy: Int
    var retiredBy: Int?
    /// Whether it still has the checksum that it was written with.
    var isIntact = true
}

/// The calendars' names, colours and headers. As with items, a revision never changes, and is only retired.
struct CalendarRevisionTable {
    private static let select = """
        SELECT id, made_by, retired_by, calendar, checksum, name, chosen_color, former_names, header
        FROM calendar_revision
        """

    let connection: Connection
    let zones: ZoneTable

    func nextID() throws -> Int {
        try connection.number(after: "SELECT max(id) FROM calendar_revision")
    }

    func insert(_ revision: CalendarRevision) throws {
        let header = revision.header
        let color = header.chosenColor?.description ?? ""
        let text = header.text
        var formerNames = ByteWriter()
        formerNames.put(header.formerNames) { $0.put($1) }

        let checksum = Checksum(text).adding(revision.calendar).adding(header.name).adding(color)
            .adding(formerNames.bytes)
        try connection.run(
            """
            INSERT INTO calendar_revision
                (id, made_by, retired_by, calendar, checksum, name, chosen_color, former_names, header)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
            """,
            .integer(revision.id), .integer(revision.madeBy), .integer(revision.retiredBy), .integer(revision.calendar),
            .integer(checksum.value), .text(header.name), .text(color), .blob(formerNames.bytes), .blob(text))
    }

    /// The revision with this ID, which must be there and intact.
    func revision(_ id: Int) throws -> CalendarRevision {
        let found = try connection.row(Self.select + " WHERE id = ?", .integer(id), map: revision(in:))
        guard let found, found.isIntact else {
            throw StoreError.damaged(connection.path, "a calendar's properties have changed")
        }
        return found
    }

    /// The revisions that a change made or retired.
    func revisions(touchedBy change: Int) throws -> [CalendarRevision] {
        let query = "SELECT id FROM calendar_revision WHERE made_by = ?1 OR retired_by = ?1"
        return try connection.integers(query, .integer(change)).map(revision)
    }

    /// Every revision in order, intact or not.
    func all() throws -> [CalendarRevision] {
        try connection.rows(Self.select, map: revision(in:))
    }

    func retire(_ id: Int, by change: Int) throws {
        try connection.run("UPDATE calendar_revision SET retired_by = ? WHERE id = ?", .integer(change), .integer(id))
    }

    private func revision(in row: Row) throws -> CalendarRevision {
        let text = row.blob(8)
        let checksum = Checksum(text).adding(row.integer(3)).adding(row.text(5)).adding(row.text(6)).adding(row.blob(7))
        let isIntact = checksum.value == row.integer(4)

        var header = CalendarHeader(name: row.text(5))
        header.chosenColor = CalendarColor(row.text(6))
        header.text = text
        if isIntact {
            var reader = ByteReader(row.buffer(7), zones: zones)
            header.formerNames = try reader.list { try $0.text() }
        }

        return CalendarRevision(
            id: row.integer(0), calendar: row.integer(3), header: header, madeBy: row.integer(1),
            retiredBy: row.optionalInteger(2), isIntact: isIntact)
    }
}
