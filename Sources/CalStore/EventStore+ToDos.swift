import CalDates
import CalEvents
import CalICS
import CalSupport
import Foundation

extension EventStore: ToDoSource {
    /// All to-dos, by ID.
    public func toDos() throws -> [ToDo] {
        try read { try $0.toDos(upTo: .closed) } ?? []
    }

    /// The open to-dos: with a `day`, those that may be due by its end in any zone.
    public func toDos(openUntil day: Day?) throws -> [ToDo] {
        try read { try $0.toDos(upTo: day.map(ToDoRank.init(dueInAnyZoneBy:)) ?? .undated) } ?? []
    }

    /// The to-dos whose `UID` is `name`, or whose ID starts with it.
    public func toDos(named name: String) throws -> [ToDo] {
        try read { try $0.toDos(named: name) } ?? []
    }
}

/// Each change to a to-do is one step that can be undone. `id` is its ID, the start of that, or its `UID`.
extension EventStore {
    /// Adds a to-do, and returns it as it is stored, with its ID.
    ///
    /// - Throws: `EventError` if it is not valid, or the calendar has a to-do with its `UID`; and ``StoreError``.
    @discardableResult
    public func add(_ toDo: ToDo, to calendar: String = CalendarInfo.defaultName) throws -> ToDo {
        try change(.edit, label: "adding \(toDo.summary.quoted)") { try $0.add(toDo, to: calendar) }
    }

    /// Changes a to-do, and returns it as it is stored. No other change can come in between.
    ///
    /// A start that `transform` leaves alone follows a new due date where it has to.
    ///
    /// ```swift
    /// try store.updateToDo(id) { $0.priority = 1 }
    /// ```
    ///
    /// - Throws: `EventError` if `id` names no to-do or several, or the result is not valid; ``StoreError``; and what
    ///   `transform` throws.
    @discardableResult
    public func updateToDo(_ id: String, transform: (inout ToDo) throws -> Void) throws -> ToDo {
        try editToDo(id, isExact: false, transform)
    }

    /// Does what ``updateToDo(_:transform:)`` does, but takes neither the start of an ID nor a `UID`.
    @discardableResult
    public func updateToDo(exactID id: String, transform: (inout ToDo) throws -> Void) throws -> ToDo {
        try editToDo(id, isExact: true, transform)
    }

    /// Finishes a to-do. One that repeats moves on to its next due date, and is done only after its last.
    ///
    /// Alarms at fixed instants move with it, and keep their time of day in its zone, or else in `zone`.
    @discardableResult
    public func completeToDo(_ id: String, in zone: Zone) throws -> ToDo {
        try toDo(changedBy: .completeToDo(id), in: zone)
    }

    /// Makes a to-do open again that is done or cancelled.
    @discardableResult
    public func reopenToDo(_ id: String) throws -> ToDo {
        try toDo(changedBy: .reopenToDo(id))
    }

    /// Deletes a to-do with all its instances, and returns it as it was.
    @discardableResult
    public func deleteToDo(_ id: String) throws -> ToDo {
        try toDo(changedBy: .deleteToDo(id))
    }

    private func toDo(changedBy change: Change, in zone: Zone = .utc) throws -> ToDo {
        try perform(change, ChangeOptions(zone: zone)).toDos.compactMap { $0.after ?? $0.before }[0]
    }

    private func editToDo(_ id: String, isExact: Bool, _ transform: (inout ToDo) throws -> Void) throws -> ToDo {
        guard exists else { throw EventError.noSuchToDo(id) }

        return try change(.edit) { transaction in
            if isExact, try transaction.item(withID: id)?.toDo == nil {
                throw EventError.noExactID(id, of: "to-do")
            }

            let stored = try transaction.item(identifiedBy: id, kind: .toDo)
            transaction.label = "editing \((stored.toDo?.summary ?? "").quoted)"
            return try transaction.changeToDo(in: stored) { series in
                try series.edit { toDo in
                    toDo.id = stored.id
                    toDo.calendar = stored.calendar
                    try transform(&toDo)
                }
            }
        }
    }
}
