import CalEvents
import CalICS
import CalSupport

/// The kinds of item that a calendar on a server may be limited to. The raw values are those of RFC 5545.
package enum ItemKind: String, Sendable {
    case event = "VEVENT"
    case toDo = "VTODO"

    var noun: String { self == .event ? "event" : "to-do" }
}

extension Snapshot {
    func calendarName(meantBy typed: String) -> String {
        CalendarInfo.name(meantBy: typed.trimmed, among: calendarIDs.keys)
    }

    /// Those of these calendars that are on no remote, if the store has any.
    func localCalendars(among names: some Sequence<String>) throws -> [String] {
        guard try connection.integer("SELECT EXISTS (SELECT 1 FROM remote)") != 0 else { return [] }
        return try names.sorted().filter { try calendarIDs[$0] != nil && link(ofCalendar: $0) == nil }
    }

    func link(ofCalendar name: String) throws -> CalendarLink? {
        try calendarIDs[name].flatMap(tables.remotes.link(ofCalendar:))
    }
}

extension Transaction {
    func validName(_ name: String) throws(StoreError) -> String {
        try name.validCalendarName(inStore: connection.path)
    }

    /// The calendar that a person means by `typed`, if it takes items of that kind. It need not exist.
    func destination(_ typed: String, for kind: ItemKind) throws -> String {
        let name = snapshot.calendarName(meantBy: try validName(typed))
        guard try snapshot.link(ofCalendar: name)?.takes(kind) != false else {
            throw EventError(
                .unsuitableCalendar, "the server takes no \(kind.noun)s in \(name.quoted); choose another calendar")
        }
        return name
    }

    /// Where a new item goes that names no calendar.
    func defaultCalendar(for kind: ItemKind, preferring preferred: String?) throws -> String {
        if let name = preferred.map(snapshot.calendarName(meantBy:)) {
            // A sync may have renamed it.
            return try calendars(onceNamed: [name])[name] ?? name
        }

        let links = try tables.remotes.all().flatMap { try tables.remotes.links(of: $0.id) }
        let usable = links.filter { !$0.isReadOnly && $0.takes(kind) && snapshot.calendarNames[$0.calendar] != nil }
        let only = [usable.filter(\.isDefault), usable].first { $0.count == 1 }?.first
        return only.flatMap { snapshot.calendarNames[$0.calendar] } ?? CalendarInfo.defaultName
    }

    /// Returns its name as it is stored.
    mutating func createCalendar(_ typed: String) throws -> String {
        let name = snapshot.calendarName(meantBy: try validName(typed))
        guard snapshot.calendarIDs[name] == nil else { throw nameIsTaken(name) }

        try save(CalendarHeader(name: name), asCalendar: newCalendarID())
        return name
    }

    /// Changes a calendar's name or colour. Returns the name that it had.
    mutating func updateCalendar(_ typed: String, _ update: (inout CalendarHeader) -> Void) throws -> String {
        let name = snapshot.calendarName(meantBy: typed)
        guard let current = try snapshot.currentRevision(ofCalendar: snapshot.calendarIDs[name]) else {
            throw noSuchCalendar(name)
        }

        var header = current.header
        update(&header)
        let rival = snapshot.calendarName(meantBy: header.name)
        guard isFree(rival, for: current.calendar) else { throw nameIsTaken(rival) }

        if header != current.header {
            try save(header, asCalendar: current.calendar)
        }
        return name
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

extension String {
    /// Names are kept as a file would give them back, so that an export imports into the same calendar.
    func validCalendarName(inStore path: String) throws(StoreError) -> String {
        guard !trimmed.isEmpty else {
            throw StoreError(.invalidCalendarName, path: path, "a calendar's name cannot be empty; choose another")
        }
        return trimmed
    }
}
