import CalEvents

/// An edit of the series that an occurrence belongs to, while its scope may still have to be asked for.
struct OccurrenceEdit: Equatable {
    enum Action: Equatable {
        case change(TypedChanges)
        case delete
        case answer(Participant.Answer, address: String)
    }

    let occurrence: Occurrence
    let action: Action
    /// A calendar that the whole series moves to as well.
    var calendar: String?

    /// The scopes to ask about. There are none if the event does not repeat.
    var scopes: [EditScope] {
        guard occurrence.isRecurring else { return [] }

        switch action {
        case .answer: return [.this, .all]
        case .change(let typed) where typed.repetition != nil: return [.following, .all]
        case .change, .delete: return [.this, .following, .all]
        }
    }

    func changes(scope: EditScope) -> [Change] {
        let target = Change.Target(occurrence, scope: scope)
        let change: Change =
            switch action {
            case .change(let typed): .edit(target, typed)
            case .delete: .delete(target)
            case .answer(let answer, let address): .answer(target, answer, address: address)
            }
        return (calendar.map { [.move(occurrence.seriesID, calendar: $0)] } ?? []) + [change]
    }
}
