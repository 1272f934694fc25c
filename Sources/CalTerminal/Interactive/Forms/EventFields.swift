import CalDates
import CalEvents
import CalSupport
import Foundation

/// The form of an event. For one that exists, it asks for a change only where a field was changed.
struct EventFields: FormContent {
    let title: String
    let context: InputContext
    var fields: [Field]

    /// What the fields were filled from.
    private let model: Occurrence
    private let isNew: Bool
    private var times: TimeFields

    /// An hour on the chosen day, or all the days of a range.
    init(blankIn context: InputContext) throws {
        let days = context.days
        var times = try TypedTimes(
            parsingStart: days.lowerBound.description, end: days.upperBound.description, with: context.parser)
        var details = EventChanges()

        if days.count == 1 {
            times.start?.secondOfDay = TimeFields.usualStart(on: days.lowerBound, context)
            times.end = nil
            times.duration = context.options.duration
            details.alarms = context.options.alarms
        }

        let typed = TypedChanges(details: details, times: times)
        self.init(copying: try context.preview("", typed, calendar: context.options.calendar), rules: [], context)
    }

    init(copying occurrence: Occurrence, rules: [RecurrenceRule], _ context: InputContext) {
        self.init(title: "New event", model: occurrence, rules: rules, isNew: true, context)
    }

    init(editing occurrence: Occurrence, rules: [RecurrenceRule], _ context: InputContext) {
        self.init(title: "Edit \(occurrence.summary.quoted)", model: occurrence, rules: rules, isNew: false, context)
    }

    private init(title: String, model: Occurrence, rules: [RecurrenceRule], isNew: Bool, _ context: InputContext) {
        self.title = title
        self.model = model
        self.isNew = isNew
        self.context = context
        times = TimeFields(model, context)

        fields = [Field(.title, model.summary)] + times.initialFields
        fields += [.repetition(rules.first), .until(rules.first, context), Field(.place, model.location)]
        fields += [.calendar(model.calendar, context), .alarms(model.event.alarms)]
        fields.append(Field(.description, model.event.notes, kind: .paragraphs))
    }

    var reading: String? {
        var typed = TypedChanges()
        guard let times = try? times.whole(from: fields) else { return nil }
        typed.times = times

        // The occurrence that is being edited need not be its series' first, so the rule is not applied to it.
        if isNew {
            typed.repetition = try? fields.repetition(context)
        }
        guard let first = try? context.preview("", typed) else { return nil }
        return context.reading(of: first) + fields.noteOnCalendar(context)
    }

    mutating func follow(_ name: Field.Name) {
        times.follow(name, in: &fields)
    }

    func date(for name: Field.Name) -> Date {
        let shown = times.preview(from: fields) ?? model
        guard name == .end else { return shown.start }
        guard shown.isAllDay else { return shown.end }
        return shown.end - 1
    }

    func action() throws -> BrowserAction {
        guard isNew else { return try edit() }

        let title = try fields.requiredTitle()
        let details = EventChanges(
            location: fields[.place].text.trimmed,
            notes: fields[.description].text,
            url: model.event.url,
            alarms: try fields.alarms(replacing: model.event.alarms)
        )

        var typed = TypedChanges(details: details, times: try times.checked(from: fields))
        if !fields[.repetition].text.trimmed.isEmpty || !fields[.until].text.trimmed.isEmpty {
            typed.repetition = try fields.repetition(context)
        }
        return .perform(.add(title: title, typed, calendar: try fields.calendar(context)))
    }

    private func edit() throws -> BrowserAction {
        var typed = TypedChanges(times: try times.changes(in: fields))
        typed.details.location = fields[.place].changedText?.trimmed
        typed.details.notes = fields[.description].changedText
        if fields[.title].isChanged {
            typed.details.summary = try fields.requiredTitle()
        }
        if fields[.alarm].isChanged {
            typed.details.alarms = try fields.alarms(replacing: model.event.alarms)
        }
        typed.repetition = try fields.changedRepetition(context)

        let calendar = try fields.calendar(context)
        var edit = OccurrenceEdit(occurrence: model, action: .change(typed))
        if calendar != model.calendar {
            edit.calendar = calendar
        }

        guard typed.isEmpty else { return .perform(.edit(edit)) }
        guard edit.calendar != nil else { return .close }
        return .perform(.move(.event(model), calendar: calendar))
    }
}
