import CalDates
import CalSupport

/// A new to-do, or changes to one, as a person types them. A member that is `nil` stays as it is.
public struct ToDoChanges: Hashable, Sendable {
    /// When a to-do is due.
    public enum Due: Hashable, Sendable {
        case never
        /// A time alone keeps the day, and a day alone keeps any time of day.
        case at(DateParser.Moment)
    }

    private static let prioritiesByName = ["high": 1, "medium": 5, "low": 9, "none": 0, "": 0]

    /// The title.
    public var summary: String?
    /// The description. An empty one removes it.
    public var notes: String?
    /// When it is due.
    public var due: Due?
    /// Whether it is due on a day, with no time.
    public var makesAllDay = false
    /// From 1, the highest, to 9. As in RFC 5545, 0 is none.
    public var priority: Int?
    /// How it repeats.
    public var repetition: TypedRepetition?
    /// The reminders.
    public var alarms: [Alarm]?
    /// The labels.
    public var categories: [String]?
    /// When work on it can begin. `.never` removes that.
    public var start: Due?
    /// How far to move its start and its due date. Negative is earlier.
    public var shift: EventDuration?
    /// The place. An empty one removes it.
    public var location: String?
    /// How much of it is done, from 0 to 100.
    public var percentComplete: Int?
    /// The ID or `UID` of the to-do that it is a subtask of, which a store looks up. An empty one makes it a to-do of its own.
    public var parent: String?

    /// Changes to a to-do.
    public init(summary: String? = nil, due: Due? = nil, repetition: TypedRepetition? = nil) {
        self.summary = summary
        self.due = due
        self.repetition = repetition
    }

    /// Whether nothing is asked for.
    public var isEmpty: Bool { self == ToDoChanges() }

    /// Reads a ``priority``: `high`, `medium`, `low`, `none`, the start of one of those, or a number.
    public static func priority(named text: String) throws(EventError) -> Int {
        let word = text.trimmed.lowercased()
        let named = prioritiesByName[word] ?? prioritiesByName.first { $0.key.hasPrefix(word) }?.value
        guard let number = named ?? Int(word), number == 0 || ToDo.priorities.contains(number) else {
            throw EventError(.invalidEdit, "give high, medium, low, none or a number from 1 to 9, not \(text.quoted)")
        }
        return number
    }

    /// Reads a ``percentComplete``: `40` or `40%`. Nothing is 0.
    public static func percent(named text: String) throws(EventError) -> Int {
        let digits = text.filter { $0 != "%" }.trimmed
        guard let number = digits.isEmpty ? 0 : Int(digits), (0...100).contains(number) else {
            throw EventError(.invalidEdit, "give a number from 0 to 100, not \(text.quoted)")
        }
        return number
    }

    /// Changes `toDo` for someone in `zone`.
    public func apply(to toDo: inout ToDo, today: Day, in zone: Zone) throws(EventError) {
        toDo.summary = summary ?? toDo.summary
        toDo.alarms = alarms ?? toDo.alarms
        toDo.categories = categories ?? toDo.categories
        if let notes {
            toDo.notes = notes.isEmpty ? nil : notes
        }
        if let priority {
            toDo.priority = priority == 0 ? nil : priority
        }

        if let location {
            toDo.location = location.isEmpty ? nil : location
        }
        if let percentComplete {
            toDo.percentComplete = percentComplete
            toDo.status =
                !toDo.isOpen && toDo.status != nil ? toDo.status : percentComplete > 0 ? .inProcess : .needsAction
        }
        if let shift {
            guard due == nil, start == nil else {
                throw EventError(.invalidEdit, "give a date or a shift, but not both")
            }
            try toDo.shift(by: shift, in: zone)
        }

        switch due {
        case nil: break
        case .never: toDo.due = nil
        case .at(let moment): toDo.setDue(moment, today: today, in: zone)
        }
        if makesAllDay, let day = toDo.dueDay(in: zone) {
            toDo.due = .allDay(day)
        }
        switch start {
        case nil: break
        case .never: toDo.start = nil
        case .at(let moment): toDo.setStart(moment, today: today, in: zone)
        }

        if let repetition {
            try toDo.setRepetition(repetition, today: today, in: zone)
        }
    }

    /// What is probably a mistake, and what came out otherwise than typed.
    package func warnings(giving toDo: ToDo) -> [Effect.Warning] {
        let moment: DateParser.Moment? = if case .at(let moment) = due { moment } else { nil }
        var warnings = [moment?.warning]

        let hasNewRule = repetition?.rules?.isEmpty == false
        if hasNewRule, let asked = moment?.day, let day = toDo.due?.wallTime.day, day != asked {
            warnings.append(
                "the rule does not give \(asked), so it is first due on \(day); give another day or rule to change that"
            )
        }
        if moment != nil || hasNewRule {
            warnings.append(toDo.warningOfSkippedDays)
        }
        return warnings.compactMap { $0.map(Effect.Warning.doubtfulInput) }
    }
}
