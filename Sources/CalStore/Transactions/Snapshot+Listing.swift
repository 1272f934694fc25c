import CalDates
import CalEvents
import CalICS

extension Snapshot: ItemListing {
    private static let summaryColumns = "short_id, calendar, first_day, zones, last_day"

    func headers() throws -> [CalendarHeader] {
        let inOrder = calendarIDs.sorted { $0.key < $1.key }
        return try inOrder.compactMap { try currentRevision(ofCalendar: $0.value)?.header }
    }

    func forEachSummary(of selection: ItemSelection, _ body: (ItemSummary) throws -> Void) throws {
        try connection.run("SELECT \(Self.summaryColumns) FROM item NOT INDEXED") { row in
            let summary = try summary(in: row)
            if selection.includes(id: summary.id, calendar: summary.calendar) {
                try body(summary)
            }
        }
    }

    func forEachItem(of selection: ItemSelection, _ body: (ListedItem) throws -> Void) throws {
        var listedCount = 0

        // Unless IDs are asked for, the index covers this query.
        let query = "SELECT revision, calendar, CASE WHEN ? THEN short_id END FROM item ORDER BY uid"
        try connection.run(query, .integer(selection.ids?.count)) { row in
            listedCount += 1
            let calendar = try calendarName(row.integer(1))
            guard selection.includes(id: row.text(2), calendar: calendar) else { return }

            let revision = try tables.revisions.revision(row.integer(0))
            try body(ListedItem(uid: revision.identity.uid, calendar: calendar, text: revision.text.shownText))
        }

        // The order comes from an index, and an export that a damaged one cut short must not pass for whole.
        guard try listedCount == connection.integer("SELECT count(*) FROM item NOT INDEXED") else {
            throw StoreError.damaged(connection.path, "an index has lost events")
        }
    }

    func summary(of item: ListedItem) throws -> ItemSummary {
        try value(Self.summaryColumns, of: item, map: summary(in:))
    }

    func whole(_ item: ListedItem) throws -> CalendarItem {
        try wholeItem(inRevision: value("revision", of: item) { $0.integer(0) }).item
    }

    private func value<Result>(_ columns: String, of item: ListedItem, map: (Row) throws -> Result) throws -> Result {
        let query = "SELECT \(columns) FROM item WHERE uid = ? AND calendar = ?"
        guard let result = try connection.row(query, .text(item.uid), .integer(calendarIDs[item.calendar]), map: map)
        else { throw StoreError.damaged(connection.path, "an index has lost events") }
        return result
    }

    private func summary(in row: Row) throws -> ItemSummary {
        var reader = ByteReader(row.buffer(3), zones: tables.zones)
        let usage = try reader.usage()
        let days = row.optionalInteger(2).map { Day(number: $0)...Day(number: max($0, row.integer(4))) }
        return ItemSummary(id: row.text(0), calendar: try calendarName(row.integer(1)), days: days, usage: usage)
    }
}
