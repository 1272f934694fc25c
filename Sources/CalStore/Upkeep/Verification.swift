import CalSupport

/// Reads every row and index of a store, and says what is not as it was written.
struct Verification {
    private static let maxFaultsOfAKind = 10

    let tables: Tables

    private var connection: Connection { tables.connection }

    /// Each fault as a sentence. Damage that stops a check from going on is a fault too.
    func faults() throws -> [String] {
        var faults: [String] = []
        for check in [structureFaults, itemFaults, calendarFaults, historyFaults, zoneFaults] {
            do {
                faults += try check().prefix(Self.maxFaultsOfAKind)
            } catch let error as StoreError where error.kind == .damaged {
                faults.append(error.damage ?? error.message)
            }
        }

        var seen: Set<String> = []
        return faults.filter { seen.insert($0).inserted }
    }

    /// Unlike SQLite's quick check, this one compares each index with its table.
    private func structureFaults() throws -> [String] {
        let findings = try connection.rows("PRAGMA integrity_check(\(Self.maxFaultsOfAKind))") { $0.text(0) }
        return findings == ["ok"] ? [] : findings.map { "SQLite finds a fault: \($0.printable)" }
    }

    private func itemFaults() throws -> [String] {
        var faults: [String] = []
        var derived = try tables.derived.intactRevisions()
        let rowCount = try connection.integer("SELECT count(*) FROM item NOT INDEXED")
        var currentCount = 0

        try tables.revisions.forEachRevision { revision in
            let name = revision.identity.description
            let isCurrent = revision.retiredBy == nil
            if isCurrent {
                currentCount += 1
            }

            if !revision.isIntact {
                faults.append(isCurrent ? "the text of \(name) has changed" : "an earlier text of \(name) has changed")
            } else if isCurrent, derived.remove(revision.id) == nil {
                faults.append("the reading of \(name) is missing or has changed")
            }
        }

        if faults.isEmpty, try !derived.isEmpty || rowCount != currentCount || tables.search.verifiedCount() != rowCount
        {
            faults.append("it lists events that have no current text")
        }
        return faults
    }

    private func calendarFaults() throws -> [String] {
        let revisions = try tables.calendarRevisions.all()
        var faults = revisions.filter { !$0.isIntact }.map { "the calendar \($0.header.name.quoted) has changed" }

        var eventCounts: [Int: Int] = [:]
        try connection.run("SELECT calendar, total(event_count) FROM item NOT INDEXED GROUP BY calendar") { row in
            eventCounts[row.integer(0)] = row.integer(1)
        }

        let current = revisions.filter { $0.retiredBy == nil }
        let query = "SELECT count(*) FROM calendar WHERE (id, revision, name, color, event_count) IS (?, ?, ?, ?, ?)"
        for revision in current {
            let header = revision.header
            let eventCount = eventCounts.removeValue(forKey: revision.calendar) ?? 0
            let matches = try connection.integer(
                query, .integer(revision.calendar), .integer(revision.id), .text(header.name),
                .text(header.color?.description), .integer(eventCount))
            if matches != 1 {
                faults.append("the summary of the calendar \(header.name.quoted) is wrong")
            }
        }

        if try !eventCounts.isEmpty || connection.integer("SELECT count(*) FROM calendar") != current.count {
            faults.append("a calendar is missing")
        }
        return faults
    }

    private func historyFaults() throws -> [String] {
        _ = try tables.changes.changes()
        return []
    }

    private func zoneFaults() throws -> [String] {
        try tables.zones.damagedKeys().map { _ in "a time zone that a file defined has changed" }
    }
}
