import CalDates
import CalSupport

/// What made a change. The raw values are part of the store's format.
package enum ChangeOrigin: Int, CaseIterable, Sendable {
    case edit
    case `import`
    case undo
    case remote
    /// An import that only noted later stamps of an organizer's messages.
    case stamps

    /// Whether it is the owner's own doing, which `undo` takes back.
    var isStep: Bool { self == .edit || self == .import }
}

/// One transaction that changed items or calendars.
struct ChangeRecord {
    /// Later changes have higher numbers, and no number is used twice.
    let sequence: Int
    let origin: ChangeOrigin
    /// What `undo` calls it: "the import of work.ics".
    let label: String
    /// Unknown for what format 1 recorded.
    let time: Instant?
    /// The IDs of the revisions of items that it made.
    let revisions: Range<Int>
    /// The size of the text that is kept only because this change retired it.
    var retiredBytes = 0
    /// The change that took this one back.
    var undoneBy: Int?

    var canBeUndone: Bool { origin.isStep && undoneBy == nil }

    /// The row that is left of a forgotten history has the origin of an undo, but no time.
    var canBeRedone: Bool { origin == .undo && undoneBy == nil && time != nil }
}

/// The change sequence. Its newest row is never removed, so the numbers of changes and revisions only grow.
struct ChangeTable {
    private static let select = """
        SELECT sequence, origin, label, time, first_revision, next_revision, retired_bytes, undone_by FROM change
        """

    let connection: Connection

    func nextSequence() throws -> Int {
        try connection.number(after: "SELECT max(sequence) FROM change")
    }

    func nextRevision() throws -> Int {
        let afterLastChange = try connection.number(
            after: "SELECT next_revision - 1 FROM change ORDER BY sequence DESC LIMIT 1")
        return try max(afterLastChange, connection.number(after: "SELECT max(id) FROM revision"))
    }

    /// Adds a change whose revisions are all in place.
    func insert(_ change: ChangeRecord) throws {
        try connection.run(
            """
            INSERT INTO change (sequence, origin, label, time, first_revision, next_revision, retired_bytes)
            VALUES (?, ?, ?, ?, ?, ?, ?)
            """,
            .integer(change.sequence), .integer(change.origin.rawValue), .text(change.label),
            .integer(change.time?.seconds), .integer(change.revisions.lowerBound),
            .integer(change.revisions.upperBound), .integer(bytesRetired(by: change.sequence)))
    }

    /// The changes that are still known after the one with this number, in order.
    func changes(after sequence: Int = 0) throws -> [ChangeRecord] {
        try connection.rows(Self.select + " WHERE sequence > ? ORDER BY sequence", .integer(sequence), map: change(in:))
    }

    func markUndone(_ sequence: Int, by undo: Int) throws {
        try connection.run("UPDATE change SET undone_by = ? WHERE sequence = ?", .integer(undo), .integer(sequence))
    }

    /// Damage can hide a step, or mark it as undone, which must not pass for a history with nothing in it.
    func requireIntact() throws {
        let query = """
            SELECT (SELECT ifnull(max(id), 0) FROM revision) >= (SELECT ifnull(max(next_revision), 1) FROM change)
                OR EXISTS (SELECT 1 FROM change WHERE undone_by NOT BETWEEN sequence + 1 AND ?)
            """
        let isInconsistent = try connection.integer(query, .integer(nextSequence() - 1)) != 0
        let verdict = try connection.row("PRAGMA quick_check(change)") { $0.text(0) }
        guard isInconsistent || verdict != "ok" else { return }
        throw StoreError.damaged(connection.path, "its history cannot be read")
    }

    private func bytesRetired(by sequence: Int) throws -> Int {
        let query = """
            SELECT (SELECT total(length(text) + length(layout) + length(uid)) FROM revision WHERE retired_by = ?1)
                + (SELECT total(length(header)) FROM calendar_revision WHERE retired_by = ?1)
            """
        let texts = try connection.integer(query, .integer(sequence))
        return try texts + AttachmentTable(connection: connection).bytesRetired(by: sequence)
    }

    private func change(in row: Row) throws -> ChangeRecord {
        guard let origin = ChangeOrigin(rawValue: row.integer(1)), row.integer(4) <= row.integer(5) else {
            throw StoreError.damaged(connection.path, "its history cannot be read")
        }
        return ChangeRecord(
            sequence: row.integer(0), origin: origin, label: row.text(2),
            time: row.optionalInteger(3).map(Instant.init(seconds:)), revisions: row.integer(4)..<row.integer(5),
            retiredBytes: row.integer(6).limited(to: 1 << 48), undoneBy: row.optionalInteger(7))
    }
}

/// Keeps the history within its bounds, and deletes the revisions that only an expired change could bring back.
struct History {
    /// The changes that can be undone.
    static let maxSteps = 1000
    /// Changes of all kinds. Those that cannot be undone must not pile up either.
    static let maxChanges = 4 * maxSteps
    /// The retired text that is kept, beside that of the one largest change, so that even a huge one can be undone.
    static let maxBytes = 64 << 20

    let tables: Tables

    private var connection: Connection { tables.connection }

    /// Records a change whose revisions are all in place.
    func record(_ change: ChangeRecord, isRedo: Bool) throws {
        try tables.changes.insert(change)

        // Undoing must not use up the steps that are still to be undone.
        guard change.origin != .undo else { return }

        let changes = try tables.changes.changes()
        var expired = Self.expired(among: changes)

        // A new step ends what can be redone. A redo does not: the earlier undos still need the revisions of this one.
        let hasMoreToRedo = isRedo && changes.contains(where: \.canBeRedone)
        if change.origin.isStep, !hasMoreToRedo {
            expired += changes.filter { $0.origin == .undo }
        }
        try forget(expired.map(\.sequence))
    }

    /// Forgets the changes up to this one, even if it is the newest.
    func forget(through last: Int, because reason: String) throws -> Int {
        // The newest row has to stay, so that its number is not used again.
        let firstRevision = try tables.changes.nextRevision()
        let marker = ChangeRecord(
            sequence: try tables.changes.nextSequence(), origin: .undo, label: reason, time: nil,
            revisions: firstRevision..<firstRevision)
        let sequences = try connection.integers("SELECT sequence FROM change WHERE sequence <= ?", .integer(last))

        try tables.changes.insert(marker)
        try forget(sequences)
        return sequences.count
    }

    private func forget(_ sequences: [Int]) throws {
        guard let latest = sequences.max() else { return }

        for sequence in sequences {
            try connection.run(
                "DELETE FROM revision WHERE retired_by = ? AND id NOT IN (SELECT revision FROM trash)",
                .integer(sequence))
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

            let fits = stepCount <= maxSteps && bytes - largest <= maxBytes && changes.count - index <= maxChanges
            guard fits else { return Array(changes[...index]) }
        }
        return []
    }
}
