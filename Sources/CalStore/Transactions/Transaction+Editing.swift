import CalEvents
import CalICS
import CalSupport

extension Transaction {
    /// The one item that `name` stands for: its ID, the start of that, or its `UID`.
    func item(identifiedBy name: String, kind: ItemKind?, among calendars: Set<String> = []) throws -> HeldItem {
        let calendars = calendars.map(snapshot.calendarName(meantBy:))
        let candidates = try snapshot.revisions(named: name).map(snapshot.wholeItem).filter { held in
            (calendars.isEmpty || calendars.contains(held.calendar)) && held.has(kind)
        }
        if let held = try candidates.one(identifiedBy: name) {
            return held
        }

        switch kind {
        case .event: throw EventError.noSuchEvent(name)
        case .toDo: throw EventError.noSuchToDo(name)
        case nil:
            throw EventError(
                .noSuchEvent, "no event or to-do has the ID or UID \(name.quoted); listings and searches show IDs")
        }
    }

    func series(identifiedBy name: String, among calendars: Set<String> = []) throws -> (HeldItem, EventSeries) {
        let held = try item(identifiedBy: name, kind: .event, among: calendars)
        guard let series = held.series else { throw EventError.noSuchEvent(name) }
        return (held, series.owned(by: owner))
    }

    func item(withID id: String) throws -> HeldItem? {
        try connection.integers("SELECT revision FROM item WHERE short_id = ?", .text(id)).first.map(snapshot.wholeItem)
    }

    /// Saves a series over the one that it was read as, or else over the one that has its `UID` in its calendar.
    mutating func saveWhole(_ series: EventSeries) throws -> EventSeries {
        if let origin = try item(withID: series.id), origin.series?.uid == series.uid {
            return try replace(origin, with: [series])[0]
        }

        var series = series
        series.calendar = try destination(series.calendar, for: .event)
        return try saveStamped(series, over: item(uid: series.uid, in: series.calendar))
    }

    /// Adds an event. An override joins its series, and a main event takes the place of the series with its `UID`.
    mutating func add(_ event: Event, to calendar: String) throws -> EventSeries {
        let calendar = try destination(calendar, for: .event)
        let stored = try item(uid: event.uid, in: calendar)
        let series = (stored?.series ?? EventSeries(nil, calendar: calendar)).adding(event)
        return try saveStamped(series, over: stored)
    }

