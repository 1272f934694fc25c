/// What one change did to one item.
package struct ItemChange: Hashable, Sendable {
    /// The number of the change.
    package let sequence: Int
    package let origin: ChangeOrigin
    /// The ID of the item's calendar, which no rename changes.
    package let calendarID: Int
    package let uid: String
    /// The item's ID.
    package let id: String
    package let isRemoval: Bool
}

/// What has changed in a store since some moment.
package struct ChangeList: Hashable, Sendable {
    /// The number of the newest change, with which to ask next time.
    package var latestSequence: Int = 0
    /// Whether the store still knows all changes since then. If not, whoever asks must read everything again.
    package var isComplete: Bool = true
    /// In order of their changes.
    package var items: [ItemChange] = []
    /// The IDs of the calendars that were made, removed, renamed or given other properties.
    package var calendarIDs: Set<Int> = []
}

/// The revisions that an item had before and after one change. `nil` is for an item that was not there.
struct ItemTransition {
    /// As the later of the two has it.
    var identity: ItemIdentity
    var before: Int?
    var after: Int?
}

extension Snapshot {
    func changes(after sequence: Int) throws -> ChangeList {
        var list = ChangeList()
        list.latestSequence = try tables.changes.nextSequence() - 1
        list.isComplete = try sequence >= connection.integer("SELECT last_forgotten FROM state")
        guard list.isComplete else { return list }

        for change in try tables.changes.changes(after: sequence) {
            list.items += try transitions(in: change).map { transition in
                ItemChange(
                    sequence: change.sequence, origin: change.origin, calendarID: transition.identity.calendar,
                    uid: transition.identity.uid, id: transition.identity.shortID, isRemoval: transition.after == nil)
            }
            let calendars = try tables.calendarRevisions.revisions(touchedBy: change.sequence)
            list.calendarIDs.formUnion(calendars.map(\.calendar))
        }
        return list
    }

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
            if transitions.last?.identity.isSamePlace(as: identity) != true {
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
    fileprivate func isSamePlace(as other: ItemIdentity) -> Bool {
        calendar == other.calendar && uid.utf8.elementsEqual(other.uid.utf8)
    }
}
