import CalDates
import CalEvents
import CalICS

extension Snapshot: ItemListing {
    private static let summaryColumns: String = "short_id, calendar, first_day, zones, last_day"

    func headers() throws -> [CalendarHeader] {
        let inOrder = calendarIDs.sorted { $0.key < $1.key }
        return try inOrder.compactMap { try currentRevision(ofCalendar: $0.value)?.header }
    }

    func forEachSummary(of selection: ItemSelection, _ body: (ItemSummary) throws -> Void) throws {
        var usages = KnownUsages(zones: tables.zones)
        try connection.run("SELECT \(Self.summaryColumns) FROM item NOT INDEXED") { row in
            let summary = try summary(in: row, knownUsages: &usages)
            if selection.includes(id: summary.id, calendar: summary.calendar) {
                try body(summary)
            }
        }
    }

    func forEachItem(of selection: ItemSelection, _ body: (ListedItem) throws -> Void) throws {
        var listedCount = 0

        // Without the ID, the index alone answers.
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
        var usages = KnownUsages(zones: tables.zones)
        return try value(Self.summaryColumns, of: item) { try summary(in: $0, knownUsages: &usages) }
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

    private func summary(in row: Row, knownUsages: inout KnownUsages) throws -> ItemSummary {
        let usage = try knownUsages.usage(encodedAs: row.buffer(3))

        var days: ClosedRange<Day>?
        if let first = row.optionalInteger(2) {
            days = Day(number: first)...Day(number: max(first, row.integer(4)))
        }
        return ItemSummary(id: row.text(0), calendar: try calendarName(row.integer(1)), days: days, usage: usage)
    }
}

/// Most items use the same few zones, so each way of using them is decoded once.
private struct KnownUsages {
    private let zones: ZoneTable
    private var byChecksum: [Int: (bytes: [UInt8], usage: ZoneUsage)] = [:]

    init(zones: ZoneTable) {
        self.zones = zones
    }

    mutating func usage(encodedAs bytes: UnsafeRawBufferPointer) throws -> ZoneUsage {
        let checksum = Checksum(bytes).value
        if let known = byChecksum[checksum], known.bytes.elementsEqual(bytes) {
            return known.usage
        }

        var reader = ByteReader(bytes, zones: zones)
        let usage = try reader.usage()
        byChecksum[checksum] = (Array(bytes), usage)
        return usage
    }
}
