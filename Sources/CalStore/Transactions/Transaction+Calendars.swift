import CalICS
import CalSupport

extension Transaction {
    mutating func createCalendar(_ name: String) throws {
        guard snapshot.calendarIDs[name] == nil else { throw nameIsTaken(name) }
        try save(CalendarHeader(name: name), asCalendar: newCalendarID())
    }

    /// Changes a calendar's name or colour.
    mutating func updateCalendar(_ name: String, _ update: (inout CalendarHeader) -> Void) throws {
        guard let current = try snapshot.currentRevision(ofCalendar: snapshot.calendarIDs[name]) else {
            throw noSuchCalendar(name)
        }

        var header = current.header
        update(&header)
        guard isFree(header.name, for: current.calendar) else { throw nameIsTaken(header.name) }

        if header != current.header {
            try save(header, asCalendar: current.calendar)
        }
    }

    /// Returns how many events the calendar had.
    @discardableResult
    mutating func removeCalendar(_ name: String) throws -> Int {
        guard let id = snapshot.calendarIDs[name] else { throw noSuchCalendar(name) }

        let items = try currentItems(inCalendar: id)
        for item in items {
            try retire(item, calendar: id)
        }

        try retireHeader(ofCalendar: id)
        try connection.run("DELETE FROM calendar WHERE id = ?", .integer(id))
        snapshot.setName(nil, ofCalendar: id)
        return items.reduce(0) { $0 + $1.eventCount }
    }

    mutating func calendarID(creating name: String) throws -> Int {
        if let id = snapshot.calendarIDs[name] {
            return id
        }

        let id = try newCalendarID()
        try save(CalendarHeader(name: name), asCalendar: id)
        return id
    }

    func newCalendarID() throws -> Int {
        let id = try connection.number(after: "SELECT last_calendar FROM state")
        try connection.run("UPDATE state SET last_calendar = ?", .integer(id))
        return id
    }

    /// Gives a calendar a new revision. It need not have a current one.
    mutating func save(_ header: CalendarHeader, asCalendar id: Int) throws {
        try retireHeader(ofCalendar: id)

        let revision = CalendarRevision(
            id: try tables.calendarRevisions.nextID(), calendar: id, header: header, madeBy: sequence)
        try tables.calendarRevisions.insert(revision)
        try tables.derived.save(revision)
        snapshot.setName(header.name, ofCalendar: id)
    }

    func isFree(_ name: String, for calendar: Int) -> Bool {
        let owner = snapshot.calendarIDs[name]
        return owner == nil || owner == calendar
    }

    private mutating func retireHeader(ofCalendar id: Int) throws {
        for revision in try connection.integers("SELECT revision FROM calendar WHERE id = ?", .integer(id)) {
            try tables.calendarRevisions.retire(revision, by: sequence)
        }
        hasChangedAnything = true
        hasChangedACalendar = true
    }

    private func nameIsTaken(_ name: String) -> StoreError {
        StoreError(
            .invalidCalendarName, path: connection.path,
            "there is a calendar called \(name.quoted) already; choose another name")
    }

    private func noSuchCalendar(_ name: String) -> StoreError {
        let names = snapshot.calendarIDs.keys.sorted()
        let remedy: String
        if let nearest = name.nearest(in: names) {
            remedy = "did you mean \(nearest.quoted)?"
        } else if names.isEmpty {
            remedy = "the store has none"
        } else {
            remedy = "the store has \(names.prefix(10).map(\.quoted).listed())"
        }
        return StoreError(
            .noSuchCalendar, path: connection.path, "there is no calendar called \(name.quoted); \(remedy)")
    }
}
