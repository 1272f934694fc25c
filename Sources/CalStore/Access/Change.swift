import CalDates
import CalEvents
import CalICS
import CalSupport

/// One change to a store, inside its transaction. It becomes one step of the history, unless it changes nothing.
struct Change: ItemStorage {
    private(set) var snapshot: Snapshot
    private let history: History
    private let step: History.Step
    private let isDryRun: Bool
    private var nextRow: Int
    private var nextCalendarID: Int
    private var calendarIDs: [String: Int]
    /// Calendars whose rows are to be written at the end: with a new header, or only a new count.
    private var touched: [Int: (header: CalendarHeader?, addedEvents: Int)] = [:]
    private var storedZones: Set<Int> = []
    private var removedCalendar: Bool = false

    private var connection: Connection { snapshot.connection }

    init(_ snapshot: Snapshot, isDryRun: Bool = false) throws {
        (self.snapshot, self.isDryRun, history) = (snapshot, isDryRun, History(connection: snapshot.connection))
        step = try history.nextStep()
        nextRow = step.firstItem
        nextCalendarID = try snapshot.connection.integer("SELECT max(id) FROM calendar").limited(to: 1 << 62) + 1
        calendarIDs = Dictionary(snapshot.calendarNames.map { ($1, $0) }) { first, _ in first }
    }

    static func prepare(_ item: CalendarItem) -> PreparedItem { PreparedItem(item) }

    func header(named name: String) throws -> CalendarHeader? {
        try calendarIDs[name].flatMap { touched[$0]?.header } ?? snapshot.header(named: name)
    }

    func holders(of uid: String) throws -> [(calendar: String, fingerprint: Int?)] {
        try connection.rows("SELECT calendar, fingerprint FROM item WHERE uid = ? AND retired IS NULL", .text(uid)) {
            (try snapshot.calendarName($0.integer(0)), $0.optionalInteger(1))
        }
    }

    func item(uid: String, in calendar: String) throws -> CalendarItem? {
        try row(uid: uid, in: calendar).flatMap { try snapshot.item(inRow: $0.number)?.item }
    }

    func series(uid: String, in calendar: String) throws -> EventSeries? {
        try row(uid: uid, in: calendar).flatMap {
            try snapshot.item(inRow: $0.number)?.item.series(id: $0.id, calendar: calendar)
        }
    }

    func uids(in calendar: String) throws -> [String] {
        try connection.rows(
            "SELECT uid FROM item WHERE calendar = ? AND retired IS NULL", .integer(calendarIDs[calendar])
        ) { $0.text(0) }
    }

    mutating func save(_ header: CalendarHeader) {
        touched[calendarID(creating: header.name), default: (nil, 0)].header = header
    }

    mutating func put(_ item: PreparedItem, in calendar: String, fingerprint: Int?, isNew: Bool) throws {
        guard !isDryRun else { return }
        var shortID = isNew ? nil : try retire(uid: item.uid, in: calendar)
        let (calendarID, row) = (calendarID(creating: calendar), nextRow)
        var attempt = 0
        repeat {
            try connection.run(
                "INSERT INTO item VALUES (?,?,?,?,?,?,?,?,?,?,?,?,NULL) ON CONFLICT (short_id) WHERE retired IS NULL DO NOTHING",
                .integer(row), .integer(calendarID), .text(item.uid),
                .text(shortID.take() ?? EventSeries.shortID(uid: item.uid, calendar: calendar, attempt: attempt)),
                .integer(fingerprint), .integer(item.eventCount), .integer(item.span.map(SpanScale.of)),
                .integer(item.span?.lowerBound.number), .integer(item.span?.upperBound.number),
                .integer(item.alarmSpan?.lowerBound.number), .integer(item.alarmSpan?.upperBound.number),
                .blob(item.usage))
            attempt += 1
        } while connection.changeCount == 0
        try connection.run("INSERT INTO body VALUES (?,?,?)", .integer(row), .blob(item.text), .blob(item.record))
        try connection.run("INSERT INTO search VALUES (?,?)", .integer(row), .blob(item.searchableText))
        for (key, zone) in item.definedZones where storedZones.insert(key).inserted {
            var writer = RecordWriter()
            writer.put(definitionOf: zone)
            try connection.run("INSERT OR IGNORE INTO zone VALUES (?,?)", .integer(key), .blob(writer.bytes))
        }
        nextRow += 1
        touched[calendarID, default: (nil, 0)].addedEvents += item.eventCount
    }

