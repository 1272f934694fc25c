import CalDates
import CalEvents
import CalGrid
import CalSupport

// What each key means. Moving about is done here, and all else is returned as an action.
extension Browser {
    mutating func action(for key: Key, isRepeat: Bool) throws -> BrowserAction? {
        if !dialogs.isEmpty {
            return actionInDialog(for: key)
        }
        if pager != nil {
            return try actionInPager(for: key)
        }

        sync.dismissSuccess()
        if let action = try editingAction(for: key) {
            return action
        }

        switch key {
        case .character("o"): return try linkAction()
        case .character("g"): return .open(Prompt.goTo(try inputContext()))
        case .character("/"): return .open(Prompt.search())
        case .character("f"): return .open(Prompt.filter(model.query))
        case .character("c"): return .open(CalendarMenu(model.presentation, filter: model.filter))
        case .paste: notice = Notice(text: "Pasted text needs a field; a opens one for a new event.")
        default: try move(by: key, isRepeat: isRepeat)
        }
        return nil
    }

    private mutating func actionInDialog(for key: Key) -> BrowserAction? {
        let last = dialogs.count - 1
        guard case .click(let column, let row) = key else { return dialogs[last].handle(key) }

        let dialogTop = size.rows - dialogs[last].textBlock.lines.count
        return dialogs[last].handle(.click(column: column, row: row - dialogTop))
    }

    private mutating func actionInPager(for key: Key) throws -> BrowserAction? {
        guard pager?.scroll(by: key) == false else { return nil }

        switch key {
        case .escape, .enter, .backspace, .click, .character("q"), .character("?"):
            pager = nil
            return nil
        default:
            guard pager?.subject == .details else { return nil }
            return try key == .character("o") ? linkAction() : editingAction(for: key)
        }
    }

    private func linkAction() throws -> BrowserAction {
        let event = model.chosen?.occurrence?.event
        let page = event?.url.flatMap { $0.hasPrefix("https://") || $0.hasPrefix("http://") ? $0 : nil }
        guard let link = event?.meetingLink ?? page else { throw BrowserError("what is chosen has no link to open") }
        return .openLink(link)
    }

    private mutating func move(by key: Key, isRepeat: Bool) throws {
        let isList = model.view == .agenda || model.view == .toDos

        switch key {
        case .character("q"): isFinished = true
        case .character("?"): pager = Pager(.keys)
        case .character("s"): sync.start()
        case .character("S"):
            sync.dismiss()
            pager = Pager(.lastSync)
        case .enter: showDetails()

        case .character("1"): try model.show(.month)
        case .character("2"): try model.show(.week)
        case .character("3"): try model.show(.agenda)
        case .character("4"): try model.show(.toDos)

        case .character("5"): try model.show(.day)
        case .tab: model.cycle(by: 1)
        case .backTab: model.cycle(by: -1)
        case .character("J"): try model.step(1)
        case .character("K"): try model.step(-1)
        case .down where isList, .character("j") where isList: try model.step(1)
        case .up where isList, .character("k") where isList: try model.step(-1)
        case .click(let column, let row): try click(column: column, row: row)
        case .wheel(let step, let column, let row) where layout.isInList(column: column, row: row):
            try model.step(step)
        case .wheel(let step, _, _) where model.view.isTimeline:
            try model.go(to: model.focus + (model.view == .week ? 7 : 1) * step)

        case .character("t"): try model.go(to: model.presentation.today)
        case _ where model.view == .toDos: moveInToDos(by: key)
        case .character("v") where model.range == nil: try select(.range)
        case .character("v"), .escape: try select(.single)
        default: try model.navigate { try $0.handle(key, isRepeat: isRepeat) }
        }
    }

    private mutating func moveInToDos(by key: Key) {
        switch key {
        case .pageUp: model.choose(model.choice - layout.listRows)
        case .pageDown: model.choose(model.choice + layout.listRows)
        case .home: model.choose(0)
        case .end: model.choose(model.entries.count)
        default: break
        }
    }

