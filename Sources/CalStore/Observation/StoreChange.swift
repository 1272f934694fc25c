import CalDates
import CalEvents
import CalICS

/// What has changed in a store since its observer last heard: one change, or several that came in a row.
///
/// If ``affectsEverything``, the other properties are incomplete. ``affects(_:)`` and the other flags allow for that.
public struct StoreChange: Hashable, Sendable {
    /// What made a change.
    public enum Origin: Hashable, Sendable {
        /// An edit of an event, a to-do or a calendar, or a redo.
        case edit
        /// An import.
        case `import`
        /// An undo.
        case undo
        /// A sync.
        case sync
    }

    /// The most versions of events and to-dos that one value describes. An edit has two: before and after.
    static let maxVersions = 1000

    static let everything = StoreChange(
        affectsCalendarList: true, affectsToDos: true, affectsEverything: true)

    /// What made the changes, as far as the store still knows.
    public internal(set) var origins: Set<Origin> = []
    /// The names of the calendars that changed or whose contents did. A renamed one is there under both.
    public internal(set) var calendars: Set<String> = []
    /// The IDs of the series and to-dos that were added, changed or removed.
    public internal(set) var ids: Set<String> = []
    /// Where the changed series were or now are, for a viewer in any zone: stretches in order, which do not touch.
    ///
    /// Each series counts from its first day to its last, with a margin for zones.
    public internal(set) var days: [ClosedRange<Day>] = []
    /// Whether a calendar was made, removed, renamed or given other properties, such as a colour.
    public internal(set) var affectsCalendarList = false
    /// Whether a to-do may show differently.
    public internal(set) var affectsToDos = false
    /// Whether all must be read again.
    ///
    /// That is so when the store was made, removed, restored, repaired or upgraded, when its history no longer reaches
    /// back far enough, and when over 1,000 versions of events and to-dos came or went.
    public internal(set) var affectsEverything = false

    /// Whether an agenda or the marks of these days may show differently.
    public func affects(_ days: ClosedRange<Day>) -> Bool {
        affectsCalendarList || self.days.contains { $0.overlaps(days) }
    }
}

extension StoreChange.Origin {
    init(_ origin: ChangeOrigin) {
        switch origin {
        case .edit: self = .edit
        case .import, .stamps: self = .import
        case .undo: self = .undo
        case .remote: self = .sync
        }
    }
}

extension Snapshot {
    /// What led from one position to another, which is this snapshot's.
    func change(from old: StorePosition, to new: StorePosition) throws -> StoreChange {
        guard case .after(let seen, let oldGeneration) = old, case .after(let latest, let generation) = new else {
            return .everything
        }
        guard generation == oldGeneration, seen < latest else { return .everything }

        let records = try tables.changes.changes(after: seen)
        var change = try details(of: records, after: seen) ?? .everything
        change.origins = Set(records.map { StoreChange.Origin($0.origin) })
        return change
    }

    /// Gives `nil` if they are forgotten, or too many.
    private func details(of records: [ChangeRecord], after seen: Int) throws -> StoreChange? {
        let lastForgotten = try connection.integer("SELECT last_forgotten FROM state")
        guard seen >= lastForgotten, let first = records.first else { return nil }

        let query = """
            SELECT id FROM revision WHERE id >= ?1
            UNION ALL SELECT id FROM revision INDEXED BY revision_by_retirement WHERE retired_by > ?2 AND id < ?1
            LIMIT ?3
            """
        let revisions = try connection.integers(
            query, .integer(first.revisions.lowerBound), .integer(seen), .integer(StoreChange.maxVersions + 1))
        guard revisions.count <= StoreChange.maxVersions else { return nil }

        var change = StoreChange()
        change.calendars = try namesOfCalendars(changedAfter: seen)
        change.affectsCalendarList = !change.calendars.isEmpty
        // A to-do shows its calendar's name.
        change.affectsToDos = change.affectsCalendarList

        for id in revisions {
            try add(tables.revisions.revision(id), to: &change)
        }
        change.days = Self.joined(change.days)
        return change
    }

    private func namesOfCalendars(changedAfter seen: Int) throws -> Set<String> {
        let query = "SELECT DISTINCT name FROM calendar_revision WHERE made_by > ?1 OR retired_by > ?1"
        return Set(try connection.rows(query, .integer(seen)) { $0.text(0) })
    }

    private func add(_ revision: ItemRevision, to change: inout StoreChange) throws {
        change.ids.insert(revision.identity.shortID)
        if let name = calendarNames[revision.identity.calendar] {
            change.calendars.insert(name)
        }

        let item = try shownItem(of: revision)
        if let series = item.series(id: "", calendar: "") {
            change.days.append(series.span)
        }
        if item.toDoSeries != nil {
            change.affectsToDos = true
        }
    }

    private static func joined(_ spans: [ClosedRange<Day>]) -> [ClosedRange<Day>] {
        var stretches: [ClosedRange<Day>] = []
        for span in spans.sorted(by: { $0.lowerBound < $1.lowerBound }) {
            if let last = stretches.last, span.lowerBound - last.upperBound <= 1 {
                stretches[stretches.count - 1] = last.lowerBound...max(last.upperBound, span.upperBound)
            } else {
                stretches.append(span)
            }
        }
        return stretches
    }
}
