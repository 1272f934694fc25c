import CalEvents
import CalSupport

extension EventStore {
    /// Makes an empty calendar.
    public func createCalendar(_ name: String) throws {
        try perform(.createCalendar(name), ChangeOptions(zone: .utc))
    }

    /// Gives a calendar another name. Its events keep their IDs.
    public func renameCalendar(_ name: String, to newName: String) throws {
        try perform(.renameCalendar(name, to: newName), ChangeOptions(zone: .utc))
    }

    /// Sets a calendar's colour, which later imports leave alone. With `nil` it has its file's colour again.
    public func setColor(_ color: CalendarColor?, ofCalendar name: String) throws {
        try perform(.setColor(color, calendar: name), ChangeOptions(zone: .utc))
    }

    /// Removes a calendar with all that it holds, and returns how many events that was.
    @discardableResult
    public func removeCalendar(_ name: String) throws -> Int {
        try change(.edit, isDryRun: false) { transaction in
            let name = transaction.snapshot.calendarName(meantBy: name)
            transaction.label = "removing the calendar \(name.quoted)"
            return try transaction.removeCalendar(name)
        }
    }

    /// The name that a person means by `typed`. The calendar need not exist.
    package func calendarName(meantBy typed: String) throws -> String {
        let name = try typed.validCalendarName(inStore: file.path)
        return try read { $0.calendarName(meantBy: name) } ?? name
    }

    /// The calendar that a new event, or a new to-do, goes to if its `Change` names none.
    public func defaultCalendar(forToDos: Bool = false, _ options: ChangeOptions) throws -> String {
        let preferred = (forToDos ? options.toDoCalendar : nil) ?? options.eventCalendar
        let name = try dryRun(.edit) { try $0.defaultCalendar(for: forToDos ? .toDo : .event, preferring: preferred) }
        return name ?? preferred ?? CalendarInfo.defaultName
    }
}
