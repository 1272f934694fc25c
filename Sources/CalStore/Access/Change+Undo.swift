import CalICS

/// Undo is a new change that restores what one step touched, merged over what has come since. Redo does
/// the same to an undo, and is a step again.
extension Change {
    /// Takes back the last step, and returns its label. Gives `nil` if there is none.
    mutating func undoLastStep() throws -> String? {
        guard let step = try tables.changes.changes().last(where: \.canBeUndone) else {
            try tables.changes.requireIntact()
            return nil
        }

        for calendar in try takeBack(step) {
            try removeIfEmpty(calendar: calendar)
        }
        return step.label
    }

    /// Takes back the last undo, and returns the label of its step. Gives `nil` if there is none.
    mutating func redoLastUndo() throws -> String? {
        guard let undo = try tables.changes.changes().last(where: \.canBeRedone) else { return nil }
        isRedo = true

        // A calendar that was only emptied would keep its remote, and the next sync would delete everything there.
        for calendar in try takeBack(undo) {
            try removeCalendar(calendar)
        }
        return undo.label
    }

    /// Restores what `step` touched. Returns the names of the calendars that it made, which are left in place.
    private mutating func takeBack(_ step: ChangeRecord) throws -> [String] {
        let calendars = try tables.calendarRevisions.revisions(touchedBy: step.sequence)
        let before = calendars.filter { $0.madeBy != step.sequence }
        let after = calendars.filter { $0.retiredBy != step.sequence }
        for old in before {
            try restore(old, changedTo: after.first { $0.calendar == old.calendar })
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
        return made.compactMap { snapshot.calendarNames[$0.calendar] }
    }

    /// Brings a calendar back, or takes back each change to its header that still stands.
    private mutating func restore(_ old: CalendarRevision, changedTo new: CalendarRevision?) throws {
        var header = old.header
        if let new = new?.header {
            guard let current = try snapshot.currentRevision(ofCalendar: old.calendar)?.header else { return }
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

        header.name = header.name.numbered { isFree($0, for: old.calendar) }
        try save(header, asCalendar: old.calendar)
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
