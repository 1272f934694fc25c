import CalDates
import CalEvents
import CalSupport

/// A list to choose from, with arrows, a click or an item's own key.
struct Menu<Value> {
    struct Item {
        var key: Character?
        var line: Line
        let value: Value
    }

    enum Answer {
        case chosen(Value)
        case cancelled
    }

    /// The title and the keys.
    private static var frameRows: Int { 2 }

    let title: String
    /// A text between the title and the items.
    var explanation: String?
    var items: [Item]
    var keys = "↑↓ choose  Enter accept  Esc back"
    var size: TerminalSize = .standard {
        didSet { choose(choice) }
    }

    private var choice = 0
    private var top = 0

    init(_ title: String, items: [Item], choice: Int = 0) {
        self.title = title
        self.items = items
        choose(choice)
    }

    var textBlock: TextBlock {
        var title = title
        if items.count > room {
            title += " (\((choice + 1).grouped)/\(items.count.grouped))"
        }

        let rows = items.indices.dropFirst(top).prefix(room).map(line(at:))
        return TextBlock(
            lines: [.rule(titled: title, width: size.columns)] + explanationLines + rows + [Line(keys, .dim)])
    }

    mutating func answer(to key: Key) -> Answer? {
        if case .character(let character) = key, let index = items.firstIndex(where: { $0.key == character }) {
            return accept(index)
        }

        switch key {
        case .up, .backTab, .character("k"), .character("K"): choose(choice - 1)
        case .down, .tab, .character("j"), .character("J"): choose(choice + 1)
        case .pageUp: choose(choice - room)
        case .pageDown: choose(choice + room)
        case .home: choose(0)
        case .end: choose(items.count)
        case .wheel(let step, _, _): choose(choice + step)
        case .click(_, let row) where (1...room).contains(row - explanationLines.count):
            return accept(top + row - explanationLines.count - 1)
        case .enter, .character(" "): return accept(choice)
        case .escape, .character("q"): return .cancelled
        default: break
        }
        return nil
    }

    private var explanationLines: [Line] { explanation?.wrapped(toColumns: size.columns).map { Line($0) } ?? [] }
    private var room: Int { max(1, size.rows - Self.frameRows - explanationLines.count) }

    private func line(at index: Int) -> Line {
        var line = items[index].line
        if let key = items[index].key {
            line = Line("\(key)  ", .bold) + line
        }
        return line.pointedAt(index == choice)
    }

    private mutating func accept(_ index: Int) -> Answer? {
        guard items.indices.contains(index) else { return nil }

        choose(index)
        return .chosen(items[index].value)
    }

    private mutating func choose(_ index: Int) {
        choice = index.clamped(to: 0...max(0, items.count - 1))
        top = min(top, max(0, items.count - room)).clamped(to: (choice - room + 1)...choice)
    }
}

extension Menu: Dialog where Value == BrowserAction {
    mutating func handle(_ key: Key) -> BrowserAction? {
        switch answer(to: key) {
        case .chosen(let action): action
        case .cancelled: .close
        case nil: nil
        }
    }
}

/// Hides and shows calendars. It stays open, while the view behind it follows.
struct CalendarMenu: Dialog {
    private let presentation: Presentation
    private var filter: CalendarFilter
    private var menu: Menu<String>

    init(_ presentation: Presentation, filter: CalendarFilter) {
        self.presentation = presentation
        self.filter = filter

        menu = Menu("Calendars", items: [])
        menu.keys = "↑↓ choose  Space hide or show  Esc back"
        listCalendars()
    }

    var size: TerminalSize {
        get { menu.size }
        set { menu.size = newValue }
    }

    var textBlock: TextBlock { menu.textBlock }

    mutating func handle(_ key: Key) -> BrowserAction? {
        guard key != .character("c") else { return .close }

        switch menu.answer(to: key) {
        case nil:
            return nil
        case .cancelled:
            return .close
        case .chosen(let name):
            filter.toggle(name)
            listCalendars()
            return .toggleCalendar(name)
        }
    }

    private mutating func listCalendars() {
        menu.items = presentation.calendars.map(\.name).map { name in
            Menu.Item(line: presentation.legend(of: name, isShown: filter.shows(name)), value: name)
        }
    }
}

// The questions that the browser asks with a menu.
extension Menu where Value == BrowserAction {
    /// So many results are listed on each side of today.
    private static var maxResults: Int { 500 }

