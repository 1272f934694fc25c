import CalKit
import CalSupport
import CalTerminal

extension Option {
    /// What `todo add` and `todo edit` both take.
    fileprivate static let toDoFields: [Option] = [
        .due, .dueAllDay, .priority, .repetition, .until, .count, .alarm, .notes, .toDoCategory,
        .toDoStart, .location, .percent, .parent,
    ]

    fileprivate static let withClosedToDos = Option("all", help: "Also list those that are done or cancelled")
    fileprivate static let due = Option("due", "WHEN", help: "A day, a time or both; in a list, only those due by then")
    fileprivate static let startable = Option("startable", help: "Leave out those whose start is still to come")
    fileprivate static let toDoStart = Option("start", "WHEN", help: "When work on it can begin")
    fileprivate static let percent = Option("percent", "N", help: "How much of it is done, from 0 to 100")
    fileprivate static let parent = Option(
        "parent", "ID", kind: .names(.todos), help: "The to-do that it is a subtask of")
    fileprivate static let dueAllDay = Option("all-day", help: "Make it due on a day, with no time")
    fileprivate static let priority = Option(
        "priority", "LEVEL", kind: .suggestions(["high", "medium", "low", "none"]),
        help: "high, medium, low, or a number from 1 (highest) to 9")
    fileprivate static let toDoCategory = Option("category", "NAME", help: "A label; repeatable, and none removes all")
}

extension Command {
    static let todo = Command(
        name: "todo",
        summary: "List, add, change and finish to-dos",
        operands: Operands(
            "[ACTION] [WORD…|TITLE|ID]", count: 0...Int.max, kind: .suggestions(ToDoAction.allCases.map(\.rawValue)),
            laterKind: .names(.todos)),
        options: ToDoAction.list.options.filter { $0.name != Option.due.name } + ToDoAction.edit.options,
        details: """
            Actions:
              list [WORD…]   The open to-dos that have all the words (the default)
              add TEXT       Add a to-do. Without --due, a day or time is found in the text
              edit ID        Change one; `none` removes a date, priority, rule, alarm or parent
              done ID…       Finish them and their subtasks; one that repeats moves on
              reopen ID…     Make those open again that are done or cancelled
              delete ID…     Delete them, with all their repetitions; subtasks stay
            """,
        example: "todo add 'Pay the rent' --due 'oct 1' --repeat monthly --alarm 1d",
        run: manageToDos
    )
}

private enum ToDoAction: String, CaseIterable {
    case list, add, edit, done, reopen, delete

