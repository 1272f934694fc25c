import CalDates
import CalEvents
import CalSupport

// The questions that the browser asks with a menu.
extension Menu where Value == BrowserAction {
    /// So many results are listed on each side of today.
    private static var mostResults: Int { 500 }

    static func scopes(of edit: OccurrenceEdit) -> Menu {
        let items = edit.openScopes.map { scope in
            var scoped = edit
            scoped.scope = scope
            return Item(key: scope.rawValue.first, line: Line(scope.words), value: .perform(.edit(scoped)))
        }

        let verb =
            switch edit.action {
            case .change: "Change"
            case .delete: "Delete"
            case .answer: "Answer for"
            }
        return Menu("\(edit.occurrence.summary.quoted) repeats. \(verb) which?", items: items)
    }

    static func calendars(for entry: Entry, _ context: InputContext) -> Menu {
        let names = context.calendars
        let items = names.map { name in
            var action = BrowserAction.perform(.move(entry, calendar: name))
            if name == entry.calendar {
                action = .close
            }
            return Item(line: context.presentation.legend(of: name, isShown: true), value: action)
        }
        return Menu("Move \(entry.summary.quoted) to", items: items, choice: names.firstIndex(of: entry.calendar) ?? 0)
    }

    /// If none of the attendees is known to be the user, it first asks which one is.
    static func answers(to occurrence: Occurrence) throws -> Menu {
        if let attendee = occurrence.ownAttendee {
            return answers(to: occurrence, as: attendee)
        }

        let items = occurrence.event.attendees.map { attendee in
            Item(line: Line(attendee.email), value: .open(answers(to: occurrence, as: attendee)))
        }
        guard !items.isEmpty else { throw Browser.Refusal("\(occurrence.summary.quoted) is no invitation") }
        return Menu("Which of these are you?", items: items)
    }

    /// The first that is not past is chosen.
    static func results(_ occurrences: [Occurrence], toDos: [ToDo], of text: String, _ presentation: Presentation)
        -> Menu
    {
        let past = occurrences.filter { $0.days.upperBound < presentation.today }.suffix(mostResults)
        let coming = occurrences.filter { $0.days.upperBound >= presentation.today }.prefix(mostResults)

        var items = (past + coming).map { occurrence in
            let day = occurrence.days.lowerBound
            let weekday = Line(presentation.locale.name(of: day.weekday, length: .abbreviated)).fitted(to: 4)
            let line = Line("\(day) ") + weekday + Line(" ") + presentation.row(.event(occurrence), on: day)
            return Item(line: line, value: .reveal(.event(occurrence)))
        }
        items += toDos.prefix(mostResults).map { toDo in
            Item(line: presentation.row(.toDo(toDo), on: nil), value: .reveal(.toDo(toDo)))
        }

        let count = occurrences.count + toDos.count
        var title = "\(count.counted("result")) for \(text.quoted)"
        if items.count < count {
            title += "; those nearest to today"
        }

        var menu = Menu(title, items: items, choice: past.count)
        menu.keys = "↑↓ choose  Enter go there  Esc back"
        return menu
    }

    private static func answers(to occurrence: Occurrence, as attendee: Participant) -> Menu {
        let answers: [(String, Participant.Answer)] = [
            ("accept", .accepted), ("tentative", .tentative), ("decline", .declined),
        ]
        let items = answers.map { word, answer in
            let edit = OccurrenceEdit(occurrence: occurrence, action: .answer(answer, address: attendee.email))
            return Item(key: word.first, line: Line(word.capitalized), value: .perform(.edit(edit)))
        }
        return Menu("Answer \(occurrence.summary.quoted) as \(attendee.email)", items: items)
    }
}

extension EditScope {
    fileprivate var words: String {
        switch self {
        case .this: "This occurrence"
        case .following: "This and the following"
        case .all: "All occurrences"
        }
    }
}

extension Occurrence {
    var awaitsAnswer: Bool { ownAttendee?.answer == .needsAction }

    fileprivate var ownAttendee: Participant? {
        event.attendees.first(where: event.origin.owner.contains)
    }
}
