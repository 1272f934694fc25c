import CalDates
import CalEvents

/// Where a to-do is in the index of to-dos: the open ones by their due day, then those with none, then the rest.
struct ToDoRank {
    static let undated: ToDoRank = ToDoRank(value: 1 << 40)
    static let closed: ToDoRank = ToDoRank(value: 1 << 41)

    /// The clocks of two zones can be more than a day apart.
    private static let mostDaysBetweenZones: Int = 2

    let value: Int
}

extension ToDoRank {
    init(_ toDo: ToDo) {
        if !toDo.isOpen {
            self = .closed
        } else if let due = toDo.due {
            value = due.wallTime.day.number
        } else {
            self = .undated
        }
    }

    /// The highest rank of a to-do that someone may see as due by the end of `day`.
    init(dueInAnyZoneBy day: Day) {
        value = day.number + Self.mostDaysBetweenZones
    }
}
