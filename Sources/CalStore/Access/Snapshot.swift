import CalDates
import CalEvents
import CalICS
import CalSupport

/// The queries of a store, inside one transaction.
struct Snapshot: ItemListing {
    let connection: Connection
    private let zones: StoredZones
    /// The names of the calendars by their IDs, which a rename does not change.
    var calendarNames: [Int: String]

    init(_ connection: Connection, zones: ZoneDatabase) throws {
        (self.connection, self.zones) = (connection, StoredZones(connection, database: zones))
        let names = try connection.rows("SELECT id, name FROM calendar WHERE retired IS NULL") {
            ($0.integer(0), $0.text(1))
        }
        calendarNames = Dictionary(names) { first, _ in first }
    }

    func calendars() throws -> [CalendarInfo] {
        try connection.rows("SELECT name, color, event_count FROM calendar WHERE retired IS NULL") {
            CalendarInfo(name: $0.text(0), color: CalendarColor($0.text(1)), eventCount: $0.integer(2))
        }.sorted { $0.name < $1.name }
    }

    func headers() throws -> [CalendarHeader] {
        try calendarNames.values.sorted().compactMap(header(named:))
    }

    func header(named name: String) throws -> CalendarHeader? {
        try connection.rows("SELECT chosen_color, header FROM calendar WHERE name = ? AND retired IS NULL", .text(name))
        {
            CalendarHeader(name: name, chosenColor: CalendarColor($0.text(0)), text: $0.blob(1))
        }.first
    }

    func series(touching days: ClosedRange<Day>) throws -> [EventSeries] {
        let query =
            "SELECT row FROM item WHERE scale = ? AND first_day BETWEEN ? AND ? AND last_day >= ? AND retired IS NULL"
        let (first, last) = (days.lowerBound.number, days.upperBound.number)
        return try series(
            inRows: SpanScale.all.flatMap { scale in
                try connection.rows(
                    query, .integer(scale), .integer(first - SpanScale.longest(scale)), .integer(last), .integer(first)
                ) {
                    $0.integer(0)
                }
            })
    }

    func series(remindingOn days: ClosedRange<Day>) throws -> [EventSeries] {
        let query = "SELECT row FROM item NOT INDEXED WHERE first_alarm_day <= ? AND last_alarm_day >= ?"
        return try series(
            inRows: connection.rows(query, .integer(days.upperBound.number), .integer(days.lowerBound.number)) {
                $0.integer(0)
            })
    }

    /// A scan of compact, folded text is quicker to keep and to ask than an index, and finds any part of a word.
    func series(matching query: SearchQuery) throws -> [EventSeries] {
        var rows: [Int] = []
        try connection.run("SELECT row, text FROM search") {
            if query.matches(searchableText: $0.buffer(1)) { rows.append($0.integer(0)) }
        }
        return try series(inRows: rows)
    }

    func series(named name: String) throws -> [EventSeries] {
        let query = """
            SELECT row FROM item WHERE uid = ?1 AND retired IS NULL
            UNION SELECT row FROM item WHERE short_id >= ?2 AND short_id < ?2 || '~' AND retired IS NULL
            """
        return try series(inRows: connection.rows(query, .text(name), .text(name.lowercased())) { $0.integer(0) })
    }

    func item(inRow row: Int) throws -> (item: CalendarItem, id: String, calendar: String)? {
        let query =
            "SELECT uid, short_id, calendar, text, record FROM item JOIN body USING (row) WHERE row = ? AND retired IS NULL"
        return try connection.rows(query, .integer(row)) { row in
            var reader = RecordReader(row.buffer(4), zones: zones)
            let item = try reader.item(uid: row.text(0), text: row.buffer(3))
            return (item: item, id: row.text(1), calendar: try calendarName(row.integer(2)))
        }.first
    }

    func calendarName(_ id: Int) throws(StoreError) -> String {
        guard let name = calendarNames[id] else { throw .damaged(connection.path, "a calendar is missing") }
        return name
    }

    func forEachSummary(_ body: (ItemSummary) throws -> Void) throws {
        var usages: [[UInt8]: ZoneUsage] = [:]
        try connection.run("SELECT short_id, calendar, first_day, zones FROM item NOT INDEXED WHERE retired IS NULL") {
            try body(summary($0, usages: &usages))
        }
    }

    func forEachItem(where isWanted: (ItemSummary) -> Bool, _ body: (ListedItem) throws -> Void) throws {
        var usages: [[UInt8]: ZoneUsage] = [:]
        let query = "SELECT short_id, calendar, first_day, zones, uid, row FROM item WHERE retired IS NULL ORDER BY uid"
        try connection.run(query) { row in
            let (summary, number) = (try summary(row, usages: &usages), row.integer(5))
            guard isWanted(summary) else { return }
            let missing = { StoreError.damaged(connection.path, "an event's text is missing") }
            guard
                let text = try connection.rows(
                    "SELECT text FROM body WHERE row = ?", .integer(number), map: { $0.blob(0) }
                ).first
            else { throw missing() }
            let listed = ListedItem(summary, uid: row.text(4), text: text) {
                guard let found = try item(inRow: number) else { throw missing() }
                return found.item
            }
            try body(listed)
        }
    }

    private func summary(_ row: Row, usages: inout [[UInt8]: ZoneUsage]) throws -> ItemSummary {
        var reader = RecordReader(row.buffer(3), zones: zones)
        let key = row.blob(3)
        let usage = try usages[key] ?? reader.usage()
        if usages[key] == nil { usages[key] = usage }
        let firstDay = row.optionalInteger(2).map(Day.init(number:))
        return ItemSummary(
            id: row.text(0), calendar: try calendarName(row.integer(1)), firstDay: firstDay, usage: usage)
    }

    private func series(inRows rows: [Int]) throws -> [EventSeries] {
        try rows.sorted().compactMap { row in
            try item(inRow: row).flatMap { $0.item.series(id: $0.id, calendar: $0.calendar) }
        }
    }
}
