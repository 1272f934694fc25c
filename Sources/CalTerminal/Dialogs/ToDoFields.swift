import CalDates
import CalEvents
import CalSupport
import Foundation

/// The form of a to-do. For one that exists, it asks for a change only where a field was changed.
struct ToDoFields: FormContent {
    private static let priorities: KeyValuePairs<String, Int> = ["none": 0, "high": 1, "medium": 5, "low": 9]

    private(set) var title: String
    let context: InputContext
    var fields: [Field]

    /// What the fields were filled from.
    private let original: ToDo
    private let isNew: Bool
    /// The ID of the to-do that a new one is a subtask of.
    private var parent: String?

    init(dueOn day: Day?, _ context: InputContext) {
        self.init(ToDo("", due: day.map(EventTime.allDay)), isNew: true, context)
        fields[.calendar] = .calendar(context.options.toDoCalendar, context)
    }

    init(subtaskOf parent: ToDo, _ context: InputContext) {
        self.init(dueOn: nil, context)
        self.parent = parent.id
        title = "New subtask of \(parent.summary.quoted)"
        fields[.calendar] = .calendar(parent.calendar, context)
    }

    /// The fields of `original`, to edit it or to make a new to-do like it.
    init(_ original: ToDo, isNew: Bool, _ context: InputContext) {
        title = isNew ? "New to-do" : "Edit \(original.summary.quoted)"
        self.original = original
        self.isNew = isNew
        self.context = context

        let dueKind: Field.Kind = original.due?.isAllDay == false ? .time : .day
        let priority = original.priority.map { number in
            Self.priorities.first { $0.value == number }?.key ?? "\(number)"
        }

        fields = [
            Field(.title, original.summary),
            Field(.due, original.due.map(context.text(of:)), kind: dueKind, hint: "friday, fri 17:00, or empty"),
            Field(.priority, priority, kind: .suggesting(Self.priorities.map(\.key)), hint: "high, medium or low"),
            .repetition(original.rules.first),
            .until(original.rules.first, context),
            .calendar(original.calendar, context),
            .alarms(original.alarms, before: .end),
            Field(.description, original.notes, kind: .paragraphs),
            Field(
                .start, original.start == original.due ? nil : original.start.map(context.text(of:)),
                hint: "When work can begin"),
            Field(.place, original.location),
            Field(.percent, isNew ? nil : original.percentComplete.map(String.init), hint: "0 to 100"),
        ]
    }

    var reading: String? {
        guard let toDo = preview else { return nil }
        return context.presentation.deadline(of: toDo) + fields.noteOnCalendar(context)
    }

    func follow(_ name: Field.Name) {}

    func date(for name: Field.Name) -> Date {
        (preview?.due ?? .allDay(context.days.lowerBound)).date(for: context.zone)
    }

    func action() throws -> BrowserAction {
        let edit = try edit()
        let calendar = try fields.calendar(context)
        guard !isNew else { return .perform([.addToDo(edit, calendar: calendar)]) }

        var changes: [Change] = calendar == original.calendar ? [] : [.move(original.id, calendar: calendar)]
        if !edit.isEmpty {
            changes.append(.editToDo(original.id, edit))
        }
        return changes.isEmpty ? .close : .perform(changes)
    }

    /// With its due date and rule as they are typed.
    private var preview: ToDo? {
        var toDo = original
        do {
            var edit = ToDoChanges(repetition: try fields.changedRepetition(context))
            try takeDue(into: &edit)
            try edit.apply(to: &toDo, today: context.presentation.today, in: context.zone)
            return toDo
        } catch {
            return nil
        }
    }

    private func edit() throws(FieldError) -> ToDoChanges {
        func isWanted(_ name: Field.Name) -> Bool {
            isNew || fields[name].isChanged
        }

        var edit = ToDoChanges()
        if isWanted(.title) {
            edit.summary = try fields.requiredTitle()
        }
        if isWanted(.due) {
            try takeDue(into: &edit)
        }
        if isWanted(.priority) {
            edit.priority = try fields[.priority].read(ToDoChanges.priority(named:))
        }
        edit.repetition = try isNew ? fields.repetition(context) : fields.changedRepetition(context)
        if isWanted(.alarm) {
            edit.alarms = try fields.alarms(replacing: original.alarms, before: .end)
        }
        if isWanted(.description) {
            edit.notes = fields[.description].text
        }
        if isWanted(.place) {
            edit.location = fields[.place].text
        }
        if fields[.start].isChanged || (isNew && !fields[.start].text.isEmpty) {
            edit.start = try fields[.start].read {
                $0.isEmpty || $0 == "none" ? .never : .at(try context.parser.start($0).start)
            }
        }
        if fields[.percent].isChanged {
            edit.percentComplete = try fields[.percent].read(ToDoChanges.percent(named:))
        }
        edit.parent = parent
        return edit
    }

    /// The field shows the time if there is one, so a day alone means all of that day.
    private func takeDue(into edit: inout ToDoChanges) throws(FieldError) {
        let moment = try fields[.due].read { $0.isEmpty || $0 == "none" ? nil : try context.parser.start($0).start }
        edit.due = moment.map(ToDoChanges.Due.at) ?? .never
        edit.makesAllDay = moment.map { $0.secondOfDay == nil } ?? false
    }
}
