import CalKit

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

    private var allToDos: any ToDoSource {
        get throws { try allEvents }
    }
}
