import CalDates
import CalEvents
import CalICS

extension Snapshot: ItemListing {
    func headers() throws -> [CalendarHeader] {
        let inOrder = calendarIDs.sorted { $0.key < $1.key }
        return try inOrder.compactMap { try currentRevision(ofCalendar: $0.value)?.header }
    }

    func forEachSummary(_ body: (ItemSummary) throws -> Void) throws {
        var usages: [[UInt8]: ZoneUsage] = [:]
        try connection.run("SELECT short_id, calendar, first_day, zones, last_day FROM item NOT INDEXED") { row in
            try body(summary(in: row, knownUsages: &usages))
        }
    }

    func forEachItem(where isWanted: (ItemSummary) -> Bool, _ body: (ListedItem) throws -> Void) throws {
        var usages: [[UInt8]: ZoneUsage] = [:]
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

    /// Most items use the same few zones, so each way of using them is decoded once.
    private func summary(in row: Row, knownUsages: inout [[UInt8]: ZoneUsage]) throws -> ItemSummary {
        let encodedUsage = row.blob(3)
        let usage: ZoneUsage
        if let known = knownUsages[encodedUsage] {
            usage = known
        } else {
            var reader = ByteReader(row.buffer(3), zones: tables.zones)
            usage = try reader.usage()
            knownUsages[encodedUsage] = usage
        }

        var days: ClosedRange<Day>?
        if let first = row.optionalInteger(2) {
            days = Day(number: first)...Day(number: max(first, row.integer(4)))
        }
        return ItemSummary(id: row.text(0), calendar: try calendarName(row.integer(1)), days: days, usage: usage)
    }
}
