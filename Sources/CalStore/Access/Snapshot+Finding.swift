import CalDates
import CalEvents
import CalSupport

/// Which series a question needs, from the derived tables alone.
extension Snapshot {
    func series(touching days: ClosedRange<Day>) throws -> [EventSeries] {
        var revisions: [Int] = []
        try forEachSpan(touching: days) { revisions.append($0.revision) }
        return try series(inRevisions: revisions)
    }

    func series(remindingOn days: ClosedRange<Day>) throws -> [EventSeries] {
        let reach = DerivedTables.usualAlarmReach
        var revisions: Set<Int> = []
        try forEachSpan(touching: (days.lowerBound - reach)...(days.upperBound + reach)) { span in
            if span.mayRemind(on: days) {
                revisions.insert(span.revision)
            }
        }

        let query = """
            SELECT revision FROM item INDEXED BY item_by_far_alarm
            WHERE (\(DerivedTables.hasFarAlarm)) AND first_alarm_day <= ? AND last_alarm_day >= ?
            """
        revisions.formUnion(
            try connection.integers(query, .integer(days.upperBound.number), .integer(days.lowerBound.number)))
        return try series(inRevisions: revisions)
    }

    func series(matching query: SearchQuery) throws -> [EventSeries] {
        try series(inRevisions: tables.search.revisions(matching: query))
    }

    /// Their keys are revisions.
    func entries(for selection: SeriesSelection) throws -> [Candidates.Entry] {
        switch selection {
        case .occurring(let window, let viewer): try entries(occurringIn: window, for: viewer)
        case .matching(let query): try entries(matching: query)
        }
    }

    private func entries(occurringIn window: Window, for viewer: Zone) throws -> [Candidates.Entry] {
        var entries: [Candidates.Entry] = []
        try forEachSpan(touching: window.days) { span in
            let liesInside = window.days.contains(span.firstDay) && window.days.contains(span.lastDay)
            if try liesInside || span.timetable(zones: tables.zones)?.mayOccur(in: window, for: viewer) != false {
                entries.append(Candidates.Entry(key: span.revision, firstDay: span.firstDay))
            }
        }
        return entries
    }

    private func entries(matching query: SearchQuery) throws -> [Candidates.Entry] {
        try tables.search.revisions(matching: query).map { revision in
            let entry = try connection.row("SELECT first_day FROM item WHERE revision = ?", .integer(revision)) {
                Candidates.Entry(key: revision, firstDay: Day(number: $0.integer(0)))
            }
            guard let entry else { throw StoreError.damaged(connection.path, "an event that was found is missing") }
            return entry
        }
    }

    private func forEachSpan(touching days: ClosedRange<Day>, _ body: (IndexedSpan) throws -> Void) throws {
        let first = days.lowerBound.number
        let last = days.upperBound.number

        for scale in SpanScale.all {
            let earliestStart = first - SpanScale.longest(scale)
            try connection.run(
                IndexedSpan.query, .integer(scale), .integer(earliestStart), .integer(last), .integer(first)
            ) { try body(IndexedSpan(row: $0)) }
        }
    }
}

/// An entry of the index of spans. Like its row, it is valid only until the next.
private struct IndexedSpan {
    static let query: String = """
        SELECT revision, first_day, last_day, first_alarm_day, last_alarm_day, timetable FROM item
        WHERE scale = ? AND first_day BETWEEN ? AND ? AND last_day >= ?
        """

    let row: Row

    var revision: Int { row.integer(0) }
    var firstDay: Day { Day(number: row.integer(1)) }
    var lastDay: Day { Day(number: row.integer(2)) }

    func mayRemind(on days: ClosedRange<Day>) -> Bool {
        guard let firstAlarmDay = row.optionalInteger(3) else { return false }
        return firstAlarmDay <= days.upperBound.number && row.integer(4) >= days.lowerBound.number
    }

    func timetable(zones: ZoneTable) throws -> OccurrenceFilter? {
        var reader = ByteReader(row.buffer(5), zones: zones)
        guard !reader.isAtEnd else { return nil }
        return try reader.timetable()
    }
}
