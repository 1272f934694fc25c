import CalDates
import Foundation

/// Something to be done: a `VTODO`. One that repeats has the times of its first instance that is not finished.
///
/// When a stored to-do is changed, only the lines behind the values that you changed are replaced.
///
/// ```swift
/// var toDo = ToDo("Water the plants", due: .allDay(Day(2014, 9, 2)))
/// toDo.rules = [RecurrenceRule(.weekly)]
/// let id = try store.add(toDo, to: "Home").id
/// try store.completeToDo(id, in: berlin).due  // 9 September
/// ```
public struct ToDo: Hashable, Sendable {
    /// How far a to-do has come.
    public enum Status: String, Hashable, Codable, Sendable {
        case needsAction = "needs-action"
        case inProcess = "in-process"
        case completed, cancelled
    }

    /// The values that ``priority`` can have, from the highest to the lowest.
    public static let priorities = 1...9

    /// A short code that tells it from all other to-dos and series in its source.
    public package(set) var id: String
    /// What identifies it between programs.
    public package(set) var uid: String
    /// The name of the calendar that holds it.
    public package(set) var calendar = CalendarInfo.defaultName

    /// The title.
    public var summary: String
    /// The `DESCRIPTION`.
    public var notes: String?
    /// The place.
    public var location: String?
    /// A link to more about it.
    public var url: String?
    /// The labels that it carries.
    public var categories: [String] = []
    /// From 1, the highest, to 9.
    public var priority: Int?
    /// The reminders. An alarm that counts from the end, or from a start that is missing, counts from the due date.
    public var alarms: [Alarm] = []

    /// When work on it can begin. Rules count from here, so one that repeats gets its due date as a start if need be.
    public var start: EventTime?
    /// When it should be done: its `DUE`, or its start plus its `DURATION`. A date covers that whole day.
    public var due: EventTime?
    /// The rules by which it repeats. A count includes this instance.
    public var rules: [RecurrenceRule] = []
    /// The starts of instances that are left out.
    public var excludedDates: [EventTime] = []

    /// How far it has come, if it says.
    public var status: Status?
    /// When it was finished.
    public var completed: Date?
    /// How much of it is done, from 0 to 100.
    public var percentComplete: Int?

    /// The `UID` of the to-do that it is a subtask of: its `RELATED-TO`.
    public var parentUID: String?

    package var extraDates: [EventTime] = []
    package var exclusionRules: [RecurrenceRule] = []
    /// When Thunderbird last dismissed its alarms.
    package var dismissed: Date?
    /// When Thunderbird is to remind again.
    package var snoozed: Date?
    /// Where KDE has the first instance that is still open. It leaves the start as it is.
    package var firstOpenInstance: EventTime?
    /// The instance that it replaces, if it is an override.
    package var recurrenceID: EventTime?

    /// A new to-do, with a new random `uid` unless you give one.
    public init(_ summary: String, due: EventTime? = nil, uid: String = UUID().uuidString) {
        self.summary = summary
        self.due = due
        self.uid = uid
        id = EventSeries.shortID(uid: uid, calendar: CalendarInfo.defaultName)
    }

    /// Whether it is finished. Without a status, a time of completion or 100 percent says so.
    public var isDone: Bool {
        guard let status else { return completed != nil || percentComplete == 100 }
        return status == .completed
    }

    /// Whether it is neither done nor cancelled.
    public var isOpen: Bool { !isDone && status != .cancelled }

    /// Whether it has a rule or extra dates, and a time that they count from.
    public var repeats: Bool { anchor != nil && !(rules.isEmpty && extraDates.isEmpty) }

    /// The day on which it is due, for someone in `zone`.
    public func dueDay(in zone: Zone) -> Day? {
        guard let due else { return nil }
        return due.zone == nil ? due.wallTime.day : Day(due.date(for: zone), in: zone)
    }

    /// Whether it is open, and its time or all of its day has passed.
    public func isOverdue(at now: Date, in zone: Zone) -> Bool {
        guard isOpen, let due else { return false }
        return due.isAllDay ? due.wallTime.day < Day(now, in: zone) : due.date(for: zone) < now
    }

    /// Whether work on it can begin. A start that equals the due date is only there for its rule, and holds nothing back.
    public func isStartable(at now: Date, in zone: Zone) -> Bool {
        start == due || start.map { $0.date(for: zone) <= now } ?? true
    }

    /// Whether it is due at `moment` or before. A day alone stands for its end, and a time alone is on `today`.
    public func isDue(by moment: DateParser.Moment, today: Day, in zone: Zone) -> Bool {
        guard let due, let day = dueDay(in: zone) else { return false }
        guard moment.secondOfDay != nil, !due.isAllDay else { return day <= moment.day ?? today }
        return due.date(for: zone) <= moment.date(in: zone, defaultDay: today)
    }

    /// Whether it has no title, notes or date, as some programs leave behind. Lists leave it out.
    public var isBlank: Bool { anchor == nil && (summary + (notes ?? "")).allSatisfy(\.isWhitespace) }

    package var isListedAsOpen: Bool { isOpen && !isBlank }

    /// What its rules count from. RFC 5545 asks for a start, but many programs write only a due date.
    var anchor: EventTime? { start ?? due }
}

// MARK: Alarms

extension ToDo {
    /// An alarm that repeats more often than this is cut short.
    private static let maxRepetitions = 1000

    /// When one of its alarms fires, in order: once, and again for each repetition.
    ///
    /// A date starts at midnight in `zone`. Nothing fires for a to-do that is not open, nor a relative alarm for one
    /// that has no time, nor an alarm that was dismissed or is tied to a place.
    public func dates(of alarm: Alarm, in zone: Zone) -> [Date] {
        guard isOpen, alarm.firesByTheClock, let first = firstInstant(of: alarm, in: zone) else { return [] }

        let rest = first..<max(first, .endOfTime)
        let firings = alarm.firings(
            from: first, during: rest, after: dismissed.map(Instant.init), on: due?.zone ?? zone)
        return Array(firings.lazy.map { Date($0.instant) }.prefix(Self.maxRepetitions + 1))
    }

    /// Its alarms, and one more if it was snoozed in Thunderbird.
    package var alarmsWithSnooze: [Alarm] { alarms + (snoozed.map { [Alarm(.at($0))] } ?? []) }

    private func firstInstant(of alarm: Alarm, in zone: Zone) -> Instant? {
        func instant(_ offset: EventDuration, after time: EventTime?) -> Instant? {
            guard let time else { return nil }
            return offset.added(to: time.instant(for: zone), in: time.zone ?? zone)
        }

        switch alarm.trigger {
        case .afterStart(let offset): return instant(offset, after: start ?? due)
        case .afterEnd(let offset): return instant(offset, after: due ?? start)
        case .at(let date): return Instant(date)
        }
    }
}