    static func scopes(of edit: OccurrenceEdit) -> Menu {
        let items = edit.scopes.map { scope in
            Item(key: scope.rawValue.first, line: Line(scope.words), value: .perform(edit.changes(scope: scope)))
        }

        let verb =
            switch edit.action {
            case .change: "Change"
            case .delete: "Delete"
            case .answer: "Answer for"
            }
        return Menu("\(edit.occurrence.summary.quoted) repeats. \(verb) which?", items: items)
    }

    static func confirmation(of changes: [Change], despite error: EventError) -> Menu {
        let items = [
            Item(key: "n", line: Line("No, go back"), value: .close),
            Item(key: "y", line: Line("Yes, change it"), value: .perform(changes, forces: true)),
        ]
        var menu = Menu("Change it all the same?", items: items)
        menu.explanation = error.description.asSentence + "."
        return menu
    }

    static func sending(_ messages: [MeetingMessage], explanation: String) -> Menu {
        let items = [
            Item(key: "n", line: Line("Not now"), value: .close),
            Item(key: "y", line: Line("Yes, send it"), value: .send(messages)),
        ]
        var menu = Menu("Tell the attendees?", items: items)
        menu.explanation = explanation
        return menu
    }

    static func invitation(to occurrence: Occurrence, from address: String?) throws -> Menu {
        let (event, title) = (occurrence.event, occurrence.summary.quoted)
        guard !event.origin.owner.isGuest(of: event.organizer) else {
            throw BrowserError("\(title) is someone else's meeting; r answers it")
        }
        let guests = event.attendees.filter { !event.origin.owner.contains($0) }.map(\.email)
        guard event.organizer != nil || !guests.isEmpty else {
            throw BrowserError("nobody is invited to \(title); e adds attendees")
        }

        let request = MeetingMessage.request(
            Change.Target(occurrence.seriesID), from: event.organizer == nil ? address : nil)
        return sending([request], explanation: "\(title) is with \(guests.isEmpty ? "nobody now" : guests.listed()).")
    }

    static func calendars(for entry: BrowserEntry, _ context: InputContext) -> Menu {
        let names = context.calendars
        let items = names.map { name in
            let action: BrowserAction = name == entry.calendar ? .close : .perform([.move(entry.id, calendar: name)])
            return Item(line: context.presentation.legend(of: name, isShown: true), value: action)
        }
        return Menu("Move \(entry.summary.quoted) to", items: items, choice: names.firstIndex(of: entry.calendar) ?? 0)
    }

    /// If none of the attendees is known to be the user, it first asks which one is.
    static func answers(to occurrence: Occurrence) throws -> Menu {
        if let attendee = occurrence.event.ownAttendee {
            return answers(to: occurrence, as: attendee)
        }

        let items = occurrence.event.attendees.map { attendee in
            Item(line: Line(attendee.email), value: .open(answers(to: occurrence, as: attendee)))
        }
        guard !items.isEmpty else { throw BrowserError("\(occurrence.summary.quoted) is no invitation") }
        return Menu("Which of these are you?", items: items)
    }

    /// The first that is not past is chosen.
    static func results(
        _ occurrences: [Occurrence], isAll: Bool, toDos: [ToDo], of text: String, _ presentation: Presentation
    ) -> Menu {
        let past = occurrences.filter { $0.days.upperBound < presentation.today }.suffix(maxResults)
        let coming = occurrences.filter { $0.days.upperBound >= presentation.today }.prefix(maxResults)

        var items = (past + coming).map { occurrence in
            let day = occurrence.days.lowerBound
            let weekday = Line(presentation.locale.name(of: day.weekday, length: .abbreviated)).fitted(to: 4)
            let line = Line("\(day) ") + weekday + Line(" ") + presentation.row(.event(occurrence), on: day)
            return Item(line: line, value: .reveal(.event(occurrence)))
        }
        items += toDos.prefix(maxResults).map { toDo in
            Item(line: presentation.row(.toDo(toDo), on: nil), value: .reveal(.toDo(toDo)))
        }

        let count = occurrences.count + toDos.count
        var title = "\(isAll ? count.counted("result") : "Many results") for \(text.quoted)"
        if items.count < count || !isAll {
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
            return Item(key: word.first, line: Line(word.capitalized), value: .edit(edit))
        }
        var menu = Menu("Answer \(occurrence.summary.quoted) as \(attendee.email)", items: items)
        menu.explanation = occurrence.event.organizer.map { "The answer is sent to \($0.email)." }
        return menu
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
