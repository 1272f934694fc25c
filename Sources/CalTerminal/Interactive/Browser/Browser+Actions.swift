import CalEvents
import CalSupport

// Carries actions out.
extension Browser {
    mutating func perform(_ action: BrowserAction) throws {
        switch action {
        case .open(let dialog):
            dialogs.append(dialog)
        case .replace(let dialog):
            dialogs = dialogs.dropLast() + [dialog]
        case .close:
            dialogs = dialogs.dropLast()
        case .go(let day):
            try board.go(to: day)
            dialogs = []
        case .reveal(let entry):
            try board.reveal(entry)
            dialogs = []
        case .search(let text):
            dialogs.append(try results(of: text))
        case .toggleCalendar(let name):
            try board.toggleCalendar(name)
        case .perform(.edit(let edit)) where !edit.openScopes.isEmpty:
            dialogs.append(Menu.scopes(of: edit))
        case .perform(let change):
            try make(change)
        }
    }

    private mutating func make(_ change: BrowserChange) throws {
        let receipt = try workspace.perform(change)

        // From here on no failure may bring the dialog back, or the change would be made twice.
        dialogs = []
        notice = Notice(text: receipt.sentence)

        switch change {
        case .add(_, _, let calendar), .addToDo(_, let calendar):
            options.calendar = calendar
            page = nil
            try select(.single)
        default:
            break
        }

        let shownID = board.chosen?.id
        try board.reload()
        if let entry = receipt.entry {
            try board.reveal(entry)
        } else if board.chosen?.id != shownID {
            page = nil
        }
    }

    private func results(of text: String) throws -> Menu<BrowserAction> {
        let query = SearchQuery(text)
        let presentation = board.presentation

        let occurrences = try board.source.search(query, at: workspace.now, in: presentation.zone)
        let toDos = board.toDos.filter(query.matches(toDo:))
        guard !occurrences.isEmpty || !toDos.isEmpty else { throw Refusal("nothing matches \(text.quoted)") }
        return Menu.results(occurrences, toDos: toDos, of: text, presentation)
    }
}
