import CalSupport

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
    private static let select: String = "SELECT uid, properties, base, mine FROM conflict WHERE calendar = ?"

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
            uid: row.text(0), properties: row.text(1).fields(separatedBy: ","), theirs: row.blob(2), mine: row.blob(3))
    }
}
