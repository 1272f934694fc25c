import CalDates
import CalEvents

extension EventStore {
    /// Makes many changes as one: one transaction, and one step for ``undo()``. If `body` throws, none is made.
    ///
    /// Read and change through the batch, which sees what it has changed so far. The store itself still reads as it
    /// was, and a write to it from inside `body` fails at once. Other tasks' writes wait until `body` returns.
    ///
    /// ```swift
    /// try store.batch("adding the timetable") { batch in
    ///     for lesson in lessons {
    ///         try batch.add(lesson, to: "School")
    ///     }
    /// }
    /// ```
    ///
    /// - Parameters:
    ///   - label: What the history calls this step. If it is empty, the step is called after its first change.
    ///   - body: Makes the changes. One that fails leaves nothing behind, so you may catch its error and go on.
    /// - Returns: What `body` returns.
    /// - Throws: ``StoreError``, and what `body` throws.
    @discardableResult
    public func batch<Result>(_ label: String, _ body: (StoreBatch) throws -> Result) throws -> Result {
        try change(.edit, label: label) { transaction in
            try OpenBatch.run(in: &transaction) { try body(StoreBatch(store: EventStore(self, inside: $0))) }
        }
    }
}

/// A store during ``EventStore/batch(_:_:)``. Each method does what the store's does, as a part of the one step.
///
/// It works only inside that call. Afterwards, and in other tasks, its methods throw.
public struct StoreBatch: Sendable {
    fileprivate let store: EventStore

    /// Adds an event, or replaces the series that has its `UID` in that calendar.
    @discardableResult
    public func add(_ event: Event, to calendar: String = CalendarInfo.defaultName) throws -> EventSeries {
        try store.add(event, to: calendar)
    }

    /// Adds a series with its overrides, or replaces the one that it is a version of.
    @discardableResult
    public func save(_ series: EventSeries) throws -> EventSeries {
        try store.save(series)
    }

    /// Replaces the series that has this ID by what `transform` makes of it.
    @discardableResult
    public func update(exactID id: String, transform: (EventSeries) throws -> [EventSeries]) throws -> [EventSeries] {
        try store.update(exactID: id, transform: transform)
    }

    /// Deletes the series that has this ID, and returns it as it was.
    @discardableResult
    public func delete(exactID id: String) throws -> EventSeries {
        try store.delete(exactID: id)
    }

    /// Moves a series or a to-do to another calendar. It keeps its ID.
    public func move(_ id: String, to calendar: String) throws {
        try store.move(id, to: calendar)
    }

    /// Makes a change, and says what it did.
    @discardableResult
    public func perform(_ change: Change, _ options: ChangeOptions) throws -> Effect {
        try store.perform(change, options)
    }

    // MARK: To-dos

    /// Adds a to-do, and returns it as it is stored.
    @discardableResult
    public func add(_ toDo: ToDo, to calendar: String = CalendarInfo.defaultName) throws -> ToDo {
        try store.add(toDo, to: calendar)
    }

    /// Changes the to-do that has this ID, and returns it as it is stored.
    @discardableResult
    public func updateToDo(exactID id: String, transform: (inout ToDo) throws -> Void) throws -> ToDo {
        try store.updateToDo(exactID: id, transform: transform)
    }

    /// Finishes a to-do. One that repeats moves on to its next due date.
    @discardableResult
    public func completeToDo(_ id: String, in zone: Zone) throws -> ToDo {
        try store.completeToDo(id, in: zone)
    }

    /// Makes a to-do open again that is done or cancelled.
    @discardableResult
    public func reopenToDo(_ id: String) throws -> ToDo {
        try store.reopenToDo(id)
    }

    /// Deletes a to-do with all its instances, and returns it as it was.
    @discardableResult
    public func deleteToDo(_ id: String) throws -> ToDo {
        try store.deleteToDo(id)
    }

    // MARK: Calendars

    /// Makes an empty calendar.
    public func createCalendar(_ name: String) throws {
        try store.createCalendar(name)
    }

    /// Gives a calendar another name.
    public func renameCalendar(_ name: String, to newName: String) throws {
        try store.renameCalendar(name, to: newName)
    }

    /// Sets a calendar's colour. With `nil` it has its file's colour again.
    public func setColor(_ color: CalendarColor?, ofCalendar name: String) throws {
        try store.setColor(color, ofCalendar: name)
    }

    /// Removes a calendar with all that it holds, and returns how many events that was.
    @discardableResult
    public func removeCalendar(_ name: String) throws -> Int {
        try store.removeCalendar(name)
    }
}

extension StoreBatch: EventSource {
    /// The calendars, by name.
    public func calendars() throws -> [CalendarInfo] { try store.calendars() }

    /// The series that may have an occurrence on one of `days`.
    public func series(touching days: ClosedRange<Day>) throws -> [EventSeries] { try store.series(touching: days) }

    /// The series that may have a reminder that fires on one of `days`.
    public func series(remindingOn days: ClosedRange<Day>) throws -> [EventSeries] {
        try store.series(remindingOn: days)
    }

    /// The series that match `query`.
    public func series(matching query: SearchQuery) throws -> [EventSeries] { try store.series(matching: query) }

    /// The series whose `UID` is `name`, or whose ID starts with it.
    public func series(named name: String) throws -> [EventSeries] { try store.series(named: name) }
}

extension StoreBatch: ToDoSource {
    /// All to-dos, by ID.
    public func toDos() throws -> [ToDo] { try store.toDos() }

    /// The open to-dos: with a `day`, those that may be due by its end in any zone.
    public func toDos(openUntil day: Day?) throws -> [ToDo] { try store.toDos(openUntil: day) }

    /// The to-dos whose `UID` is `name`, or whose ID starts with it.
    public func toDos(named name: String) throws -> [ToDo] { try store.toDos(named: name) }
}
