import CalEvents
import CalICS

extension SyncState {
    package var owner: OwnAddresses { transaction.owner }

    package func rememberOwnAddress(_ address: String) throws {
        try transaction.rememberOwnAddress(address)
    }

    /// The last step in which the owner made, edited or deleted an item, or took such a step back.
    package struct OwnEdit {
        package let calendar: Int
        /// The revision that it made, or one more than the one that it deleted.
        package let revision: Int
    }

    /// A number that grows with each change that no sync has made.
    package var lastOwnChange: Int {
        get throws {
            let query = "SELECT sequence FROM change WHERE origin != ? ORDER BY sequence DESC LIMIT 1"
            return try transaction.connection.integer(query, .integer(ChangeOrigin.remote.rawValue))
        }
    }

    /// Those of all items, by `UID`. Imports and mere moves do not count, nor does what the history has forgotten.
    package func ownEdits() throws -> [String: OwnEdit] {
        let changes = try transaction.tables.changes.changes()
        var edits: [String: OwnEdit] = [:]

        for change in changes where changes.firstCause(of: change) == .edit {
            for transition in try transaction.snapshot.transitions(in: change).joiningMoves() {
                guard try !transition.isMove || !transaction.showSame(transition.before, transition.after) else {
                    continue
                }

                let revision = transition.after ?? (transition.before ?? 0) + 1
                edits[transition.identity.uid] = OwnEdit(calendar: transition.identity.calendar, revision: revision)
            }
        }
        return edits
    }

    /// Another calendar that has had this invitation by mail, and has not sent it anywhere.
    package func calendar(ofUnsentInvitation uid: String, besides calendar: Int) throws -> Int? {
        try calendars(withUnsent: uid, besides: calendar).first { other in
            let series = try shownItem(uid: uid, in: other)?.item.series(id: "", calendar: "")?.owned(by: owner)
            return series?.isInvitation == true && series?.events.contains { $0.ownAttendee != nil } == true
        }
    }
}

extension [ChangeRecord] {
    /// The origin of a change, or for an undo or a redo that of the step which it goes back to.
    func firstCause(of change: ChangeRecord) -> ChangeOrigin {
        var cause = change
        while let earlier = last(where: { $0.undoneBy == cause.sequence }) {
            cause = earlier
        }
        return cause.origin
    }
}
