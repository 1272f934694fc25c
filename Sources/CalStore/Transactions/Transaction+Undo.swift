import CalEvents
import CalICS

/// Undo is a new change that restores what one step touched, merged over what has come since. Redo does
/// the same to an undo, and is a step again.
extension Transaction {
    struct TakenBack {
        let label: String
        /// The titles of the items that had to stay as they are.
        var leftBehind: [String] = []
    }

    mutating func undoLastStep() throws -> TakenBack {
        guard let step = try tables.changes.changes().last(where: \.canBeUndone) else {
            try tables.changes.requireIntact()
            throw StoreError(.nothingToUndo, path: connection.path, "there is nothing to undo")
        }
        return try takeBack(step) { try $0.removeIfEmpty(calendar: $1) }
    }

    mutating func redoLastUndo() throws -> TakenBack {
        guard let undo = try tables.changes.changes().last(where: \.canBeRedone) else {
            throw StoreError(.nothingToUndo, path: connection.path, "there is nothing to redo")
        }
        isRedo = true

        // A calendar that was only emptied would keep its remote, and the next sync would delete everything there.
        return try takeBack(undo) { try $0.removeCalendar($1) }
    }

    /// Restores what `step` touched. `discard` gets the name of each calendar that it made.
    private mutating func takeBack(_ step: ChangeRecord, discard: (inout Transaction, String) throws -> Void) throws
        -> TakenBack
    {
        let calendars = try tables.calendarRevisions.revisions(touchedBy: step.sequence)
        let before = calendars.filter { $0.madeBy != step.sequence }
        let after = calendars.filter { $0.retiredBy != step.sequence }
        var restored: [(calendar: Int, header: CalendarHeader)] = []
        for old in before {
            if let header = try restore(old, changedTo: after.first { $0.calendar == old.calendar }) {
                restored.append((old.calendar, header))
            }
        }

        let result = TakenBack(label: step.label, leftBehind: try restoreItems(of: step))
        try tables.changes.markUndone(step.sequence, by: sequence)
        hasChangedAnything = true

        let made = after.filter { new in !before.contains { $0.calendar == new.calendar } }
        for name in made.compactMap({ snapshot.calendarNames[$0.calendar] }) {
            try discard(&self, name)
        }

        // A batch may have given a calendar's name to a new one. That has just been discarded, so the name is free.
        for (calendar, header) in restored where snapshot.calendarIDs[header.name] == nil {
            try save(header, asCalendar: calendar)
        }
        return result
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

    /// Returns the titles of those that had to be left.
    private mutating func restoreItems(of step: ChangeRecord) throws -> [String] {
        let transitions = try snapshot.transitions(in: step).joiningMoves()
        var leftBehind: [String] = []
        var seriesStillSplit: Set<String> = []

        // What the step added goes first. If a later half has to stay, the earlier must not grow back over it.
        for transition in transitions.filter({ $0.before == nil }) + transitions.filter({ $0.before != nil }) {
            let uid = SplitUID(transition.identity.uid)
            guard !seriesStillSplit.contains(uid.root), let left = try restore(transition, of: step) else { continue }

            leftBehind.append(HeldItem(id: "", calendar: "", item: left).title)
            if uid.start != nil, transition.before == nil {
                seriesStillSplit.insert(uid.root)
            }
        }
        return leftBehind
    }

    /// Returns the item if it could not be made as it was.
    private mutating func restore(_ transition: ItemTransition, of step: ChangeRecord) throws -> CalendarItem? {
        let (uid, calendar) = (transition.identity.uid, transition.identity.calendar)
        let before = try transition.before.map(tables.revisions.revision)
        let current = try currentItem(uid: uid, calendar: calendar)
        var restored = try before.map(snapshot.readAgain) ?? CalendarItem(uid: uid)

        // What a sync has deleted since stays deleted.
        guard current != nil || transition.after == nil else { return nil }

        let home = before?.identity.calendar ?? calendar
        let isHomeTaken = try home != calendar && currentItem(uid: uid, calendar: home) != nil
        guard snapshot.calendarNames[home] != nil, !isHomeTaken else { return restored }

        if try !showSame(current?.revision, transition.after) {
            let now = try item(inRevision: current?.revision, uid: uid)
            let after = try item(inRevision: transition.after, uid: uid)

            // Answers, and what a server has rewritten, do not keep a new event from being taken back.
            let isUntouched = before == nil && now.isRewrite(of: after, owner: owner)
            restored = try ThreeWayMerge(base: isUntouched ? now : after, mine: restored, theirs: now).item
            restored.received = now.received
            restored.ownRevisions = now.ownRevisions
        }
        guard before != nil || restored.componentCount == 0 else { return restored }

        if let current {
            if step.origin != .import, restored.isMeeting {
                restored = try restored.outranking(item(inRevision: current.revision, uid: uid), owner: owner, at: now)
            }
            try retire(current, calendar: calendar)
        }
        if let before {
            try insert(PreparedItem(restored), calendar: home, preferredID: before.identity.shortID)
        }
        return nil
    }

    func showSame(_ first: Int?, _ second: Int?) throws -> Bool {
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
    /// Whether it has come from another calendar.
    var isMove = false
}

extension [ItemTransition] {
    /// With the removal and the addition that make up a move as one transition.
    func joiningMoves() -> [ItemTransition] {
        var removals: [String: ItemTransition] = [:]
        for transition in self where transition.after == nil {
            removals[transition.identity.shortID] = transition
        }

        var moved: Set<Int?> = []
        let joined = map { transition in
            guard transition.before == nil, let removal = removals[transition.identity.shortID],
                removal.identity.uid == transition.identity.uid
            else { return transition }

            moved.insert(removal.before)
            return ItemTransition(
                identity: transition.identity, before: removal.before, after: transition.after, isMove: true)
        }
        return joined.filter { $0.after != nil || !moved.contains($0.before) }
    }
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
