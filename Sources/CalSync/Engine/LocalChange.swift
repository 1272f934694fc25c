import CalICS
import CalStore

/// How an item here differs from what was last agreed. There is no queue: this is all that makes it wait to be sent.
enum LocalChange {
    /// It says what was agreed, perhaps again after an undo.
    case unchanged
    case edited(SyncState.CurrentItem)
    case deleted(SyncRecord)

    init(_ current: SyncState.CurrentItem?, since agreement: SyncRecord?, reader: ItemFileReader) {
        guard let current, !current.item.isEmpty else {
            if let agreement, agreement.wasThere {
                self = .deleted(agreement)
            } else {
                self = .unchanged
            }
            return
        }

        let isAgreedRevision = current.revision == agreement?.revision
        if isAgreedRevision || agreement?.text.flatMap({ try? reader.item(in: $0) })?.saysSame(as: current.item) == true
        {
            self = .unchanged
        } else {
            self = .edited(current)
        }
    }

    /// What sending it would count as.
    var outcome: Outcome? {
        switch self {
        case .unchanged: nil
        case .edited: .pushed
        case .deleted: .removedThere
        }
    }
}

extension SyncState {
    func localChange(uid: String, in calendar: Int, reader: ItemFileReader) throws -> LocalChange {
        let agreement = try agreements(in: calendar).agreement(uid: uid)
        return LocalChange(try item(uid: uid, in: calendar), since: agreement, reader: reader)
    }

    /// How many items of a calendar wait to be sent, or for the answer to that.
    func pendingCount(in calendar: Int, reader: ItemFileReader) throws -> Int {
        let table = agreements(in: calendar)
        return try table.candidates().count { candidate in
            guard let agreement = try table.agreement(uid: candidate.uid), agreement.sent == nil else { return true }
            let current = try shownItem(uid: candidate.uid, in: calendar)
            return LocalChange(current, since: agreement, reader: reader).outcome != nil
        }
    }
}
