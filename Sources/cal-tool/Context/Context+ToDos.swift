import CalKit
import CalSupport
import CalTerminal

extension Context {
    /// The to-dos to show: those of the `--calendar`s, or else all but the hidden ones.
    var toDoSource: any ToDoSource {
        get throws {
            let hidden = hiddenCalendars
            guard !hidden.isEmpty else { return try chosenToDos }
            return try allToDos.hidingToDos(ofCalendars: hidden)
        }
    }

    /// The to-dos of the `--calendar`s, or else all, hidden or not.
    var chosenToDos: any ToDoSource {
        get throws {
            let toDos = try allToDos
            let names = try chosenCalendars()
            guard !names.isEmpty else { return toDos }
            return toDos.restrictingToDos(toCalendars: names)
        }
    }

    /// The open to-dos that are due on `days`, and the overdue ones if today is among those.
    func toDos(dueOn days: ClosedRange<Day>) throws -> [ToDo] {
        try toDoSource.toDos(dueOn: days, today: today, in: zone)
    }

    /// Prints to-dos below a view of events, if there are any.
    func write(section toDos: [ToDo]) throws {
        guard !toDos.isEmpty else { return }
        try console.write(presentation.section(toDos, at: now))
    }

    /// The one to-do that `name` stands for, among the `--calendar`s.
    func toDo(identifiedBy name: String) throws -> ToDo {
        do {
            return try chosenToDos.toDo(identifiedBy: name)
        } catch let error as EventError where error.kind == .noSuchEvent {
            guard let series = try? chosenEvents.series(identifiedBy: name) else { throw error }
            throw Failure.failed("\(series.summary.quoted) is an event; use `cal-tool edit` or `cal-tool delete`")
        }
    }

    /// The to-do that the first operand names, unless that names an event.
    func namedToDo() throws -> ToDo? {
        guard let name = arguments.operands.first else { return nil }

        let toDos = try chosenToDos.toDos(named: name).all(identifiedBy: name)
        guard !toDos.isEmpty, (try? chosenEvents.allSeries(identifiedBy: name)) == nil else { return nil }
        return try toDos.one(identifiedBy: name)
    }

    /// Runs a command. If it finds no event because it was given a to-do, the error says so.
    func pointingToToDos(_ run: () throws -> Void) throws {
        do {
            try run()
        } catch let error as EventError where error.kind == .noSuchEvent {
            let name = arguments.command.name
            guard arguments.command.operands.usage.hasPrefix("ID"), let toDo = try? namedToDo() else { throw error }

            var remedy = "\(name) is for events"
            if ["edit", "delete"].contains(name) {
                remedy = "use `cal-tool todo \(name) \(toDo.id)`"
            }
            throw Failure.failed("\(toDo.summary.quoted) is a to-do; \(remedy)")
        }
    }

    private var allToDos: any ToDoSource {
        get throws { try allEvents }
    }
}
