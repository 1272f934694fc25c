import CalDates
import CalEvents
import CalSupport

// The keys that change something, or open a dialog that will.
extension Browser {
    /// What cannot be done, in words for the status line.
    struct Refusal: Error, CustomStringConvertible {
        let description: String

        init(_ description: String) {
            self.description = description
        }
    }

    private static let editingCharacters: String = "aATeymM<>-+=dxruU"
    private static let quarterHour: Int = 15 * .minute

    /// `nil` for any other key.
    func editingAction(for key: Key) throws -> BrowserAction? {
        guard let character = editingCharacter(for: key) else { return nil }
        if let reason = workspace.readOnlyReason {
            throw Refusal(reason)
        }

        let context = try inputContext()
        switch character {
        case "u": return .perform(.undo)
        case "U": return .perform(.redo)
        case "T": return .open(newToDoForm(context))
        case "a" where board.view == .toDos, "A" where board.view == .toDos: return .open(newToDoForm(context))
        case "a": return .open(QuickAddPrompt(context))
        case "A": return .open(Form(try EventFields(blankIn: context)))
        default: break
        }

        switch board.chosen {
        case nil: throw Refusal("nothing is chosen; go to a day with an event, or add one with a")
        case .event(let occurrence): return try action(for: character, on: occurrence, context)
        case .toDo(let toDo): return try action(for: character, on: toDo, context)
        }
    }

    func inputContext() throws -> InputContext {
        InputContext(
            days: board.range ?? board.focus...board.focus,
            now: workspace.now,
            parser: try workspace.parser(),
            presentation: board.presentation,
            options: options
        )
    }

    private func editingCharacter(for key: Key) -> Character? {
        switch key {
        case .character(let character) where Self.editingCharacters.contains(character): character
        case .character(" ") where board.chosen != nil && board.chosen?.occurrence == nil: "x"
        case .delete: "d"
        case .control("r"): "U"
        default: nil
        }
    }

    private func newToDoForm(_ context: InputContext) -> Form<ToDoFields> {
        guard board.view != .toDos else { return Form(ToDoFields(dueOn: nil, context)) }
        return Form(ToDoFields(dueOn: board.focus, context))
    }

    private func action(for character: Character, on occurrence: Occurrence, _ context: InputContext) throws
        -> BrowserAction
    {
        let rules = (series(of: occurrence)?.main ?? occurrence.event).rules

        switch character {
        case "e": return .open(Form(EventFields(editing: occurrence, rules: rules, context)))
        case "y": return .open(Form(EventFields(copying: occurrence, rules: [], context)))
        case "m": return .open(Prompt.move(occurrence, context))
        case "M": return .open(Menu.calendars(for: .event(occurrence), context))
        case "d": return .perform(.edit(OccurrenceEdit(occurrence: occurrence, action: .delete)))
        case "r": return .open(try Menu.answers(to: occurrence))
        case "x": throw Refusal("only a to-do can be ticked off; d deletes an event")
        default: break
        }

        var start = EventTime(occurrence.start, in: context.zone)
        if occurrence.isAllDay {
            start = .allDay(occurrence.days.lowerBound)
        }
        let typed = TypedChanges(times: TypedTimes(start: try shifted(start, by: character, context)))
        return .perform(.edit(OccurrenceEdit(occurrence: occurrence, action: .change(typed))))
    }

    private func action(for character: Character, on toDo: ToDo, _ context: InputContext) throws -> BrowserAction {
        switch character {
        case "e": return .open(Form(ToDoFields(editing: toDo, context)))
        case "y": return .open(Form(ToDoFields(copying: toDo, context)))
        case "m": return .open(Form(ToDoFields(editing: toDo, context), focus: .due))
        case "M": return .open(Menu.calendars(for: .toDo(toDo), context))
        case "d": return .perform(.deleteToDo(toDo))
        case "x": return .perform(.tick(toDo))
        case "r": throw Refusal("a to-do is no invitation; x ticks it off")
        default: break
        }

        guard let due = toDo.due else { throw Refusal("it has no due date to move; m gives it one") }
        let edit = ToDoEdit(due: .at(try shifted(due, by: character, context)))
        return .perform(.editToDo(toDo, edit, calendar: nil))
    }

    /// A day or a quarter of an hour earlier or later.
    private func shifted(_ time: EventTime, by character: Character, _ context: InputContext) throws
        -> DateParser.Moment
    {
        var sign = 1
        if "<-".contains(character) {
            sign = -1
        }

        let movesByDays = "<>".contains(character)
        guard movesByDays || !time.isAllDay else { throw Refusal("it has no time of day; < and > move it by a day") }
        guard !time.isAllDay else { return try context.parser.moment((time.wallTime.day + sign).description) }

        var step = Self.quarterHour
        if movesByDays {
            step = .day
        }
        let shown = context.zone.wallTime(at: time.date(for: context.zone))
        return try context.parser.moment(shown.adding(seconds: sign * step).description)
    }
}
