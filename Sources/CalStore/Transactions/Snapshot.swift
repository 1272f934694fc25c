import CalDates
import CalEvents
import CalICS
import CalSupport

/// The queries of a store, inside one transaction.
struct Snapshot {
    let tables: Tables
    let reader: ItemReader
    /// The addresses that the store was opened with, and those that have answered invitations in it.
    let owner: OwnAddresses
    private var names: CalendarNames

    var connection: Connection { tables.connection }
    var calendarNames: [Int: String] { names.byID }
    var calendarIDs: [String: Int] { names.ids }

    init(_ connection: Connection, zones: ZoneDatabase, ownAddresses: [String]) throws {
        tables = Tables(connection, zones: zones)
        reader = ItemReader(zones: zones)
        owner = OwnAddresses(try ownAddresses + connection.rows("SELECT address FROM address") { $0.text(0) })
        names = try CalendarNames(connection)
    }

    /// Keeps the names in step with a change. `nil` removes the calendar.
    mutating func setName(_ name: String?, ofCalendar id: Int) {
        names.set(name, ofCalendar: id)
    }

    func calendarName(_ id: Int) throws(StoreError) -> String {
        guard let name = calendarNames[id] else { throw .damaged(connection.path, "a calendar is missing") }
        return name
    }

    func calendars() throws -> [CalendarInfo] {
        // The oldest choose their colours first, so that a new calendar changes none.
        let calendars = try connection.rows("SELECT name, color, event_count FROM calendar ORDER BY id") { row in
            CalendarInfo(name: row.text(0), color: CalendarColor(row.text(1)), eventCount: row.integer(2))
        }
        return calendars.withDistinctColors().sorted { $0.name < $1.name }
    }

    func currentRevision(ofCalendar id: Int?) throws -> CalendarRevision? {
        let revision = try connection.integers("SELECT revision FROM calendar WHERE id = ?", .integer(id)).first
        return try revision.map(tables.calendarRevisions.revision)
    }

    func series(named name: String) throws -> [EventSeries] {
        try series(inRevisions: revisions(named: name))
    }

    func toDos(named name: String) throws -> [ToDo] {
        try toDos(inRevisions: revisions(named: name))
    }

    /// The to-dos that have a parent, open or not.
    func subtasks() throws -> [ToDo] {
        let all = try connection.integers("SELECT revision FROM item WHERE to_do <= ?", .integer(ToDoRank.closed.value))
        let related = try all.filter { try shownItem(of: tables.revisions.revision($0)).mayHaveParent }
        return try toDos(inRevisions: related).filter { $0.parentUID != nil }
    }

    func toDos(upTo rank: ToDoRank) throws -> [ToDo] {
        try toDos(inRevisions: connection.integers("SELECT revision FROM item WHERE to_do <= ?", .integer(rank.value)))
    }

    /// The to-dos among these current revisions, by ID.
    private func toDos(inRevisions ids: [Int]) throws -> [ToDo] {
        let items = try ids.sorted().map { id in
            let revision = try tables.revisions.revision(id)
            let calendar = try calendarName(revision.identity.calendar)
            return (item: try shownItem(of: revision), id: revision.identity.shortID, calendar: calendar)
        }.sorted { $0.id < $1.id }

        // A record holds no reading of a to-do, so each is parsed here.
        return items.indices.concurrentMap { items[$0].item.toDo(id: items[$0].id, calendar: items[$0].calendar) }
            .compactMap(\.self)
    }

    /// The current revisions of the items whose `UID` is `name`, or whose ID starts with it.
    func revisions(named name: String) throws -> [Int] {
        let query = """
            SELECT revision FROM item WHERE uid = ?1
            UNION SELECT revision FROM item WHERE short_id >= ?2 AND short_id < ?2 || '~'
            """
        return try connection.integers(query, .text(name), .text(name.lowercased()))
    }

    /// A current item with the versions behind it, as a merge or an edit needs it.
    func wholeItem(inRevision id: Int) throws -> HeldItem {
        let revision = try tables.revisions.revision(id)
        var item = try shownItem(of: revision)
        reader.addVersions(from: try revision.text.decoded(zones: tables.zones), to: &item)
        return HeldItem(
            id: revision.identity.shortID, calendar: try calendarName(revision.identity.calendar), item: item)
    }