    /// Puts some series, or none, in the place of a stored one. Returns them as they are stored.
    mutating func replace(_ stored: HeldItem, with replacements: [EventSeries]) throws -> [EventSeries] {
        var replacements = replacements
        for index in replacements.indices {
            replacements[index].calendar = try destination(replacements[index].calendar, for: .event, from: stored)
        }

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

    /// Returns the item in its new place.
    mutating func move(_ stored: HeldItem, to typed: String) throws -> HeldItem {
        let calendar = try destination(typed, for: stored.kind, from: stored)
        guard calendar != stored.calendar else { return stored }
        try requireRoom(for: stored, in: calendar)

        // The owner's side of a conflict is kept with the calendar, and would be left behind.
        if let id = snapshot.calendarIDs[stored.calendar],
            try ConflictTable(connection: connection, calendar: id).conflict(uid: stored.item.uid) != nil
        {
            throw EventError(
                .unsuitableCalendar, "\(stored.title.quoted) has a conflict from a sync; resolve that first")
        }

        try remove(uid: stored.item.uid, from: stored.calendar)
        let id = try insert(PreparedItem(stored.item), calendar: calendarID(creating: calendar), preferredID: stored.id)
        return HeldItem(id: id, calendar: calendar, item: stored.item)
    }

    mutating func add(_ toDo: ToDo, to calendar: String) throws -> ToDo {
        let calendar = try destination(calendar, for: .toDo)
        var new = try toDo.reconciled(after: nil, viewer: toDo.due?.zone ?? .utc)
        if new.status == nil, new.isOpen {
            new.status = .needsAction
        }

        let stored = try item(uid: new.uid, in: calendar)
        if let other = stored?.toDo {
            throw EventError.uidIsTaken(by: other.summary, id: other.id, in: calendar)
        }
        return try save(ToDoSeries(main: new), over: stored, in: calendar)
    }

    /// Returns the to-do as it is stored afterwards.
    mutating func changeToDo(in stored: HeldItem, _ body: (inout ToDoSeries) throws -> Void) throws -> ToDo {
        guard var series = stored.item.toDoSeries else { throw EventError.noSuchToDo(stored.id) }
        try body(&series)
        return try save(series, over: stored, in: stored.calendar)
    }

    private mutating func save(_ series: ToDoSeries, over stored: HeldItem?, in calendar: String) throws -> ToDo {
        let before = stored?.item ?? CalendarItem(uid: series.main.uid)
        let item = try before.replacingToDos(with: series, at: now)
        let id = try replace(stored, with: item, in: calendar)
        return item.toDo(id: id ?? series.main.id, calendar: calendar) ?? series.current
    }

    /// Notes that the owner has answered an invitation under this address.
    func rememberOwnAddress(_ address: String) throws {
        for key in OwnAddresses([address]).keys {
            try connection.run("INSERT OR IGNORE INTO address (address) VALUES (?)", .text(key))
        }
    }

    func requireRoom(for held: HeldItem, in calendar: String) throws {
        try requireWritable(calendar)
        if let other = try item(uid: held.item.uid, in: calendar) {
            throw EventError.uidIsTaken(by: other.title, id: other.id, in: calendar)
        }
    }

    /// The calendar that a stored item, or a part of it, is to go to.
    private func destination(_ typed: String, for kind: ItemKind, from stored: HeldItem) throws -> String {
        guard snapshot.calendarName(meantBy: typed) != stored.calendar else { return stored.calendar }

        let name = try destination(typed, for: kind)
        guard try snapshot.calendarIDs[name] != nil || snapshot.link(ofCalendar: stored.calendar) == nil else {
            let remedy = name.suggestion(from: snapshot.calendarIDs.keys.sorted(), else: "create it first")
            throw EventError(
                .unsuitableCalendar,
                "there is no calendar called \(name.quoted), and a move to a new one would take "
                    + "\(stored.title.quoted) off its server; \(remedy)")
        }
        return name
    }

    /// Moves an item to the calendar that its series was given, so that it keeps its ID and all its text.
    private mutating func moveIfAsked(_ stored: HeldItem, by replacements: [EventSeries]) throws -> HeldItem {
        let uid = stored.item.uid
        let versions = replacements.filter { $0.uid == uid }
        let stays = versions.contains { $0.calendar == stored.calendar }
        guard !stays, let calendar = versions.first?.calendar else { return stored }

        // A to-do with the same UID, here or there, stays where it is, and the events are then saved anew.
        guard stored.item.others.isEmpty, try item(uid: uid, in: calendar) == nil else { return stored }

        return try move(stored, to: calendar)
    }

    private mutating func saveStamped(_ series: EventSeries, over stored: HeldItem?) throws -> EventSeries {
        let stamped = series.stamped(over: stored?.series?.owned(by: owner), at: now)
        return try save(stamped, over: stored, at: now).owned(by: owner)
    }

    /// Saves a series under another `UID` or in another calendar, where it must not take the place of any event.
    private mutating func saveBeside(_ series: EventSeries, cameFrom origin: HeldItem) throws -> EventSeries {
        let occupant = try item(uid: series.uid, in: series.calendar)
        if occupant != nil, series.uid != origin.item.uid, SplitUID(series.uid).start != nil {
            // The series has been split at this instance before.
            return try saveBeside(series.renamed(to: Event.randomUID()), cameFrom: origin)
        }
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
    var kind: ItemKind { item.events.isEmpty ? .toDo : .event }

    fileprivate func has(_ kind: ItemKind?) -> Bool {
        switch kind {
        case nil: true
        case .event: !item.events.isEmpty
        case .toDo: toDo != nil
        }
    }
}

extension [HeldItem] {
    /// Of those that may be meant by `name`, the one with that ID, or else with that `UID`, or else the only one.
    func one(identifiedBy name: String) throws(EventError) -> HeldItem? {
        guard !name.isEmpty else { return nil }

        let choices = [filter { $0.id == name.lowercased() }, filter { $0.item.uid == name }, self]
        guard let matches = choices.first(where: { !$0.isEmpty }) else { return nil }
        guard Set(matches.map(\.id)).count == 1 else {
            let examples = matches.sorted { $0.id < $1.id }.prefix(5).map { held in
                "\(held.id) (\(held.title.quoted) in \(held.calendar))"
            }
            let noun = Set(matches.map(\.kind)).count == 1 ? matches[0].kind.noun : "item"
            throw EventError(
                .ambiguousEvent, "\(name.quoted) could be \(matches.count.counted(noun)); use \(examples.listed("or"))")
        }
        return matches[0]
    }
}

extension EventError {
    static func uidIsTaken(by title: String, id: String, in calendar: String) -> EventError {
        EventError(
            .unsuitableCalendar,
            "\(calendar.quoted) has \(title.quoted) (\(id)) under the same UID already; "
                + "delete that first, or choose another calendar")
    }

    static func noExactID(_ id: String, of kind: String) -> EventError {
        EventError(.noSuchEvent, "no \(kind) has exactly the ID \(id.quoted); it may have been deleted, so read again")
    }
}
