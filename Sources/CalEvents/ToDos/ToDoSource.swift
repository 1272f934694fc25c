import CalDates
import CalSupport
import Foundation

/// Anything that holds to-dos: a file, a store, or a tool's own data.
///
/// Each method may return more to-dos than were asked for, but never fewer.
public protocol ToDoSource: Sendable {
    /// All to-dos, open or not, in no order that means anything.
    func toDos() throws -> [ToDo]

    /// The to-dos that may be open: with a `day`, those that may be due by its end in any zone. The default returns all.
    func toDos(openUntil day: Day?) throws -> [ToDo]

    /// The to-dos whose `UID` may be `name`, or whose ID may start with it. The default returns all.
    func toDos(named name: String) throws -> [ToDo]
}

extension ToDoSource {
    /// All to-dos.
    public func toDos(openUntil day: Day?) throws -> [ToDo] { try toDos() }

    /// All to-dos.
    public func toDos(named name: String) throws -> [ToDo] { try toDos() }

    /// The open to-dos, in the order of `sorted(in:)`.
    public func openToDos(in zone: Zone) throws -> [ToDo] {
        try toDos(openUntil: nil).filter(\.isListedAsOpen).sorted(in: zone)
    }

    /// The open to-dos that are due on `days`, in order. If `today` is among those, so are all that are overdue.
    public func toDos(dueOn days: ClosedRange<Day>, today: Day, in zone: Zone) throws -> [ToDo] {
        let due = try toDos(openUntil: days.upperBound).filter { toDo in
            guard toDo.isOpen, let day = toDo.dueDay(in: zone) else { return false }
            return days.contains(day) || days.contains(max(day, today))
        }
        return due.sorted(in: zone)
    }

    /// The reminders of open to-dos that fire within `span`, in order.
    public func toDoReminders(during span: DateParser.Span, in zone: Zone) throws -> [ToDoReminder] {
        let instants = span.clipping(zone.instants(of: span.days))
        let reminders = try openToDos(in: zone).flatMap { toDo in
            toDo.alarmsWithSnooze.flatMap { alarm in
                toDo.dates(of: alarm, in: zone).map { ToDoReminder(date: $0, alarm: alarm, toDo: toDo) }
            }
        }
        return reminders.filter { instants.contains(Instant($0.date)) }.sorted { $0.date < $1.date }
    }

    /// The one to-do that `name` stands for: its ID, the start of its ID, or its `UID`.
    ///
    /// - Throws: ``EventError`` if there is none, or more than one.
    public func toDo(identifiedBy name: String) throws -> ToDo {
        try toDos(named: name).one(identifiedBy: name)
    }

    /// The to-dos of only the calendars that have these names.
    public func restrictingToDos(toCalendars names: Set<String>) -> some ToDoSource {
        RestrictedToDos(base: self) { names.contains($0.calendar) }
    }

    /// Only the to-dos that pass `filter`.
    public func filteringToDos(by filter: EventFilter) -> some ToDoSource {
        RestrictedToDos(base: self, isIncluded: filter.matches(toDo:))
    }

    package func hidingToDos(ofCalendars names: Set<String>) -> some ToDoSource {
        RestrictedToDos(base: self) { !names.contains($0.calendar) }
    }
}

/// One time that an alarm of a to-do fires.
public struct ToDoReminder: Hashable, Sendable {
    /// When it fires.
    public let date: Date
    /// The alarm.
    public let alarm: Alarm
    /// What it reminds of.
    public let toDo: ToDo
}

extension [ToDo] {
    /// By due date, those without one last, and then by priority and title. A date comes after the times of its day.
    public func sorted(in zone: Zone) -> [ToDo] {
        func deadline(of toDo: ToDo) -> Int {
            guard let due = toDo.due else { return .max }
            return due.isAllDay ? zone.start(of: due.wallTime.day + 1).seconds - 1 : due.instant(for: zone).seconds
        }

        let keys = map { (deadline(of: $0), $0.priority ?? .max, $0.summary, $0.id) }
        return indices.sorted { keys[$0] < keys[$1] }.map { self[$0] }
    }

    /// Those with the ID `name`, else every copy of the `UID`, else all whose IDs start so.
    package func all(identifiedBy name: String) -> [ToDo] {
        guard !name.isEmpty else { return [] }

        let id = name.lowercased()
        let choices = [filter { $0.id == id }, filter { $0.uid == name }, filter { $0.id.hasPrefix(id) }]
        return choices.first { !$0.isEmpty }?.sorted { $0.id < $1.id } ?? []
    }

    package func one(identifiedBy name: String) throws(EventError) -> ToDo {
        let matches = all(identifiedBy: name)
        guard let match = matches.first else { throw .noSuchToDo(name) }
        guard matches.count == 1 else {
            let examples = matches.prefix(5).map { "\($0.id) (\($0.summary.quoted) in \($0.calendar))" }
            throw EventError(
                .ambiguousEvent,
                "\(name.quoted) could be \(matches.count.counted("to-do")); use \(examples.listed("or"))")
        }
        return match
    }
}

extension EventError {
    package static func noSuchToDo(_ name: String) -> EventError {
        EventError(.noSuchEvent, "no to-do has the ID or UID \(name.quoted); lists of to-dos show IDs")
    }
}

private struct RestrictedToDos<Base: ToDoSource>: ToDoSource {
    let base: Base
    let isIncluded: @Sendable (ToDo) -> Bool

    func toDos() throws -> [ToDo] { try base.toDos().filter(isIncluded) }
    func toDos(openUntil day: Day?) throws -> [ToDo] { try base.toDos(openUntil: day).filter(isIncluded) }
    func toDos(named name: String) throws -> [ToDo] { try base.toDos(named: name).filter(isIncluded) }
}