    mutating func remove(uid: String, from calendar: String) throws {
        if !isDryRun { _ = try retire(uid: uid, in: calendar) }
    }

    /// Changes a calendar's name or colour.
    mutating func updateCalendar(_ name: String, _ update: (inout CalendarHeader) -> Void) throws {
        guard let old = try header(named: name), let id = calendarIDs[name] else { throw noSuchCalendar(name) }
        var header = old
        update(&header)
        guard calendarIDs[header.name] ?? id == id else {
            let message = "there is a calendar called \(header.name.quoted) already; choose another name"
            throw StoreError(.invalidCalendarName, path: connection.path, message)
        }
        if header != old { touched[id, default: (nil, 0)].header = header }
    }

    /// Returns how many events the calendar had.
    mutating func removeCalendar(_ name: String) throws -> Int {
        guard let id = calendarIDs[name] else { throw noSuchCalendar(name) }
        try connection.run(
            "UPDATE item SET retired = ? WHERE calendar = ? AND retired IS NULL", .integer(step.id), .integer(id))
        removedCalendar = true
        return try retireCalendar(id)
    }

    /// Writes the calendars that changed, and records the step.
    func finish(label: String) throws {
        guard !isDryRun, !touched.isEmpty || removedCalendar else { return }
        for (row, (id, change)) in zip(step.firstCalendar..., touched.sorted { $0.key < $1.key }) {
            let name = try snapshot.calendarName(id)
            let header = try change.header ?? snapshot.header(named: name) ?? CalendarHeader(name: name)
            let eventCount = try retireCalendar(id) &+ change.addedEvents
            try connection.run(
                "INSERT INTO calendar VALUES (?,?,?,?,?,?,NULL,?)", .integer(row), .integer(id), .text(header.name),
                .text(header.color?.description), .text(header.chosenColor?.description), .integer(eventCount),
                .blob(header.text))
        }
        try history.record(step, label: label)
    }

    private func row(uid: String, in calendar: String) throws -> (number: Int, id: String, eventCount: Int)? {
        let query = "SELECT row, short_id, event_count FROM item WHERE uid = ? AND calendar = ? AND retired IS NULL"
        return try connection.rows(query, .text(uid), .integer(calendarIDs[calendar])) {
            ($0.integer(0), $0.text(1), $0.integer(2).limited(to: 1 << 32))
        }.first
    }

    /// Returns the item's ID, if there was one.
    private mutating func retire(uid: String, in calendar: String) throws -> String? {
        guard let row = try row(uid: uid, in: calendar) else { return nil }
        try connection.run("UPDATE item SET retired = ? WHERE row = ?", .integer(step.id), .integer(row.number))
        touched[calendarID(creating: calendar), default: (nil, 0)].addedEvents -= row.eventCount
        return row.id
    }

    /// Returns how many events the calendar had.
    private func retireCalendar(_ id: Int) throws -> Int {
        let update = "UPDATE calendar SET retired = ? WHERE id = ? AND retired IS NULL RETURNING event_count"
        return try connection.rows(update, .integer(step.id), .integer(id)) { $0.integer(0) }.first ?? 0
    }

    private mutating func calendarID(creating name: String) -> Int {
        if let id = calendarIDs[name] { return id }
        defer { nextCalendarID += 1 }
        (calendarIDs[name], snapshot.calendarNames[nextCalendarID]) = (nextCalendarID, name)
        return nextCalendarID
    }

    private func noSuchCalendar(_ name: String) -> StoreError {
        let names = calendarIDs.keys.sorted()
        let others = names.isEmpty ? "the store has none" : "the store has \(names.prefix(10).map(\.quoted).listed())"
        let remedy = name.nearest(in: names).map { "did you mean \($0.quoted)?" } ?? others
        return StoreError(
            .noSuchCalendar, path: connection.path, "there is no calendar called \(name.quoted); \(remedy)")
    }
}
