/// Keeps the history within its bounds, and forgets for good what only a forgotten change could bring back.
struct History {
    /// The retired text that is kept, beside that of the one largest change, so that even a huge one can be undone.
    static let byteLimit: Int = 64 << 20
    /// Changes of all kinds. Those that cannot be undone must not pile up either.
    static let changeLimit: Int = 4 * EventStore.undoLimit

    let tables: Tables

    private var connection: Connection { tables.connection }

    /// Records a change whose revisions are all in place.
    func record(_ change: ChangeRecord, isRedo: Bool) throws {
        try tables.changes.insert(change)

        // Undoing must not use up the steps that are still to be undone.
        guard change.origin != .undo else { return }

        let changes = try tables.changes.changes()
        var expired = Self.expired(among: changes)

        // What was undone cannot be redone after another step. Until then, one undo's text is the base of the next's.
        let hasMoreToRedo = isRedo && changes.contains(where: \.canBeRedone)
        if change.origin.isStep, !hasMoreToRedo {
            expired += changes.filter { $0.origin == .undo }
        }
        try forget(expired.map(\.sequence))
    }

    func forget(_ sequences: [Int]) throws {
        guard let latest = sequences.max() else { return }

        for sequence in sequences {
            try connection.run("DELETE FROM revision WHERE retired_by = ?", .integer(sequence))
            try connection.run("DELETE FROM calendar_revision WHERE retired_by = ?", .integer(sequence))
            try connection.run("DELETE FROM change WHERE sequence = ?", .integer(sequence))
        }
        try tables.attachments.removeUnused()
        try connection.run("UPDATE state SET last_forgotten = max(last_forgotten, ?)", .integer(latest))
    }

    /// The oldest changes, which do not fit beside the newer ones. The newest is never among them.
    private static func expired(among changes: [ChangeRecord]) -> [ChangeRecord] {
        var stepCount = 0
        var bytes = 0
        var largest = 0

        for (index, change) in changes.enumerated().reversed() {
            if change.canBeUndone {
                stepCount += 1
            }
            if change.origin != .undo {
                bytes += change.retiredBytes
                largest = max(largest, change.retiredBytes)
            }

            let fits =
                stepCount <= EventStore.undoLimit && bytes - largest <= byteLimit
                && changes.count - index <= changeLimit
            guard fits else { return Array(changes[...index]) }
        }
        return []
    }
}
