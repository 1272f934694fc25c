import CalEvents
import CalICS
import CalSupport

/// Copies what cannot be derived from a store of format 2 or later into another, keeping all it can of what is
/// damaged. It reads no index.
struct Salvage {
    private let source: Tables
    private let target: Tables
    private let reader: ItemReader
    private var losses: [String] = []
    /// The history is of no use up to this change, since text that it needs is damaged.
    private var lastBrokenChange = 0
    /// The current header of each calendar.
    private var headers: [Int: CalendarHeader] = [:]

    init(from source: Tables, to target: Tables, reader: ItemReader) {
        self.source = source
        self.target = target
        self.reader = reader
    }

    /// Returns what was damaged and cannot be made again.
    mutating func run() throws -> [String] {
        for table in Schema.plainTables {
            try source.connection.copyRows(of: table, to: target.connection)
        }
        try source.connection.run("SELECT last_calendar, last_forgotten FROM state") { row in
            try target.connection.run(
                "UPDATE state SET last_calendar = ?, last_forgotten = ?", .integer(row.integer(0)),
                .integer(row.integer(1)))
        }

        if try !source.zones.damagedKeys().isEmpty {
            losses.append("a time zone that a file defined is damaged; import that file again")
        }
        try copyCalendars()
        try copyItems()
        try target.connection.run("DELETE FROM trash WHERE revision NOT IN (SELECT id FROM revision)")
        try forgetBrokenHistory()
        return losses
    }

    private mutating func copyCalendars() throws {
        for revision in try source.calendarRevisions.all() {
            if !revision.isIntact {
                if let retiredBy = revision.retiredBy {
                    lastBrokenChange = max(lastBrokenChange, retiredBy)
                    continue
                }
                losses.append("the properties of the calendar \(revision.header.name.quoted) are damaged; check them")
            }

            if revision.retiredBy == nil {
                headers[revision.calendar] = revision.header
            }
            try target.calendarRevisions.insert(revision)
        }
    }

    private mutating func copyItems() throws {
        // An item that the derived tables have is current, even if damage has marked its revision as retired. They
        // may be the very thing that cannot be read, or have another version's layout.
        let shown = (try? source.derived.intactRevisions()) ?? []

        try source.revisions.forEachRevision { revision in
            let isCurrent = revision.retiredBy == nil || shown.contains(revision.id)
            if isCurrent {
                try copyCurrent(revision)
            } else if revision.isIntact, let text = try readableText(of: revision) {
                try insert(text, of: revision.identity, id: revision.id, retiredBy: revision.retiredBy)
            } else {
                lastBrokenChange = max(lastBrokenChange, revision.retiredBy ?? 0)
            }
        }
    }

    private mutating func copyCurrent(_ revision: ItemRevision) throws {
        let identity = revision.identity
        let readable = try readableText(of: revision)
        if revision.isIntact, let readable {
            try requireCalendar(identity.calendar)
            try insert(readable, of: identity, id: revision.id, retiredBy: nil)
            return
        }

        // What is left of the text is better than nothing, as long as its owner is told.
        let header = headers[identity.calendar]
        let text = readable ?? ItemText(reader.salvage(revision.text.shownText, uid: identity.uid, header: header))
        let name = identity.description
        guard !text.shown.isEmpty else {
            losses.append("the text of the event \(name) is lost; import it again, or restore a backup")
            return
        }

        losses.append("the text of the event \(name) is damaged, and was kept as it is; check it, or restore a backup")
        try requireCalendar(identity.calendar)
        try insert(text, of: identity, id: revision.id, retiredBy: nil)
    }

    /// `nil` if the layout or a zone is damaged. A zone that the tz database lacks is no damage, and is thrown.
    private func readableText(of revision: ItemRevision) throws -> ItemText? {
        do {
            return try revision.text.decoded(zones: source.zones)
        } catch let error as StoreError where error.kind == .damaged {
            guard try !revision.isIntact || !source.zones.damagedKeys().isEmpty else { throw error }
            return nil
        }
    }

    private func insert(_ text: ItemText, of identity: ItemIdentity, id: Int, retiredBy: Int?) throws {
        let encoded = EncodedText(text)
        try target.revisions.insert(encoded, of: identity, id: id, retiredBy: retiredBy)
        try target.zones.save(encoded.definedZones)
    }

    /// Makes a calendar for items whose own is lost.
    private mutating func requireCalendar(_ id: Int) throws {
        guard headers[id] == nil else { return }

        let header = CalendarHeader(name: "Recovered \(id)")
        headers[id] = header
        let revisionID = try target.calendarRevisions.nextID()
        try target.calendarRevisions.insert(CalendarRevision(id: revisionID, calendar: id, header: header, madeBy: 0))
        losses.append("a calendar is lost, and its events are in \(header.name.quoted); rename that")
    }

    private mutating func forgetBrokenHistory() throws {
        let connection = target.connection
        let unreadable = try connection.integer(
            "SELECT max(sequence) FROM change WHERE origin NOT BETWEEN 0 AND ? OR first_revision > next_revision",
            .integer(ChangeOrigin.allCases.last?.rawValue))
        lastBrokenChange = max(lastBrokenChange, unreadable)
        guard lastBrokenChange > 0 else { return }

        let count = try History(tables: target).forget(through: lastBrokenChange, because: "the repair")
        losses.append("the history is damaged, so \(count.counted("change")) can no longer be undone")
    }
}
