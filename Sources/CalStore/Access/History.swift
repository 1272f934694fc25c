/// The steps that can be undone.
struct History {
    /// A step owns the rows from these numbers on, up to the next step's.
    struct Step {
        let id: Int
        let firstItem: Int
        let firstCalendar: Int
    }

    let connection: Connection

    func nextStep() throws -> Step {
        // Rows at the end may have been pruned, and their numbers must not be used again below an older step's.
        func nextRow(of table: String) throws -> Int {
            let afterLast = try connection.integer("SELECT max(row) FROM \(table)").limited(to: 1 << 62) + 1
            return try max(afterLast, connection.integer("SELECT max(first_\(table)) FROM step").limited(to: 1 << 62))
        }
        let id = try connection.integer("SELECT max(id) FROM step").limited(to: 1 << 62) + 1
        return try Step(id: id, firstItem: nextRow(of: "item"), firstCalendar: nextRow(of: "calendar"))
    }

    /// Adds a step, and forgets for good what only the oldest step could bring back.
    func record(_ step: Step, label: String) throws {
        try connection.run(
            "INSERT INTO step VALUES (?,?,?,?)", .integer(step.id), .text(label), .integer(step.firstItem),
            .integer(step.firstCalendar))
        let expired = Value.integer(step.id - EventStore.undoLimit)
        for table in ["body", "search"] {
            try connection.run("DELETE FROM \(table) WHERE row IN (SELECT row FROM item WHERE retired <= ?)", expired)
        }
        for table in ["item", "calendar"] { try connection.run("DELETE FROM \(table) WHERE retired <= ?", expired) }
        try connection.run("DELETE FROM step WHERE id <= ?", expired)
    }

    /// Takes back the last step, and returns its label.
    func undo() throws -> String? {
        let last = try connection.rows(
            "SELECT id, first_item, first_calendar, label FROM step ORDER BY id DESC LIMIT 1"
        ) {
            (Step(id: $0.integer(0), firstItem: $0.integer(1), firstCalendar: $0.integer(2)), $0.text(3))
        }
        guard let (step, label) = last.first else { return nil }
        for table in ["item", "body", "search"] {
            try connection.run("DELETE FROM \(table) WHERE row >= ?", .integer(step.firstItem))
        }
        try connection.run("DELETE FROM calendar WHERE row >= ?", .integer(step.firstCalendar))
        for table in ["item", "calendar"] {
            try connection.run("UPDATE \(table) SET retired = NULL WHERE retired = ?", .integer(step.id))
        }
        try connection.run("DELETE FROM step WHERE id = ?", .integer(step.id))
        return label
    }
}
