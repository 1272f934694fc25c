import CalDates

/// A remote as a store keeps it.
package struct RemoteRecord: Sendable {
    package let id: Int
    package let name: String
    package let kind: String
    package let url: String
    /// JSON, which only `CalSync` reads.
    package let settings: String
    package let lastSync: Instant?
}

/// Ties a calendar to one of a remote's. It outlasts the removal of the calendar, which then is not fetched again.
package struct CalendarLink: Hashable, Sendable {
    /// The calendar's ID.
    package let calendar: Int
    package let remote: Int
    package var href: String
    package var isReadOnly: Bool
    /// Stands for the state of the other side that the store has all of.
    package var mark: String?

    package init(calendar: Int, remote: Int, href: String, isReadOnly: Bool, mark: String? = nil) {
        self.calendar = calendar
        self.remote = remote
        self.href = href
        self.isReadOnly = isReadOnly
        self.mark = mark
    }
}

/// The remotes and their links.
package struct RemoteTable {
    let connection: Connection

    /// By name.
    package func all() throws -> [RemoteRecord] {
        try connection.rows("SELECT id, name, kind, url, settings, last_sync FROM remote ORDER BY name") { row in
            RemoteRecord(
                id: row.integer(0), name: row.text(1), kind: row.text(2), url: row.text(3), settings: row.text(4),
                lastSync: row.optionalInteger(5).map(Instant.init(seconds:)))
        }
    }

    package func add(name: String, kind: String, url: String, settings: String) throws -> RemoteRecord {
        let id = try connection.number(after: "SELECT max(id) FROM remote")
        try connection.run(
            "INSERT INTO remote (id, name, kind, url, settings) VALUES (?, ?, ?, ?, ?)",
            .integer(id), .text(name), .text(kind), .text(url), .text(settings))
        return RemoteRecord(id: id, name: name, kind: kind, url: url, settings: settings, lastSync: nil)
    }

    package func noteSync(of remote: Int, at time: Instant) throws {
        try connection.run("UPDATE remote SET last_sync = ? WHERE id = ?", .integer(time.seconds), .integer(remote))
    }

    /// Its calendars become local ones.
    package func remove(_ remote: Int) throws {
        for link in try links(of: remote) {
            try unlink(calendar: link.calendar)
        }
        try connection.run("DELETE FROM remote WHERE id = ?", .integer(remote))
    }

    package func links(of remote: Int) throws -> [CalendarLink] {
        let query = "SELECT calendar, href, is_read_only, token FROM link WHERE remote = ? ORDER BY calendar"
        return try connection.rows(query, .integer(remote)) { row in
            CalendarLink(
                calendar: row.integer(0), remote: remote, href: row.text(1), isReadOnly: row.integer(2) != 0,
                mark: row.optionalText(3))
        }
    }

    /// The name of the remote that a calendar comes from.
    package func nameOfRemote(ofCalendar calendar: Int) throws -> String? {
        let query = "SELECT name FROM link JOIN remote ON remote.id = link.remote WHERE calendar = ?"
        return try connection.row(query, .integer(calendar)) { $0.text(0) }
    }

    package func save(_ link: CalendarLink) throws {
        try connection.run(
            "INSERT OR REPLACE INTO link (calendar, remote, href, is_read_only, token) VALUES (?, ?, ?, ?, ?)",
            .integer(link.calendar), .integer(link.remote), .text(link.href), .integer(link.isReadOnly ? 1 : 0),
            .text(link.mark))
    }

    /// Forgets what was agreed. Conflicts stay, since they hold values that are nowhere else.
    package func unlink(calendar: Int) throws {
        try connection.run("DELETE FROM link WHERE calendar = ?", .integer(calendar))
        try connection.run("DELETE FROM agreement WHERE calendar = ?", .integer(calendar))
    }
}