    var options: [Option] {
        switch self {
        case .list: [.withClosedToDos, .due, .startable, .filter, .format, .csv]
        case .add: Option.toDoFields + [.dryRun]
        case .edit: [.title, .shift] + Option.toDoFields + [.dryRun]
        case .done, .reopen, .delete: [.dryRun]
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

    func ids() throws -> [String] {
        guard words.count == 1 || (words.count > 1 && action != .edit) else {
            throw Failure.usage(
                "todo \(action) needs \(action == .edit ? "one ID" : "an ID"); `cal-tool todo` shows them")
        }
        var seen: Set<String> = []
        return try words.map { try toDo(identifiedBy: $0, in: context).id }.filter { seen.insert($0).inserted }
    }

    let changes: [Change]
    switch action {
    case .list: return try listToDos(matching: words, in: context)
    case .add:
        changes = try [.addToDo(newToDo(words.joined(separator: " "), in: context), calendar: context.targetCalendar())]
    case .edit: changes = try ids().map { try .editToDo($0, edits(in: context)) }
    case .done: changes = try ids().map(Change.completeToDo)
    case .reopen: changes = try ids().map(Change.reopenToDo)
    case .delete: changes = try ids().map(Change.deleteToDo)
    }

    _ = try context.zone
    let report = try context.perform(changes, isNarrowed: false)
    let changed = report.effect.toDos.compactMap(\.after)
    if action == .delete {
        try context.say(report, json: ["deleted": changes.count])
    } else if changes.count == 1 {
        try context.say(report, json: context.json(of: Array(changed.prefix(1))).first)
    } else {
        // An effect describes only its first items.
        let all = try ids().map { id in try changed.first { $0.id == id } ?? toDo(identifiedBy: id, in: context) }
        try context.say(report, json: ["todos": context.json(of: all)])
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

/// The one to-do that `name` stands for, among the `--calendar`s.
private func toDo(identifiedBy name: String, in context: Context) throws -> ToDo {
    do {
        return try context.chosenToDos.toDo(identifiedBy: name)
    } catch let error as EventError where error.kind == .noSuchEvent {
        guard let series = try? context.chosenEvents.series(identifiedBy: name) else { throw error }
        throw Failure.failed("\(series.summary.quoted) is an event; use `cal-tool edit` or `cal-tool delete`")
    }
}

private func listToDos(matching words: [String], in context: Context) throws {
    let zone = try context.zone
    let query = SearchQuery(allOf: words)
    let includesClosed = context.arguments.has(.withClosedToDos)
    let format = try RowFormat<ToDoJSON>(context)

    let all = try includesClosed ? context.toDos.toDos().sorted(in: zone) : context.toDos.openToDos(in: zone)
    var toDos = all.filter { !$0.isBlank && query.matches(toDo: $0) }
    if let moment = try context.arguments.value(of: .due, context.dates.moment) {
        let today = try context.today
        toDos.removeAll { !$0.isDue(by: moment, today: today, in: zone) }
    }
    if context.arguments.has(.startable) {
        let now = try context.now
        toDos.removeAll { !$0.isStartable(at: now, in: zone) }
    }

    if let format {
        try format.write(toDos)
    } else if context.wantsJSON {
        try context.console.write(jsonArray: context.json(of: toDos)) { $0 }
    } else if toDos.isEmpty {
        let matching = query.isEmpty ? "" : " match " + words.joined(separator: " ").quoted
        try context.console.say("No \(includesClosed ? "to-dos" : "open to-dos")\(matching).")
    } else {
        try context.console.write(context.presentation.list(toDos, at: context.now))
    }
}

// MARK: Options

private func newToDo(_ text: String, in context: Context) throws -> ToDoChanges {
    guard !text.trimmed.isEmpty else {
        throw Failure.usage("todo add needs a title, as in `cal-tool \(Command.todo.example)`")
    }

    var changes = try options(in: context)
    changes.summary = text
    guard changes.due == nil else { return changes }

    let dates = try context.dates
    let system = try context.system
    let said: ToDoChanges
    do {
        said = try ToDoChanges(parsing: text, with: dates, system: system)
    } catch {
        throw Failure.usage("\(error). With --due WHEN or --due none, all of the text is the title")
    }
    guard said.repetition == nil || changes.repetition == nil else {
        throw Failure.usage("the text says how it repeats; leave out --repeat, --until and --count")
    }

    (changes.summary, changes.due) = (said.summary, said.due)
    changes.repetition = said.repetition ?? changes.repetition
    changes.alarms = said.alarms.map { $0 + (changes.alarms ?? []) } ?? changes.alarms
    return changes
}

private func edits(in context: Context) throws -> ToDoChanges {
    let changes = try options(in: context)
    guard !changes.isEmpty else {
        throw Failure.usage("todo edit needs something to change, such as --due friday or --priority high")
    }
    return changes
}

/// What the options of `todo add` and `todo edit` ask for.
private func options(in context: Context) throws -> ToDoChanges {
    let arguments = context.arguments
    let dates = try context.dates
    guard arguments[.title]?.trimmed.isEmpty != true else { throw Failure.usage("--title cannot be empty") }

    var changes = ToDoChanges(summary: arguments[.title], repetition: try context.repetition())
    changes.notes = arguments[.notes]
    changes.categories = context.list(of: .toDoCategory)
    changes.priority = try arguments.value(of: .priority, ToDoChanges.priority(named:))
    changes.location = arguments[.location]
    changes.percentComplete = try arguments.value(of: .percent, ToDoChanges.percent(named:))
    changes.shift = try arguments.value(of: .shift, EventDuration.init(parsingSigned:))
    changes.parent = arguments[.parent].map { $0 == "none" ? "" : $0 }
    changes.start = try arguments.value(of: .toDoStart) { text in
        guard !text.trimmed.isEmpty, text != "none" else { return .never }
        let range = try dates.start(text)
        guard range.end == nil else { throw Failure.usage("--start takes one day or time, not a range") }
        return .at(range.start)
    }
    changes.makesAllDay = arguments.has(.dueAllDay)
    changes.alarms = try context.alarms()?.map(\.countedFromEnd)

    changes.due = try arguments.value(of: .due) { text in
        guard !text.trimmed.isEmpty, text != "none" else { return .never }

        let range = try dates.start(text)
        guard range.end == nil else { throw Failure.usage("--due takes one day or time, not a range") }
        guard range.start.secondOfDay == nil || !arguments.has(.dueAllDay) else {
            throw Failure.usage("--all-day leaves the time out; give --due as a day")
        }
        return .at(range.start)
    }
    return changes
}
