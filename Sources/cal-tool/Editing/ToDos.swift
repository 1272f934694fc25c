import CalKit
import CalSupport
import CalTerminal

extension Option {
    /// What `todo add` and `todo edit` both take.
    fileprivate static let toDoFields: [Option] = [
        .due, .dueAllDay, .priority, .repetition, .until, .count, .alarm, .notes, .toDoCategory,
    ]

    fileprivate static let withClosedToDos = Option("all", help: "Also list those that are done or cancelled")
    fileprivate static let due = Option("due", "WHEN", help: "A day, a time or both")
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
        return try toDo(identifiedBy: words[0], in: context)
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
    let toDos = all.filter(query.matches(toDo:))

    if let format {
        try format.write(toDos)
    } else if context.wantsJSON {
        try context.console.write(jsonArray: toDos) { ToDoJSON($0, in: zone) }
    } else if toDos.isEmpty {
        let matching = query.isEmpty ? "" : " match " + words.joined(separator: " ").quoted
        try context.console.say("No \(includesClosed ? "to-dos" : "open to-dos")\(matching).")
    } else {
        try context.console.write(context.presentation.list(toDos, at: context.now))
    }
}

// MARK: Changes

/// The actions that change a to-do. Each says what it did.
private struct ToDoChange {
    private let context: Context
    private let store: EventStore
    /// It is made before the change, after which nothing should be left that can fail.
    private let presentation: Presentation

    init(_ context: Context) throws {
        self.context = context
        store = try context.storeToChange()
        presentation = try context.makePresentation()
    }

    func add(titled title: String) throws {
        guard !title.trimmed.isEmpty else {
            throw Failure.usage("todo add needs a title, as in `cal-tool \(Command.todo.example)`")
        }

        let typed = try TypedToDo(context)
        var toDo = ToDo(title)
        try typed.apply(to: &toDo)

        let calendar = try context.calendarForNewItem()
        try context.warnOfMistypedCalendar()
        let added = try store.add(toDo, to: calendar)

        typed.warnings(giving: added).forEach(context.console.warn)
        try report(added, "Added \(title.quoted) to \(added.calendar.quoted) as \(added.id)" + schedule(of: added))
    }

    func edit(_ toDo: ToDo) throws {
        guard ToDoAction.edit.options.contains(where: context.arguments.has) else {
            throw Failure.usage("todo edit needs something to change, such as --due friday or --priority high")
        }

        let typed = try TypedToDo(context)
        let edited = try store.updateToDo(toDo.id, transform: typed.apply)

        typed.warnings(giving: edited).forEach(context.console.warn)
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
        try context.say("Deleted \(toDo.summary.quoted).", json: ["deleted": 1])
    }

    /// ": due Friday 5 September 2014; repeats every week", or nothing.
    private func schedule(of toDo: ToDo) -> String {
        presentation.when(toDo).map { ": due " + $0 + toDo.rules.repeatsClause(in: presentation.zone) } ?? ""
    }

    private func report(_ toDo: ToDo, _ sentence: String) throws {
        try context.say(sentence + ".", json: ToDoJSON(toDo, in: presentation.zone))
    }
}

// MARK: Options

/// What the options of `todo add` and `todo edit` ask for. All is read before anything changes.
private struct TypedToDo {
    private static let priorityWords = ["high": 1, "medium": 5, "low": 9]

    private let arguments: Arguments
    private let today: Day
    private let zone: Zone
    private let due: DateParser.Moment?
    private let priority: Int?
    private let repetition: TypedRepetition?
    private let alarms: [Alarm]?

    init(_ context: Context) throws {
        let dates = try context.dates
        arguments = context.arguments
        today = try context.today
        zone = try context.zone
        due = try arguments.value(of: .due) { try Self.due($0, dates: dates) } ?? nil
        priority = try arguments.value(of: .priority, Self.priority) ?? nil
        repetition = try context.repetition()
        alarms = try context.alarms()

        guard due?.secondOfDay == nil || !arguments.has(.dueAllDay) else {
            throw Failure.usage("--all-day leaves the time out; give --due as a day")
        }
        guard arguments[.title]?.trimmed.isEmpty != true else { throw Failure.usage("--title cannot be empty") }
    }

    func apply(to toDo: inout ToDo) throws {
        applyDetails(to: &toDo)

        if let due {
            toDo.setDue(due, today: today, in: zone)
        } else if arguments.has(.due) {
            toDo.due = nil
        }
        if arguments.has(.dueAllDay), let day = toDo.dueDay(in: zone) {
            toDo.due = .allDay(day)
        }
        if let repetition {
            try toDo.setRepetition(repetition, today: today, in: zone)
        }
    }

    /// What is probably a mistake, and what came out otherwise than typed.
    func warnings(giving toDo: ToDo) -> [String] {
        var warnings = [due?.warning]
        if let asked = due?.day, let day = toDo.due?.wallTime.day, day != asked, repetition?.rules?.isEmpty == false {
            warnings.append(
                "the rule does not give \(asked), so it is first due on \(day); give another --due or rule to change that"
            )
        }
        if due != nil || repetition?.rules != nil {
            warnings.append(toDo.warningOfSkippedDays)
        }
        return warnings.compactMap(\.self)
    }

    private func applyDetails(to toDo: inout ToDo) {
        toDo.summary = arguments[.title] ?? toDo.summary
        if let notes = arguments[.notes] {
            toDo.notes = notes.isEmpty ? nil : notes
        }
        if arguments.has(.priority) {
            toDo.priority = priority
        }
        if arguments.has(.toDoCategory) {
            toDo.categories = arguments.values(of: .toDoCategory).filter { !Self.meansNone($0) }
        }

        // A lead counts from the due date, which is the end of a to-do.
        if let alarms {
            toDo.alarms = alarms.map { alarm in
                guard case .afterStart(let offset) = alarm.trigger else { return alarm }
                return Alarm(.afterEnd(offset))
            }
        }
    }

    private static func meansNone(_ text: String) -> Bool {
        text.trimmed.isEmpty || text == "none"
    }

    private static func due(_ text: String, dates: DateParser) throws -> DateParser.Moment? {
        guard !meansNone(text) else { return nil }

        let range = try dates.start(text)
        guard range.end == nil else { throw Failure.usage("--due takes one day or time, not a range") }
        return range.start
    }

    private static func priority(_ text: String) throws -> Int? {
        guard !meansNone(text), text != "0" else { return nil }
        guard let number = priorityWords[text.lowercased()] ?? Int(text), ToDo.priorities.contains(number) else {
            throw Failure.usage("--priority takes high, medium, low, none or a number from 1 to 9, not \(text.quoted)")
        }
        return number
    }
}
