import CalDates
import CalEvents
import CalICS

extension Snapshot: ItemListing {
    func headers() throws -> [CalendarHeader] {
        let inOrder = calendarIDs.sorted { $0.key < $1.key }
        return try inOrder.compactMap { try currentRevision(ofCalendar: $0.value)?.header }
    }

    func forEachSummary(_ body: (ItemSummary) throws -> Void) throws {
        var usages = KnownUsages(zones: tables.zones)
        try connection.run("SELECT short_id, calendar, first_day, zones, last_day FROM item NOT INDEXED") { row in
            try body(summary(in: row, knownUsages: &usages))
        }
    }

    func forEachItem(where isWanted: (ItemSummary) -> Bool, _ body: (ListedItem) throws -> Void) throws {
        var usages = KnownUsages(zones: tables.zones)
        var listedCount = 0

        let query = "SELECT short_id, calendar, first_day, zones, last_day, revision FROM item ORDER BY uid"
        try connection.run(query) { row in
            listedCount += 1
            let summary = try summary(in: row, knownUsages: &usages)
            guard isWanted(summary) else { return }

            let revision = try tables.revisions.revision(row.integer(5))
            let item = ListedItem(summary, uid: revision.identity.uid, text: revision.text.shownText) {
                try wholeItem(inRevision: revision.id).item
            }
            try body(item)
        }

        // The order comes from an index, and an export that a damaged one cut short must not pass for whole.
        guard try listedCount == connection.integer("SELECT count(*) FROM item NOT INDEXED") else {
            throw StoreError.damaged(connection.path, "an index has lost events")
        }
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
