import CalEvents
import CalICS
import CalSupport

extension EventStore {
    /// Makes an empty calendar.
    public func createCalendar(_ name: String) throws {
        let name = try validName(name)
        try change(.edit, label: "creating the calendar \(name.quoted)") { try $0.createCalendar(name) }
    }

    /// Gives a calendar another name. Its events keep their IDs.
    public func renameCalendar(_ name: String, to newName: String) throws {
        let newName = try validName(newName)
        try changeCalendar(name, label: "renaming the calendar \(name.quoted) to \(newName.quoted)") {
            try $0.updateCalendar(name) { $0.rename(to: newName) }
        }
    }

    /// Sets a calendar's colour, which later imports leave alone. With `nil` it has its file's colour again.
    public func setColor(_ color: CalendarColor?, ofCalendar name: String) throws {
        try changeCalendar(name, label: "the colour of the calendar \(name.quoted)") {
            try $0.updateCalendar(name) { $0.chosenColor = color }
        }
    }

    /// Removes a calendar with all that it holds, and returns how many events that was.
    @discardableResult
    public func removeCalendar(_ name: String) throws -> Int {
        try changeCalendar(name, label: "removing the calendar \(name.quoted)") { try $0.removeCalendar(name) }
    }

    /// Names are kept as a file would give them back, so that an export imports into the same calendar.
    package func validName(_ name: String) throws(StoreError) -> String {
        guard !name.trimmed.isEmpty else {
            throw StoreError(.invalidCalendarName, path: file.path, "a calendar's name cannot be empty; choose another")
        }
        return name.trimmed
    }

    private func changeCalendar<Result>(_ name: String, label: String, _ body: (inout Transaction) throws -> Result)
        throws
        -> Result
    {
        guard exists else {
            throw StoreError(
                .noSuchCalendar, path: file.path, "there is no calendar called \(name.quoted); import one first")
        }
        return try change(.edit, label: label, body)
    }
}
