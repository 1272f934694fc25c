import CalEvents
import CalICS
import CalSupport

extension EventStore {
    /// Moves a series or a to-do to another calendar, as one step. Its ID and its text stay as they are.
    ///
    /// The next sync deletes it on the old calendar's remote, and creates it on the new one's.
    ///
    /// - Parameters:
    ///   - id: Its ID, the start of that, or its `UID`.
    ///   - calendar: Where it goes. That is made if needed.
    /// - Throws: `EventError` if `id` names nothing or several, if `calendar` holds its `UID` already, or while it
    ///   has a conflict from a sync; and ``StoreError``, as for a calendar that is read-only.
    public func move(_ id: String, to calendar: String) throws {
        let calendar = try validName(calendar)
        guard exists, !id.isEmpty else { throw EventError.noSuchItem(id) }

        try change(.edit) { change in
            let stored = try change.item(identifiedBy: id)
            change.label = "moving \(stored.title.quoted) to \(calendar.quoted)"
            try change.move(stored, to: calendar)
        }
    }
}

extension Transaction {
    fileprivate func item(identifiedBy name: String) throws -> HeldItem {
        let candidates = try snapshot.revisions(named: name).map(snapshot.wholeItem)
        let byID = candidates.filter { $0.id == name.lowercased() }
        let byUID = candidates.filter { $0.item.uid == name }

        guard let matches = [byID, byUID, candidates].first(where: { !$0.isEmpty }) else {
            throw EventError.noSuchItem(name)
        }
        guard matches.count == 1 else {
            let examples = matches.prefix(5).map { "\($0.id) (\($0.title.quoted) in \($0.calendar))" }
            throw EventError(.ambiguousEvent, "\(name.quoted) could be several; use \(examples.listed("or"))")
        }
        return matches[0]
    }

    mutating func move(_ stored: HeldItem, to calendar: String) throws {
        guard calendar != stored.calendar else { return }

        try requireWritable(calendar)
        if let other = try item(uid: stored.item.uid, in: calendar) {
            throw EventError.uidIsTaken(by: other.title, id: other.id, in: calendar)
        }

        // The owner's side of a conflict is kept with the calendar, and would be left behind.
        let conflicts = snapshot.calendarIDs[stored.calendar].map {
            ConflictTable(connection: connection, calendar: $0)
        }
        guard try conflicts?.conflict(uid: stored.item.uid) == nil else {
            throw EventError(.invalidEdit, "\(stored.title.quoted) has a conflict from a sync; resolve that first")
        }

        try remove(uid: stored.item.uid, from: stored.calendar)
        try insert(PreparedItem(stored.item), calendar: calendarID(creating: calendar), preferredID: stored.id)
    }
}

extension HeldItem {
    fileprivate var title: String { series?.summary ?? toDo?.summary ?? item.uid }
}

extension EventError {
    static func uidIsTaken(by title: String, id: String, in calendar: String) -> EventError {
        EventError(
            .invalidEdit,
            "\(calendar.quoted) has \(title.quoted) (\(id)) under the same UID already; "
                + "delete that first, or choose another calendar")
    }

    fileprivate static func noSuchItem(_ name: String) -> EventError {
        EventError(.noSuchEvent, "no event or to-do has the ID or UID \(name.quoted); listings and searches show IDs")
    }
}
