import CalEvents
import CalICS
import CalSupport

extension Transaction {
    /// The one series that `name` stands for, and the item that holds it.
    func series(identifiedBy name: String, among calendars: Set<String>) throws -> (item: HeldItem, series: EventSeries)
    {
        guard !name.isEmpty else { throw EventError.noSuchEvent(name) }

        var candidates = try snapshot.revisions(named: name).map(snapshot.wholeItem)
        if !calendars.isEmpty {
            candidates.removeAll { !calendars.contains($0.calendar) }
        }

        let series = try EventList(series: candidates.compactMap(\.series)).series(identifiedBy: name)
        guard let stored = candidates.first(where: { $0.id == series.id }) else { throw EventError.noSuchEvent(name) }
        return (stored, series.owned(by: owner))
    }

    func item(withID id: String) throws -> HeldItem? {
        let revision = try connection.row("SELECT revision FROM item WHERE short_id = ?", .text(id)) { $0.integer(0) }
        return try revision.map(snapshot.wholeItem)
    }

    /// Saves a series over the one that it was read as, or else over the one that has its `UID` in its calendar.
    mutating func saveWhole(_ series: EventSeries) throws -> EventSeries {
        if let origin = try item(withID: series.id), origin.series?.uid == series.uid {
            return try replace(origin, with: [series])[0]
        }
        return try saveStamped(series, over: item(uid: series.uid, in: series.calendar))
    }

    /// Adds an event. An override joins its series, and a main event takes the place of the series with its `UID`.
    mutating func add(_ event: Event, to calendar: String) throws -> EventSeries {
        let stored = try item(uid: event.uid, in: calendar)
        let series = (stored?.series ?? EventSeries(nil, calendar: calendar)).adding(event)
        return try saveStamped(series, over: stored)
    }

    /// Puts some series, or none, in the place of a stored one. Returns them as they are stored.
    mutating func replace(_ stored: HeldItem, with replacements: [EventSeries]) throws -> [EventSeries] {
        let stored = try follow(stored, to: replacements)
        let successor = replacements.firstIndex { $0.uid == stored.item.uid && $0.calendar == stored.calendar }
        if successor == nil {
            try removeEvents(of: stored)
        }

        var saved = replacements
        if let successor, replacements[successor] != stored.series {
            saved[successor] = try saveStamped(replacements[successor], over: stored)
        }
        for index in replacements.indices where index != successor {
            saved[index] = try saveBeside(replacements[index], cameFrom: stored)
        }
        return saved
    }

    /// Notes that the owner has answered an invitation under this address.
    func rememberOwnAddress(_ address: String) throws {
        guard !isDryRun else { return }
        for key in OwnAddresses([address]).keys {
            try connection.run("INSERT OR IGNORE INTO address (address) VALUES (?)", .text(key))
        }
    }

    /// Moves an item to the calendar that its series was given, so that it keeps its ID and all its text.
    private mutating func follow(_ stored: HeldItem, to replacements: [EventSeries]) throws -> HeldItem {
        let uid = stored.item.uid
        let versions = replacements.filter { $0.uid == uid }
        let stays = versions.contains { $0.calendar == stored.calendar }
        guard !isDryRun, !stays, let calendar = versions.first?.calendar else { return stored }

        // A to-do with the same UID, here or there, stays where it is, and the events are then saved anew.
        guard stored.item.others.isEmpty, try item(uid: uid, in: calendar) == nil else { return stored }

        try move(stored, to: calendar)
        return try item(uid: uid, in: calendar) ?? stored
    }

    private mutating func saveStamped(_ series: EventSeries, over stored: HeldItem?) throws -> EventSeries {
        let stamped = series.stamped(over: stored?.series?.owned(by: owner), at: now)
        return try save(stamped, over: stored, at: now).owned(by: owner)
    }

    /// Saves a series under another `UID` or in another calendar, where it must not take the place of any event.
    private mutating func saveBeside(_ series: EventSeries, cameFrom origin: HeldItem) throws -> EventSeries {
        let occupant = try item(uid: series.uid, in: series.calendar)
        if let other = occupant?.series {
            throw EventError.uidIsTaken(by: other.summary, id: other.id, in: series.calendar)
        }

        var series = series
        if series.uid == origin.item.uid {
            series = series.stamped(over: origin.series?.owned(by: owner), at: now)
        }
        return try save(series, over: occupant, at: now).owned(by: owner)
    }
}