    /// Reads the text of any revision, current or retired.
    func readAgain(_ revision: ItemRevision) throws -> CalendarItem {
        reader.item(uid: revision.identity.uid, from: try revision.text.decoded(zones: tables.zones))
    }

    /// The series of these current revisions, oldest first.
    func series(inRevisions ids: some Sequence<Int>) throws -> [EventSeries] {
        try ids.sorted().compactMap(series(inRevision:))
    }

    /// `nil` if the item has no event.
    func series(inRevision id: Int) throws -> EventSeries? {
        let revision = try tables.revisions.revision(id)
        let calendar = try calendarName(revision.identity.calendar)
        let item = try shownItem(of: revision)
        return item.series(id: revision.identity.shortID, calendar: calendar)?.owned(by: owner)
    }

    /// An item without the versions behind it. It comes from the revision's record, or else from its text.
    func shownItem(of revision: ItemRevision) throws -> CalendarItem {
        if revision.retiredBy == nil, let item = try recordedItem(of: revision) {
            return item
        }

        let shown = try revision.text.decoded(zones: tables.zones).shown
        return reader.item(uid: revision.identity.uid, from: ItemText(shown: shown))
    }

    /// `nil` if the record is empty, as that of an item with a large attachment is.
    private func recordedItem(of revision: ItemRevision) throws -> CalendarItem? {
        let query = "SELECT checksum, bytes FROM record WHERE revision = ?"
        let item = try connection.row(query, .integer(revision.id)) { row -> CalendarItem? in
            let record = row.buffer(1)
            var reader = ByteReader(record, zones: tables.zones)
            guard Checksum(record).value == row.integer(0) else { throw reader.damaged }
            guard !record.isEmpty else { return nil }

            return try revision.text.text.withUnsafeBytes { try reader.item(uid: revision.identity.uid, text: $0) }
        }

        guard let item else { throw StoreError.damaged(connection.path, "an event's record is missing") }
        return item
    }
}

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

    /// The candidates for a question. Their keys are revisions.
    func candidates(for selection: SeriesSelection) throws -> [Candidate] {
        switch selection {
        case .occurring(let window, let viewer): try candidates(occurringIn: window, for: viewer)
        case .matching(let query): try candidates(matching: query)
        case .matchingInAnyOrder(let query):
            try tables.search.revisions(matching: query).map { Candidate(key: $0, firstDay: Day(number: -Day.limit)) }
        }
    }

    private func candidates(occurringIn window: Window, for viewer: Zone) throws -> [Candidate] {
        var candidates: [Candidate] = []
        try forEachSpan(touching: window.days) { span in
            let liesInside = window.days.contains(span.firstDay) && window.days.contains(span.lastDay)
            if try liesInside || span.filter(zones: tables.zones)?.mayOccur(in: window, for: viewer) != false {
                candidates.append(Candidate(key: span.revision, firstDay: span.firstDay))
            }
        }
        return candidates
    }

    private func candidates(matching query: SearchQuery) throws -> [Candidate] {
        try tables.search.revisions(matching: query).map { revision in
            let candidate = try connection.row("SELECT first_day FROM item WHERE revision = ?", .integer(revision)) {
                Candidate(key: revision, firstDay: Day(number: $0.integer(0)))
            }
            guard let candidate else { throw StoreError.damaged(connection.path, "an event that was found is missing") }
            return candidate
        }
    }

    private func forEachSpan(touching days: ClosedRange<Day>, _ body: (IndexedSpan) throws -> Void) throws {
        let first = days.lowerBound.number
        let last = days.upperBound.number

        for scale in SpanScale.all {
            let earliestStart = first - SpanScale.maxLength(scale)
            try connection.run(
                IndexedSpan.query, .integer(scale), .integer(earliestStart), .integer(last), .integer(first)
            ) { try body(IndexedSpan(row: $0)) }
        }
    }
}

/// A row of the index of spans. It is valid only until the next is read.
private struct IndexedSpan {
    static let query = """
        SELECT revision, first_day, last_day, first_alarm_day, last_alarm_day, occurrence_filter FROM item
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

    func filter(zones: ZoneTable) throws -> OccurrenceFilter? {
        var reader = ByteReader(row.buffer(5), zones: zones)
        return reader.isAtEnd ? nil : try reader.occurrenceFilter()
    }
}