    mutating func select(_ mode: DaySelection.Mode) throws {
        try model.navigate { try $0.select(DaySelection(mode)) }
    }

    private mutating func showDetails() {
        guard model.chosen != nil else { return }
        pager = Pager(.details)
    }

    private mutating func click(column: Int, row: Int) throws {
        guard let path = path(column: column, row: row) else { return }

        let wasChosen = (path.day ?? model.focus) == model.focus && path.index == model.choice
        if let day = path.day {
            try model.go(to: day)
        }
        model.choose(path.index ?? model.choice)

        if wasChosen {
            showDetails()
        }
    }

    private func path(column: Int, row: Int) -> EntryPath? {
        if model.view.isTimeline {
            return timelinePane.path(column: column, row: row)
        }
        if layout.isInList(column: column, row: row) {
            return list.path(atLine: row - layout.listRow)
        }
        return model.pane.day(column: column, row: row).map { EntryPath(day: $0) }
    }
}

// The keys that change something, or open a dialog that will.
extension Browser {
    private static let editingCharacters = "aATBeymM<>-+=dxriuU"
    private static let quarterHour = 15 * .minute

    /// `nil` for any other key.
    func editingAction(for key: Key) throws -> BrowserAction? {
        guard let character = editingCharacter(for: key) else { return nil }
        if let reason = workspace.readOnlyReason {
            throw BrowserError(reason)
        }

        let context = try inputContext()
        switch character {
        case "u": return .perform([.undo])
        case "U": return .perform([.redo])
        case "T": return .open(newToDoForm(context))
        case "a" where model.view == .toDos, "A" where model.view == .toDos: return .open(newToDoForm(context))
        case "a": return .open(QuickAddPrompt(context))
        case "A": return .open(Form(try EventFields(blankIn: context)))
        default: break
        }

        switch model.chosen {
        case nil: throw BrowserError("nothing is chosen; go to a day with an event, or add one with a")
        case .event(let occurrence): return try action(for: character, on: occurrence, context)
        case .toDo(let toDo): return try action(for: character, on: toDo, context)
        }
    }

    func inputContext() throws -> InputContext {
        InputContext(
            days: model.range ?? model.focus...model.focus,
            now: workspace.now,
            parser: try workspace.parser(),
            presentation: model.presentation,
            options: options,
            workspace: workspace
        )
    }

    private func editingCharacter(for key: Key) -> Character? {
        switch key {
        case .character(let character) where Self.editingCharacters.contains(character): character
        case .character(" ") where model.chosen != nil && model.chosen?.occurrence == nil: "x"
        case .delete: "d"
        case .control("r"): "U"
        default: nil
        }
    }

    private func newToDoForm(_ context: InputContext) -> Form<ToDoFields> {
        Form(ToDoFields(dueOn: model.view == .toDos ? nil : model.focus, context))
    }

    private func action(for character: Character, on occurrence: Occurrence, _ context: InputContext) throws
        -> BrowserAction
    {
        let rules = (series(of: occurrence)?.main ?? occurrence.event).rules

        switch character {
        case "e": return .open(Form(EventFields(occurrence, rules: rules, isNew: false, context)))
        case "y": return .open(Form(EventFields(occurrence, rules: [], isNew: true, context)))
        case "m": return .open(Prompt.move(occurrence, context))
        case "M": return .open(Menu.calendars(for: .event(occurrence), context))
        case "d": return .edit(OccurrenceEdit(occurrence: occurrence, action: .delete))
        case "r": return .open(try Menu.answers(to: occurrence))
        case "i": return .open(try Menu.invitation(to: occurrence, from: options.ownAddress))
        case "B": throw BrowserError("only a to-do can have subtasks; T adds a to-do")
        case "x": throw BrowserError("only a to-do can be ticked off; d deletes an event")
        default: break
        }

        let start =
            occurrence.isAllDay ? .allDay(occurrence.days.lowerBound) : EventTime(occurrence.start, in: context.zone)
        let typed = TypedChanges(times: TypedTimes(start: try shifted(start, by: character, context)))
        return .edit(OccurrenceEdit(occurrence: occurrence, action: .change(typed)))
    }

