/// The names of a store's calendars by their IDs, and the other way round.
struct CalendarNames {
    private(set) var byID: [Int: String] = [:]
    private(set) var ids: [String: Int] = [:]

    /// A sync makes several transactions for each calendar, so the names are read again only if they may have changed.
    init(_ connection: Connection) throws {
        // A new or renamed calendar has a new revision, and a removed one lowers the count.
        let query = "SELECT made_by, checksum, (SELECT count(*) FROM calendar) FROM calendar_revision ORDER BY id DESC"
        let state = try connection.row(query + " LIMIT 1") { (0..<3).map($0.integer) } ?? []
        if let known = connection.calendarNames, known.state == state {
            self = known.names
            return
        }

        for (id, name) in try connection.rows("SELECT id, name FROM calendar", map: { ($0.integer(0), $0.text(1)) }) {
            set(name, ofCalendar: id)
        }
        connection.calendarNames = (state, self)
    }

    mutating func set(_ name: String?, ofCalendar id: Int) {
        if let oldName = byID[id] {
            ids[oldName] = nil
        }
        byID[id] = name
        if let name {
            ids[name] = id
        }
    }
}
