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
        let calendar = try validName(calendar)
        var new = try toDo.reconciled(after: nil, viewer: toDo.due?.zone ?? .utc)
        if new.status == nil, new.isOpen {
            new.status = .needsAction
        }

        return try change(.edit, label: "adding \(toDo.summary.quoted)") { transaction in
            let stored = try transaction.item(uid: new.uid, in: calendar)
            if let other = stored?.toDo {
                throw EventError.uidIsTaken(by: other.summary, id: other.id, in: calendar)
            }
            return try transaction.save(ToDoSeries(main: new), over: stored, in: calendar)
        }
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
        try changeToDo(id, action: "finishing") { series, _, now in series.complete(at: now, viewer: zone) }
    }

    /// Makes a to-do open again that is done or cancelled.
    @discardableResult
    public func reopenToDo(_ id: String) throws -> ToDo {
        try changeToDo(id, action: "reopening") { series, _, _ in series.reopen() }
    }

    /// Deletes a to-do with all its instances, and returns it as it was.
    @discardableResult
    public func deleteToDo(_ id: String) throws -> ToDo {
        try withToDo(id, action: "deleting") { transaction, stored, toDo in
            _ = try transaction.replace(stored, with: stored.item.withoutToDos, in: stored.calendar)
            return toDo
        }
    }

    private func editToDo(_ id: String, isExact: Bool, _ transform: (inout ToDo) throws -> Void) throws -> ToDo {
        try changeToDo(id, isExact: isExact, action: "editing") { series, current, _ in
            var edited = current
            try transform(&edited)
            try series.edit(to: edited, viewer: edited.due?.zone ?? current.due?.zone ?? .utc)
        }
    }

    private func changeToDo(
        _ id: String, isExact: Bool = false, action: String, _ body: (inout ToDoSeries, ToDo, Date) throws -> Void
    ) throws -> ToDo {
        try withToDo(id, isExact: isExact, action: action) { transaction, stored, toDo in
            guard var series = stored.item.toDoSeries else { throw EventError.noSuchToDo(id) }
            try body(&series, toDo, transaction.now)
            return try transaction.save(series, over: stored, in: stored.calendar)
        }
    }

    private func withToDo(
        _ id: String, isExact: Bool = false, action: String, _ body: (inout Transaction, HeldItem, ToDo) throws -> ToDo
    ) throws -> ToDo {
        guard exists, !id.isEmpty else { throw EventError.noSuchToDo(id) }

        return try change(.edit) { transaction in
            if isExact, try transaction.item(withID: id)?.toDo == nil {
                throw EventError.noExactID(id, of: "to-do")
            }

            let toDo = try transaction.snapshot.toDos(named: id).one(identifiedBy: id)
            guard let stored = try transaction.item(uid: toDo.uid, in: toDo.calendar) else {
                throw EventError.noSuchToDo(id)
            }
            transaction.label = "\(action) \(toDo.summary.quoted)"
            return try body(&transaction, stored, toDo)
        }
    }
}
