import CalKit
import CalSupport
import CalTerminal

extension Command {
    static let todo: Command = Command(
        name: "todo",
        summary: "List, add, change and finish to-dos",
        operands: Operands(
            "[ACTION] [WORD…|TITLE|ID]", count: 0...Int.max, kind: .suggestions(ToDoAction.allCases.map(\.rawValue))),
        options: ToDoAction.list.options + ToDoAction.edit.options,
        details: """
            Actions:
              list [WORD…]   The open to-dos that have all the words (the default)
              add TITLE      Add a to-do
              edit ID        Change one; `none` removes a due date, priority, rule or alarm
              done ID        Finish one; if it repeats, it moves to its next due date
              reopen ID      Make one open again that is done or cancelled
              delete ID      Delete one, with all its repetitions
            """,
        example: "todo add 'Pay the rent' --due 'oct 1' --repeat monthly --alarm 1d",
        run: manageToDos
    )
}

private enum ToDoAction: String, CaseIterable {
    case list, add, edit, done, reopen, delete

    var options: [Option] {
        switch self {
        case .list: [.withClosedToDos, .format]
        case .add: Option.toDoFields
        case .edit: [.title] + Option.toDoFields
        case .done, .reopen, .delete: []
        }
    }
}

private func manageToDos(_ context: Context) throws {
    var words = context.arguments.operands
    var action = ToDoAction.list
    if let named = words.first.flatMap(ToDoAction.init) {
        action = named
        words.removeFirst()
    }
    try requireOnlyOptions(of: action, in: context.arguments)

    func named() throws -> ToDo {
        guard words.count == 1 else { throw Failure.usage("todo \(action) needs one ID; `cal-tool todo` shows them") }
        return try context.toDo(identifiedBy: words[0])
    }

    switch action {
    case .list: try listToDos(matching: words, in: context)
    case .add: try ToDoChange(context).add(titled: words.joined(separator: " "))
    case .edit: try ToDoChange(context).edit(named())
    case .done: try ToDoChange(context).finish(named())
    case .reopen: try ToDoChange(context).reopen(named())
    case .delete: try ToDoChange(context).delete(named())
    }
}

private func requireOnlyOptions(of action: ToDoAction, in arguments: Arguments) throws(Failure) {
    for option in arguments.command.options where arguments.has(option) {
        let owners = ToDoAction.allCases.filter { $0.options.contains { $0.name == option.name } }
        guard owners.contains(action) else {
            throw .usage("\(option.flag) belongs to \(owners.map { "`todo \($0)`" }.listed())")
        }
    }
}

private func listToDos(matching words: [String], in context: Context) throws {
    let zone = try context.zone
    let query = SearchQuery(allOf: words)
    let includesClosed = context.arguments.has(.withClosedToDos)
    let format = try context.rowFormat(fields: RowFormat.toDoFields)

    var toDos = try context.toDoSource.openToDos(in: zone)
    if includesClosed {
        toDos = try context.toDoSource.toDos().sorted(in: zone)
    }
    toDos = toDos.filter(query.matches(toDo:))

    if let format {
        return try format.write(toDos, to: context.console)
    }
    if context.wantsJSON {
        return try context.console.write(jsonArray: toDos) { JSON($0, in: zone) }
    }
    guard toDos.isEmpty else { return try context.console.write(context.presentation.list(toDos, at: context.now)) }

    var sentence = "No open to-dos"
    if includesClosed {
        sentence = "No to-dos"
    }
    if !query.isEmpty {
        sentence += " match " + words.joined(separator: " ").quoted
    }
    try context.console.say(sentence + ".")
}

/// The actions that change a to-do. Each says what it did.
private struct ToDoChange {
    private let context: Context
    private let store: EventStore
    /// It is made before the change, after which nothing should be left that can fail.
    private let presentation: Presentation

    init(_ context: Context) throws {
        self.context = context
        store = try context.storeToChange()
        presentation = try Presentation(
            screen: context.screen, locale: context.locale, zone: context.zone, today: context.today, calendars: [])
    }

    func add(titled title: String) throws {
        guard !title.trimmed.isEmpty else {
            throw Failure.usage("todo add needs a title, as in `cal-tool \(Command.todo.example)`")
        }

        let typed = try TypedToDo(context)
        var toDo = ToDo(title)
        try typed.apply(to: &toDo)

        let calendar = try context.targetCalendar() ?? context.settings.calendar ?? CalendarInfo.defaultName
        try context.warnOfMistypedCalendar()
        let added = try store.add(toDo, to: calendar)

        warn(about: typed, giving: added)
        try report(added, "Added \(title.quoted) to \(added.calendar.quoted) as \(added.id)" + schedule(of: added))
    }

    func edit(_ toDo: ToDo) throws {
        guard ToDoAction.edit.options.contains(where: context.arguments.has) else {
            throw Failure.usage("todo edit needs something to change, such as --due friday or --priority high")
        }

        let typed = try TypedToDo(context)
        let edited = try store.updateToDo(toDo.id, transform: typed.apply)

        warn(about: typed, giving: edited)
        guard edited != toDo else { return try report(toDo, "\(toDo.summary.quoted) is like that already") }
        try report(edited, "Changed \(edited.summary.quoted)" + schedule(of: edited))
    }

    func finish(_ toDo: ToDo) throws {
        let title = toDo.summary.quoted
        guard !toDo.isDone else { return try report(toDo, "\(title) is done already") }

        let next = try store.completeToDo(toDo.id, in: presentation.zone)
        guard next.isOpen, let due = presentation.when(next) else { return try report(next, "Finished \(title)") }
        try report(next, "Finished \(title); it is next due \(due)")
    }

    func reopen(_ toDo: ToDo) throws {
        let title = toDo.summary.quoted
        if !toDo.isOpen {
            let reopened = try store.reopenToDo(toDo.id)
            try report(reopened, "Reopened \(title)" + schedule(of: reopened))
        } else if toDo.repeats {
            try report(toDo, "\(title) is open already; for an earlier date, use `undo` or `todo edit --due`")
        } else {
            try report(toDo, "\(title) is open already")
        }
    }

    func delete(_ toDo: ToDo) throws {
        try store.deleteToDo(toDo.id)
        guard !context.wantsJSON else { return try context.console.write(json: ["deleted": .number(1)]) }
        try context.console.say("Deleted \(toDo.summary.quoted).")
    }

    private func warn(about typed: TypedToDo, giving toDo: ToDo) {
        for warning in typed.warnings(giving: toDo) {
            context.console.note("cal-tool: " + warning)
        }
    }

    /// ": due Friday 5 September 2014; repeats every week", or nothing.
    private func schedule(of toDo: ToDo) -> String {
        guard let due = presentation.when(toDo) else { return "" }
        return ": due " + due + toDo.rules.map { "; repeats " + $0.phrase(in: presentation.zone) }.joined()
    }

    private func report(_ toDo: ToDo, _ sentence: String) throws {
        guard context.wantsJSON else { return try context.console.say(sentence + ".") }
        try context.console.write(json: JSON(toDo, in: presentation.zone))
    }
}