    private func action(for character: Character, on toDo: ToDo, _ context: InputContext) throws -> BrowserAction {
        switch character {
        case "e": return .open(Form(ToDoFields(toDo, isNew: false, context)))
        case "y": return .open(Form(ToDoFields(toDo, isNew: true, context)))
        case "m": return .open(Form(ToDoFields(toDo, isNew: false, context), focus: .due))
        case "M": return .open(Menu.calendars(for: .toDo(toDo), context))
        case "B": return .open(Form(ToDoFields(subtaskOf: toDo, context)))
        case "d": return .perform([.deleteToDo(toDo.id)])
        case "x": return .perform([.completeToDo(toDo.id)])
        case "r", "i": throw BrowserError("a to-do is no invitation; x ticks it off")
        default: break
        }

        guard let due = toDo.due else { throw BrowserError("it has no due date to move; m gives it one") }
        let changes = ToDoChanges(due: .at(try shifted(due, by: character, context)))
        return .perform([.editToDo(toDo.id, changes)])
    }

    /// A day or a quarter of an hour earlier or later.
    private func shifted(_ time: EventTime, by character: Character, _ context: InputContext) throws
        -> DateParser.Moment
    {
        let sign = "<-".contains(character) ? -1 : 1
        let movesByDays = "<>".contains(character)

        if time.isAllDay {
            guard movesByDays else { throw BrowserError("it has no time of day; < and > move it by a day") }
            return DateParser.Moment(day: time.wallTime.day + sign)
        }

        let step = movesByDays ? .day : Self.quarterHour
        let shown = context.zone.wallTime(at: time.date(for: context.zone))
        let moved = shown.adding(seconds: sign * step)
        return DateParser.Moment(day: moved.day, secondOfDay: moved.secondOfDay)
    }
}

extension Browser {
    private static let movingKeys = [
        "Arrows, h j k l    Move by a day or a week; in views 3 and 4, by a row",
        "PgUp PgDn, p n     Move by a month; P N by a year",
        "Home End           First or last day of the month",
        "t, g, /            Today; go to a date; search",
        "Tab, J K; Enter    Choose an event or a to-do; show its details",
        "v                  Start or drop a range of days",
        "1 2 3 4 5          Month, week, agenda, to-dos, day",
        "c, f               Hide and show calendars; filter",
        "Click, wheel       Choose, and again for details; scroll",
    ]

    private static let changingKeys = [
        "a, A               Add an event: in one line; in a form",
        "T, B; x, Space     Add a to-do, a subtask; tick it off",
        "e, y               Edit; add a copy",
        "m, M               Move to another time; to another calendar",
        "< >, - +           Move by a day; by a quarter of an hour",
        "d, Delete          Delete",
        "r, i, o            Send an answer; send an invitation; open the link",
        "u; U, Ctrl-R       Undo; redo",
        "s, S               Sync; show how the last sync went",
        "?, q               Show the keys; leave",
    ]

    private static let typingKeys = [
        "Tab, Down, Up      Next or previous field",
        "Ctrl-O             Choose on wheels or from a list",
        "Ctrl-A E W U K Y   Edit as in a shell; also Alt-B F D",
        "Alt-Enter          New line in a description",
        "Enter, Esc         Save; cancel",
    ]

    /// The keys, for the command's help.
    package static let help = movingKeys + changingKeys

    static func helpLines(columns: Int) -> [Line] {
        let keys = [Line("Keys", .bold), Line()] + help.map { Line($0) }
        let typing = [Line("While typing", .bold), Line()] + typingKeys.map { Line($0) }

        let leftWidth = (keys.map(\.columns).max() ?? 0) + 4
        let fitsBeside = typing.allSatisfy { leftWidth + $0.columns <= columns }
        return fitsBeside ? keys.beside(typing, width: leftWidth) : keys + [Line()] + typing
    }
}
