import CalKit
import CalSupport
import CalTerminal

/// Makes one of the browser's changes in the store, and says what it did.
struct ChangeMaker {
    private static let undoHint = " u undoes it."

    let store: EventStore
    let editor: SeriesEditor
    let presentation: Presentation

    func make(_ change: BrowserChange) throws -> Receipt {
        switch change {
        case .add(let title, let typed, let calendar):
            return try add(title, typed, to: calendar)
        case .edit(let edit):
            return try perform(edit)
        case .move(let entry, let calendar):
            try store.move(entry.id, to: calendar)
            return Receipt("Moved \(entry.summary.quoted) to \(calendar.quoted).")
        case .addToDo(let edit, let calendar):
            return try addToDo(edit, to: calendar)
        case .editToDo(let toDo, let edit, let calendar):
            return try editToDo(toDo, edit, movingTo: calendar)
        case .tick(let toDo):
            return try tick(toDo)
        case .deleteToDo(let toDo):
            try store.deleteToDo(toDo.id)
            return Receipt("Deleted \(toDo.summary.quoted)." + Self.undoHint)
        case .undo:
            return Receipt("Undid \(try store.undo()). U redoes it.")
        case .redo:
            return Receipt("Redid \(try store.redo()).")
        }
    }

    private var zone: Zone { editor.zone }

    // MARK: Events

    private func add(_ title: String, _ typed: TypedChanges, to calendar: String) throws -> Receipt {
        let event = try editor.makeEvent(title, typed: typed)
        let overlaps = overlaps(with: EventSeries(event, calendar: calendar))
        let series = try store.add(event, to: calendar)

        var sentence = "Added \(event.summary.quoted) to \(series.calendar.quoted)"
        guard let first = series.nominalOccurrence(in: zone) else { return Receipt(sentence + ".") }

        sentence += ": \(presentation.when(first))." + overlaps + notes(editor.warnings(about: typed, giving: event))
        return Receipt(sentence, choosing: .event(first))
    }

    private func perform(_ edit: OccurrenceEdit) throws -> Receipt {
        let id = edit.occurrence.seriesID
        let seriesEdit = edit.seriesEdit(in: zone)

        let label = "\(seriesEdit.action.gerund) \(edit.occurrence.summary.quoted)"
        let outcome = try store.batch(label) { batch in
            if let calendar = edit.calendar {
                try batch.move(id, to: calendar)
            }
            return try batch.perform(seriesEdit, on: id, editor: editor)
        }
        let subject = outcome.reach + outcome.original.summary.quoted

        switch edit.action {
        case .delete:
            return Receipt("Deleted \(subject)." + Self.undoHint)
        case .answer(let answer, _):
            return Receipt("Answered \(subject): \(answer.rawValue). No mail is sent; `cal-tool reply` writes one.")
        case .change(let typed):
            return receipt(for: outcome, typed: typed, calendar: edit.calendar)
        }
    }

    private func receipt(for outcome: SeriesEdit.Outcome, typed: TypedChanges, calendar: String?) -> Receipt {
        guard let series = outcome.replacements.last, let edited = outcome.occurrence else {
            return Receipt("Changed.")
        }

        var sentence = "Changed \(outcome.reach)\(edited.summary.quoted): \(presentation.when(edited))."
        if let calendar {
            sentence += " The whole event moved to \(calendar.quoted)."
        }

        let named = outcome.named ?? outcome.original.nominalOccurrence(in: zone)
        var warnings = editor.warnings(about: typed, giving: series.main, from: named)
        if outcome.replacements.count > 1, outcome.original.isInvitation {
            warnings.append("the organizer's updates will not reach the occurrences that are split off")
        }

        // The store has the last word on a new series' ID.
        let stored = series.occurrences(from: edited.days.lowerBound, in: zone).first { $0.start >= edited.start }
        return Receipt(sentence + notes(warnings), choosing: .event(stored ?? edited))
    }

    /// A sentence, if the series clashes with others. The change does not depend on finding that out.
    private func overlaps(with series: EventSeries) -> String {
        guard let others = try? store.conflicts(with: series, in: zone), let first = others.first else { return "" }
        let more = others.count > 1 ? " and \((others.count - 1).grouped) more" : ""
        return " It overlaps \(first.summary.quoted)\(more)."
    }

    private func notes(_ warnings: [String]) -> String {
        warnings.map { " Note: \($0)." }.joined()
    }

    // MARK: To-dos

    private func addToDo(_ edit: ToDoEdit, to calendar: String) throws -> Receipt {
        var toDo = ToDo("")
        try edit.apply(to: &toDo, today: presentation.today, in: zone)
        let added = try store.add(toDo, to: calendar)

        let sentence = "Added \(added.summary.quoted) to \(added.calendar.quoted). \(presentation.deadline(of: added))."
        return Receipt(sentence, choosing: .toDo(added))
    }

    private func editToDo(_ toDo: ToDo, _ edit: ToDoEdit, movingTo calendar: String?) throws -> Receipt {
        let edited = try store.batch("editing \(toDo.summary.quoted)") { batch in
            if let calendar {
                try batch.move(toDo.id, to: calendar)
            }
            return try batch.updateToDo(exactID: toDo.id) {
                try edit.apply(to: &$0, today: presentation.today, in: zone)
            }
        }
        return Receipt(
            "Changed \(edited.summary.quoted). \(presentation.deadline(of: edited)).", choosing: .toDo(edited))
    }

    private func tick(_ toDo: ToDo) throws -> Receipt {
        let rest = try store.completeToDo(toDo.id, in: zone)

        var sentence = "Finished \(toDo.summary.quoted)."
        if rest.isOpen, let day = rest.dueDay(in: zone) {
            sentence += " It is due again on \(presentation.locale.title(of: day))."
        }
        return Receipt(sentence + Self.undoHint)
    }
}
