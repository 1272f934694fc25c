import CalDates
import CalEvents
import CalICS

extension Snapshot {
    /// What led from one position to another, which is this snapshot's.
    func change(from old: StorePosition, to new: StorePosition) throws -> StoreChange {
        guard case .after(let seen, let oldEra) = old, case .after(let latest, let era) = new else {
            return .everything
        }
        guard era == oldEra, seen < latest else { return .everything }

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
            query, .integer(first.revisions.lowerBound), .integer(seen), .integer(StoreChange.detailLimit + 1))
        guard revisions.count <= StoreChange.detailLimit else { return nil }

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

    /// A retired revision has no record, so its text is read again.
    private func shownItem(of revision: ItemRevision) throws -> CalendarItem {
        guard revision.retiredBy != nil else { return try components(of: revision) }

        let shown = try revision.text.decoded(zones: tables.zones).shown
        return reader.item(uid: revision.identity.uid, from: ItemText(shown: shown))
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
