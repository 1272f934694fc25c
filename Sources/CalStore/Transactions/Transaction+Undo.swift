import CalICS

/// Undo is a new change that restores what one step touched, merged over what has come since. Redo does
/// the same to an undo, and is a step again.
extension Transaction {
    /// Takes back the last step, and returns its label. Gives `nil` if there is none.
    mutating func undoLastStep() throws -> String? {
        guard let step = try tables.changes.changes().last(where: \.canBeUndone) else {
            try tables.changes.requireIntact()
            return nil
        }

        try takeBack(step) { try $0.removeIfEmpty(calendar: $1) }
        return step.label
    }

    /// Takes back the last undo, and returns the label of its step. Gives `nil` if there is none.
    mutating func redoLastUndo() throws -> String? {
        guard let undo = try tables.changes.changes().last(where: \.canBeRedone) else { return nil }
        isRedo = true

        // A calendar that was only emptied would keep its remote, and the next sync would delete everything there.
        try takeBack(undo) { try $0.removeCalendar($1) }
        return undo.label
    }

    /// Restores what `step` touched. `discard` gets the name of each calendar that it made.
    private mutating func takeBack(_ step: ChangeRecord, discard: (inout Transaction, String) throws -> Void) throws {
        let calendars = try tables.calendarRevisions.revisions(touchedBy: step.sequence)
        let before = calendars.filter { $0.madeBy != step.sequence }
        let after = calendars.filter { $0.retiredBy != step.sequence }
        var restored: [(calendar: Int, header: CalendarHeader)] = []
        for old in before {
            if let header = try restore(old, changedTo: after.first { $0.calendar == old.calendar }) {
                restored.append((old.calendar, header))
            }
        }

        // What the step added goes first, so that an item which it moved gets its ID back.
        let transitions = try snapshot.transitions(in: step)
        for transition in transitions.filter({ $0.before == nil }) + transitions.filter({ $0.before != nil }) {
            try restore(transition)
        }

        try tables.changes.markUndone(step.sequence, by: sequence)
        label = step.label
        hasChangedAnything = true

        let made = after.filter { new in !before.contains { $0.calendar == new.calendar } }
        for name in made.compactMap({ snapshot.calendarNames[$0.calendar] }) {
            try discard(&self, name)
        }

        // A batch may have given a calendar's name to a new one. That has just been discarded, so the name is free.
        for (calendar, header) in restored where snapshot.calendarIDs[header.name] == nil {
            try save(header, asCalendar: calendar)
        }
    }

    /// Brings a calendar back, or takes back each change to its header that still stands.
    ///
    /// - Returns: The header that it should have. If that name is taken, it was saved with a numbered one.
    private mutating func restore(_ old: CalendarRevision, changedTo new: CalendarRevision?) throws -> CalendarHeader? {
        var header = old.header
        if let new = new?.header {
            guard let current = try snapshot.currentRevision(ofCalendar: old.calendar)?.header else { return nil }
            if current.name != new.name {
                header.name = current.name
                header.formerNames = current.formerNames
            }
            if current.chosenColor != new.chosenColor {
                header.chosenColor = current.chosenColor
            }
            if current.text != new.text {
                header.text = current.text
            }
        }

        var saved = header
        saved.name = header.name.numbered { isFree($0, for: old.calendar) }
        try save(saved, asCalendar: old.calendar)
        return header
    }

    private mutating func restore(_ transition: ItemTransition) throws {
        let calendar = transition.identity.calendar
        guard snapshot.calendarNames[calendar] != nil else { return }

        let before = try transition.before.map(tables.revisions.revision)
        let current = try currentItem(uid: transition.identity.uid, calendar: calendar)

        var restored = try before.map(snapshot.readAgain) ?? CalendarItem(uid: transition.identity.uid)
        if try !showSame(current?.revision, transition.after) {
            let now = try item(inRevision: current?.revision, uid: restored.uid)
            let base = try item(inRevision: transition.after, uid: restored.uid)
            restored = try ThreeWayMerge(base: base, mine: restored, theirs: now).item
            restored.received = now.received
            restored.ownRevisions = now.ownRevisions
        }

        if let current {
            try retire(current, calendar: calendar)
        }
        if restored.componentCount > 0 {
            let id = before?.identity.shortID ?? current?.shortID
            try insert(PreparedItem(restored), calendar: calendar, preferredID: id)
        }
    }

    private func showSame(_ first: Int?, _ second: Int?) throws -> Bool {
        guard let first, let second, first != second else { return first == second }
        return try tables.revisions.revision(first).text.shownText == tables.revisions.revision(second).text.shownText
    }

    private func item(inRevision id: Int?, uid: String) throws -> CalendarItem {
        guard let id else { return CalendarItem(uid: uid) }
        return try snapshot.readAgain(tables.revisions.revision(id))
    }
}

/// The revisions that an item had before and after one change. `nil` is for an item that was not there.
struct ItemTransition {
    /// As the later of the two has it.
    var identity: ItemIdentity
    var before: Int?
    var after: Int?
}

extension Snapshot {
    /// What a change did to each item that it touched.
    func transitions(in change: ChangeRecord) throws -> [ItemTransition] {
        let query = """
            SELECT calendar, uid, short_id, id, retired_by FROM revision WHERE retired_by = ?1
            UNION SELECT calendar, uid, short_id, id, retired_by FROM revision WHERE id >= ?2 AND id < ?3
            ORDER BY uid, calendar, id
            """
        var transitions: [ItemTransition] = []
        let made = change.revisions

        try connection.run(query, .integer(change.sequence), .integer(made.lowerBound), .integer(made.upperBound)) {
            row in
            let identity = ItemIdentity(calendar: row.integer(0), uid: row.text(1), shortID: row.text(2))
            let id = row.integer(3)
            if transitions.last?.identity.isSameItem(as: identity) != true {
                transitions.append(ItemTransition(identity: identity))
            }

            let last = transitions.count - 1
            transitions[last].identity = identity
            if !made.contains(id) {
                transitions[last].before = id
            } else if row.optionalInteger(4) != change.sequence {
                transitions[last].after = id
            }
        }
        return transitions.filter { $0.before != nil || $0.after != nil }
    }
}

extension ItemIdentity {
    fileprivate func isSameItem(as other: ItemIdentity) -> Bool {
        calendar == other.calendar && uid.utf8.elementsEqual(other.uid.utf8)
    }
}
