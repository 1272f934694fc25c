import CalKit
import CalSupport

/// What the options of `todo add` and `todo edit` ask for. All is read before anything changes.
struct TypedToDo {
    private static let priorityWords: [String: Int] = ["high": 1, "medium": 5, "low": 9]

    private let arguments: Arguments
    private let today: Day
    private let zone: Zone
    private let due: DateParser.Moment?
    private let priority: Int?
    private let repetition: TypedRepetition?
    private let alarms: [Alarm]?

    init(_ context: Context) throws {
        let dates = try context.dates
        arguments = context.arguments
        today = try context.today
        zone = try context.zone
        due = try arguments.value(of: .due) { try Self.due($0, dates: dates) } ?? nil
        priority = try arguments.value(of: .priority, Self.priority) ?? nil
        repetition = try context.repetition()
        alarms = try context.alarms()

        guard due?.secondOfDay == nil || !arguments.has(.dueAllDay) else {
            throw Failure.usage("--all-day leaves the time out; give --due as a day")
        }
        guard arguments[.title]?.trimmed.isEmpty != true else { throw Failure.usage("--title cannot be empty") }
    }

    func apply(to toDo: inout ToDo) throws {
        applyDetails(to: &toDo)

        if let due {
            toDo.setDue(due, today: today, in: zone)
        } else if arguments.has(.due) {
            toDo.due = nil
        }
        if arguments.has(.dueAllDay), let day = toDo.dueDay(in: zone) {
            toDo.due = .allDay(day)
        }
        if let repetition {
            try toDo.setRepetition(repetition, today: today, in: zone)
        }
    }

    /// What is probably a slip, and what came out otherwise than typed.
    func warnings(giving toDo: ToDo) -> [String] {
        var warnings = [due?.warning]
        if let asked = due?.day, let day = toDo.due?.wallTime.day, day != asked, repetition?.rules?.isEmpty == false {
            warnings.append(
                "the rule does not give \(asked), so it is first due on \(day); give another --due or rule to change that"
            )
        }
        if due != nil || repetition?.rules != nil {
            warnings.append(toDo.warningOfSkippedDays)
        }
        return warnings.compactMap(\.self)
    }

    private func applyDetails(to toDo: inout ToDo) {
        if let title = arguments[.title] {
            toDo.summary = title
        }
        if arguments[.notes] == "" {
            toDo.notes = nil
        } else if let notes = arguments[.notes] {
            toDo.notes = notes
        }
        if arguments.has(.priority) {
            toDo.priority = priority
        }
        if arguments.has(.toDoCategory) {
            toDo.categories = arguments.values(of: .toDoCategory).filter { !Self.meansNone($0) }
        }

        // A lead counts from the due date, which is the end of a to-do.
        if let alarms {
            toDo.alarms = alarms.map { alarm in
                guard case .afterStart(let offset) = alarm.trigger else { return alarm }
                return Alarm(.afterEnd(offset))
            }
        }
    }

    private static func meansNone(_ text: String) -> Bool {
        text.trimmed.isEmpty || text == "none"
    }

    private static func due(_ text: String, dates: DateParser) throws -> DateParser.Moment? {
        guard !meansNone(text) else { return nil }

        let range = try dates.start(text)
        guard range.end == nil else { throw Failure.usage("--due takes one day or time, not a range") }
        return range.start
    }

    private static func priority(_ text: String) throws -> Int? {
        guard !meansNone(text), text != "0" else { return nil }
        guard let number = priorityWords[text.lowercased()] ?? Int(text), ToDo.priorities.contains(number) else {
            throw Failure.usage("--priority takes high, medium, low, none or a number from 1 to 9, not \(text.quoted)")
        }
        return number
    }
}
