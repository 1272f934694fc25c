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

    /// Those of all items, by `UID`. Imports and moves do not count, nor does what the history has forgotten.
    package func ownEdits() throws -> [String: OwnEdit] {
        let changes = try transaction.tables.changes.changes()
        var edits: [String: OwnEdit] = [:]

        for change in changes where changes.firstCause(of: change) == .edit {
            let transitions = try transaction.snapshot.transitions(in: change)
            let joined = transitions.joiningMoves()
            let moved = Set(transitions.filter { $0.after == nil }.map(\.before)).subtracting(
                joined.filter { $0.after == nil }.map(\.before))

            for transition in joined where !moved.contains(transition.before) {
                let revision = transition.after ?? (transition.before ?? 0) + 1
                edits[transition.identity.uid] = OwnEdit(calendar: transition.identity.calendar, revision: revision)
            }
        }
        return edits
    }

    /// Another calendar that has had this invitation by mail, and has not sent it anywhere.
    package func calendar(ofUnsentInvitation uid: String, besides calendar: Int) throws -> Int? {
        let query = """
            SELECT calendar FROM item LEFT JOIN agreement USING (calendar, uid)
            WHERE uid = ? AND calendar != ? AND etag IS NULL AND text IS NULL
            """
        return try transaction.connection.integers(query, .text(uid), .integer(calendar)).first { other in
            let series = try shownItem(uid: uid, in: other)?.item.series(id: "", calendar: "")?.owned(by: owner)
            return try series?.isInvitation == true && series?.events.contains { $0.ownAttendee != nil } == true
                && formerRecord(ofItem: uid, in: other) == nil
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
