import CalEvents
import CalICS
import CalStore
import CalSupport

/// An open conflict, with all that resolving it takes.
struct StoredConflict {
    let calendar: Int
    let description: SyncConflict
    /// The item as it is now, and as it would be with the owner's values.
    let current: CalendarItem
    let mine: CalendarItem
}

extension EventStore {
    /// The open conflict of the item with this ID, start of an ID, or `UID`.
    public func conflict(identifiedBy id: String) throws -> SyncConflict {
        guard let conflict = try readSyncState({ try storedConflict(identifiedBy: id, in: $0) }) else {
            throw Self.noSuchConflict(id)
        }
        return conflict.description
    }

    /// Settles a conflict. Keeping your values is an edit like any other: the next sync sends it, and it can be undone.
    @discardableResult
    public func resolveConflict(_ id: String, keeping side: SyncConflict.Side) throws -> SyncConflict {
        guard exists else { throw Self.noSuchConflict(id) }

        return try changeSyncState(as: .edit) { state in
            let conflict = try storedConflict(identifiedBy: id, in: state)
            if side == .mine, !conflict.mine.saysSame(as: conflict.current) {
                state.setLabel("resolving \(conflict.description.summary.quoted)")
                try state.save(conflict.mine.succeeding(conflict.current), in: conflict.calendar)
            }

            try state.conflicts(in: conflict.calendar).remove(uid: conflict.description.uid)
            return conflict.description
        }
    }

    func storedConflicts(inCalendar calendar: Int, of state: SyncState) throws -> [StoredConflict] {
        guard let name = state.calendarNames[calendar] else { return [] }
        let table = state.conflicts(in: calendar)

        return try table.all().map { record in
            let versions = try OpenConflicts(table, store: self).versions(in: record)
            let held = try state.item(uid: record.uid, in: calendar)
            let current = held?.item ?? CalendarItem(uid: record.uid)
            let mine = try versions.choosingMine(in: current)

            let theirs = held?.item ?? versions.theirs
            let differences = mine.differences(from: theirs).filter { record.properties.contains($0.name) }
            let description = SyncConflict(
                id: held?.id ?? EventSeries.shortID(uid: record.uid, calendar: name), uid: record.uid, calendar: name,
                summary: theirs.title, properties: record.properties,
                differences: differences.map {
                    SyncConflict.Difference(
                        property: $0.name, occurrence: $0.occurrence, mine: $0.first, theirs: $0.second,
                        myEvent: $0.firstEvent, theirEvent: $0.secondEvent,
                        myToDo: $0.firstToDo, theirToDo: $0.secondToDo)
                })
            return StoredConflict(calendar: calendar, description: description, current: current, mine: mine)
        }
    }

    private func storedConflict(identifiedBy id: String, in state: SyncState) throws -> StoredConflict {
        let all = try state.calendarNames.keys.flatMap { try storedConflicts(inCalendar: $0, of: state) }
        var matches = all.filter { $0.description.uid == id || $0.description.id == id }
        if matches.isEmpty, !id.isEmpty {
            matches = all.filter { $0.description.id.hasPrefix(id.lowercased()) }
        }

        guard let match = matches.first else { throw Self.noSuchConflict(id) }
        guard matches.count == 1 else {
            let ids = matches.map(\.description.id).sorted().prefix(10)
            throw SyncError(.notFound, "\(id.quoted) fits several conflicts; use \(Array(ids).listed("or"))")
        }
        return match
    }

    private static func noSuchConflict(_ id: String) -> SyncError {
        SyncError(.notFound, "no conflict has the ID \(id.quoted); `remotes` lists those that are open")
    }
}
