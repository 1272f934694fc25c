import CalEvents
import CalICS
import CalSupport

extension Transaction {
    /// The item of the one series that `name` stands for.
    func item(ofSeriesIdentifiedBy name: String, among calendars: Set<String>) throws -> HeldItem? {
        let candidates = try items(named: name).filter { calendars.isEmpty || calendars.contains($0.calendar) }
        let series = try EventList(series: candidates.compactMap(\.series)).series(identifiedBy: name)
        return candidates.first { $0.id == series.id }
    }

    /// The item of the one series or to-do that `name` stands for.
    func item(identifiedBy name: String) throws -> HeldItem? {
        let candidates = try items(named: name)
        let byID = candidates.filter { $0.id == name.lowercased() }
        let byUID = candidates.filter { $0.item.uid == name }

        let matches = [byID, byUID].first { !$0.isEmpty } ?? candidates
        guard matches.count <= 1 else {
            let examples = matches.prefix(5).map { "\($0.id) (\($0.title.quoted) in \($0.calendar))" }
            throw EventError(.ambiguousEvent, "\(name.quoted) could be several; use \(examples.listed("or"))")
        }
        return matches.first
    }

    func item(withID id: String) throws -> HeldItem? {
        try connection.integers("SELECT revision FROM item WHERE short_id = ?", .text(id)).first.map(snapshot.wholeItem)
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
        let stored = try moveIfAsked(stored, by: replacements)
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

    mutating func move(_ stored: HeldItem, to calendar: String) throws {
        guard calendar != stored.calendar else { return }

        try requireWritable(calendar)
        if let other = try item(uid: stored.item.uid, in: calendar) {
            throw EventError.uidIsTaken(by: other.title, id: other.id, in: calendar)
        }

        // The owner's side of a conflict is kept with the calendar, and would be left behind.
        if let id = snapshot.calendarIDs[stored.calendar],
            try ConflictTable(connection: connection, calendar: id).conflict(uid: stored.item.uid) != nil
        {
            throw EventError(.invalidEdit, "\(stored.title.quoted) has a conflict from a sync; resolve that first")
        }

        try remove(uid: stored.item.uid, from: stored.calendar)
        try insert(PreparedItem(stored.item), calendar: calendarID(creating: calendar), preferredID: stored.id)
    }

    mutating func save(_ series: ToDoSeries, over stored: HeldItem?, in calendar: String) throws -> ToDo {
        let before = stored?.item ?? CalendarItem(uid: series.main.uid)
        let item = try before.replacingToDos(with: series, at: now)
        let id = try replace(stored, with: item, in: calendar)
        return item.toDo(id: id ?? series.main.id, calendar: calendar) ?? series.current
    }

    /// Notes that the owner has answered an invitation under this address.
    func rememberOwnAddress(_ address: String) throws {
        guard !isDryRun else { return }
        for key in OwnAddresses([address]).keys {
            try connection.run("INSERT OR IGNORE INTO address (address) VALUES (?)", .text(key))
        }
    }

    private func items(named name: String) throws -> [HeldItem] {
        try snapshot.revisions(named: name).map(snapshot.wholeItem)
    }

    /// Moves an item to the calendar that its series was given, so that it keeps its ID and all its text.
    private mutating func moveIfAsked(_ stored: HeldItem, by replacements: [EventSeries]) throws -> HeldItem {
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

extension HeldItem {
    var title: String { series?.summary ?? toDo?.summary ?? item.uid }
}

extension EventError {
    static func uidIsTaken(by title: String, id: String, in calendar: String) -> EventError {
        EventError(
            .invalidEdit,
            "\(calendar.quoted) has \(title.quoted) (\(id)) under the same UID already; "
                + "delete that first, or choose another calendar")
    }

    static func noExactID(_ id: String, of kind: String) -> EventError {
        EventError(.noSuchEvent, "no \(kind) has exactly the ID \(id.quoted); it may have been deleted, so read again")
    }
}
