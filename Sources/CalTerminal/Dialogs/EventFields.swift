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
    private let original: Occurrence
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
        self.init(try context.preview("", typed, calendar: context.options.calendar), rules: [], isNew: true, context)
    }

    /// The fields of `original`, to edit it or to make a new event like it.
    init(_ original: Occurrence, rules: [RecurrenceRule], isNew: Bool, _ context: InputContext) {
        title = isNew ? "New event" : "Edit \(original.summary.quoted)"
        self.original = original
        self.isNew = isNew
        self.context = context
        times = TimeFields(original, context)

        fields = [Field(.title, original.summary)] + times.initialFields
        fields += [.repetition(rules.first), .until(rules.first, context), Field(.place, original.location)]
        fields += [.calendar(original.calendar, context), .alarms(original.event.alarms)]
        fields.append(Field(.description, original.event.notes, kind: .paragraphs))

        // A copy invites nobody unasked.
        let attendees = isNew ? [] : original.event.attendees.map(\.email)
        fields.append(Field(.attendees, attendees.joined(separator: ", "), hint: "addresses, with commas between them"))
        fields.append(Field(.zone, context.zone.identifier, hint: "of the start and the end: Asia/Tokyo"))
    }

    var reading: String? {
        guard let times = try? times.whole(from: fields) else { return nil }
        var typed = TypedChanges(times: times)

        // The occurrence that is being edited need not be its series' first, so the rule is not applied to it.
        if isNew {
            typed.repetition = try? fields.repetition(context)
        }
        guard let first = try? context.preview("", typed) else { return nil }
        return context.reading(of: first) + fields.noteOnCalendar(context) + noteOnPeople(during: first)
    }

    /// A sentence on who is busy then.
    private func noteOnPeople(during occurrence: Occurrence) -> String {
        let interval = DateInterval(start: occurrence.start, end: occurrence.end)
        let others = try? context.workspace.events.agenda(for: occurrence.days, in: context.zone).occurrences
        let clash = others?.first { other in
            other.isBusy && other.instants.overlaps(occurrence.instants)
                && (isNew || other.seriesID != original.seriesID)
        }
        var parts = clash.map { ["you have \($0.summary.quoted)"] } ?? []

        let guests = ((try? attendees()) ?? []).filter { !original.event.origin.owner.contains($0) }.map(\.addressKey)
        let days = DateInterval(instants: context.zone.instants(of: occurrence.days))
        switch guests.isEmpty ? .known([]) : context.workspace.availability(of: guests, during: days) {
        case .waiting:
            parts.append("asking who is busy…")
        case .known(let answers):
            // The meeting itself keeps its attendees busy where it is now.
            let invited = Set(isNew ? [] : original.event.attendees.map(\.addressKey))
            let own = Availability("", known: [DateInterval(start: original.start, end: original.end)], busy: [])
            let states = Dictionary(grouping: guests) { address in
                guard let answer = answers.first(where: { $0.name == address }) else { return "unknown" }
                let rest = invited.contains(address) ? own.unknown(during: interval) : [interval]
                return rest.contains(where: answer.isBusy(during:)) ? "busy" : "free"
            }
            parts += ["busy", "unknown", "free"].compactMap { word in
                states[word].map { "\(word): \($0.joined(separator: ", "))" }
            }
        }
        return parts.isEmpty ? "" : ". " + parts.joined(separator: "; ").asSentence
    }

    /// Someone who is invited already may have an address that is none for mail.
    private func attendees() throws(FieldError) -> [Participant] {
        try fields[.attendees].read { text in
            try text.split(separator: ",").map { String($0).trimmed }.filter { !$0.isEmpty }.map { word in
                try original.event.attendees.first { !isNew && $0.email == word } ?? Participant(parsing: word)
            }
        }
    }

    mutating func follow(_ name: Field.Name) {
        times.follow(name, in: &fields)
    }

    func date(for name: Field.Name) -> Date {
        let shown = times.preview(from: fields) ?? original
        guard name == .end else { return shown.start }
        return shown.isAllDay ? shown.end - 1 : shown.end
    }

    func action() throws -> BrowserAction {
        try isNew ? add() : edit()
    }

    private func add() throws -> BrowserAction {
        let title = try fields.requiredTitle()
        var details = EventChanges(
            location: fields[.place].text.trimmed,
            notes: fields[.description].text,
            url: original.event.url,
            alarms: try fields.alarms(replacing: original.event.alarms)
        )
        details.attendees = try attendees()

        var typed = TypedChanges(details: details, times: try times.checked(from: fields))
        if !fields[.repetition].text.trimmed.isEmpty || !fields[.until].text.trimmed.isEmpty {
            typed.repetition = try fields.repetition(context)
        }
        return .perform([.addEvent(title, typed, calendar: try fields.calendar(context))])
    }

    private func edit() throws -> BrowserAction {
        var typed = TypedChanges(times: try times.changes(in: fields))
        typed.details.location = fields[.place].changedText?.trimmed
        typed.details.notes = fields[.description].changedText
        if fields[.title].isChanged {
            typed.details.summary = try fields.requiredTitle()
        }
        if fields[.alarm].isChanged {
            typed.details.alarms = try fields.alarms(replacing: original.event.alarms)
        }
        typed.details.attendees = fields[.attendees].isChanged ? try attendees() : nil
        typed.repetition = try fields.changedRepetition(context)

        let calendar = try fields.calendar(context)
        let newCalendar = calendar == original.calendar ? nil : calendar
        if typed.isEmpty {
            return newCalendar.map { .perform([.move(original.seriesID, calendar: $0)]) } ?? .close
        }
        return .edit(OccurrenceEdit(occurrence: original, action: .change(typed), calendar: newCalendar))
    }
}

/// Keeps the start, the end and the all-day box of a form in step. Until an end is typed, it follows the start.
struct TimeFields {
    private static let morning = 9 * .hour

    private let original: Occurrence
    private let context: InputContext
    private var isEndTyped = false
    /// What a start of a day alone, or of a time alone, is completed from.
    private var reference: WallTime

    init(_ original: Occurrence, _ context: InputContext) {
        self.original = original
        self.context = context

        reference = context.zone.wallTime(at: original.start)
        if original.isAllDay {
            reference = WallTime(
                original.days.lowerBound, second: Self.usualStart(on: original.days.lowerBound, context))
        }
    }

    /// The next full hour today, and on other days the morning.
    static func usualStart(on day: Day, _ context: InputContext) -> Int {
        let now = context.zone.wallTime(at: context.now)
        return now.day == day ? min(now.hour + 1, 23) * .hour : morning
    }

    var initialFields: [Field] {
        let kind: Field.Kind = original.isAllDay ? .day : .time
        return [
            Field(.start, startText(of: original), kind: kind, hint: "or 14:00, friday, fri 2-3pm"),
            Field(.end, endText(of: original, in: context.zone), kind: kind, hint: "a time, a day, or a length: 90m"),
            Field(.allDay, isOn: original.isAllDay),
        ]
    }

    mutating func follow(_ name: Field.Name, in fields: inout [Field]) {
        switch name {
        case .end:
            isEndTyped = true
            return
        case .start:
            guard let range = try? context.parser.start(fields[.start].text) else { return }
            if range.start.secondOfDay != nil, fields[.allDay].isOn {
                fields[.allDay].isOn = false
                isEndTyped = false
            }
            if range.end != nil {
                isEndTyped = false
            }
        case .allDay:
            switchAllDay(in: &fields)
        default:
            return
        }

        fields[.start].kind = fields[.allDay].isOn ? .day : .time
        fields[.end].kind = fields[.start].kind
        if !isEndTyped, let shown = preview(from: fields) {
            let namedZone = try? context.parser.start(fields[.start].text).start.zone
            fields[.end].text = endText(of: shown, in: namedZone ?? (try? zone(in: fields)) ?? context.zone)
        }
    }

    // MARK: Reading

    /// The start and the end in full.
    func whole(from fields: [Field]) throws(FieldError) -> TypedTimes {
        let isAllDay = fields[.allDay].isOn
        let range = try fields[.start].read(context.parser.start)

        var times = TypedTimes(start: range.start, end: range.end, makesAllDay: isAllDay)
        times.start?.day = range.start.day ?? reference.day
        if !isAllDay {
            times.start?.secondOfDay = range.start.secondOfDay ?? reference.secondOfDay
            let zone = try zone(in: fields)
            times.start?.zone = range.start.zone ?? zone
        }

        let endText = fields[.end].text.trimmed
        if isEndTyped, let length = Self.length(endText) {
            times.end = nil
            times.duration = length
        } else if isEndTyped, !endText.isEmpty {
            times.end = try fields[.end].read(context.parser.end)
        } else if range.end == nil {
            times.duration = length(isAllDay: isAllDay)
        }
        return times
    }

    /// The same, once it is known that an event can have them.
    func checked(from fields: [Field]) throws(FieldError) -> TypedTimes {
        let times = try whole(from: fields)
        _ = try fields[isEndTyped ? .end : .start].read { _ in try context.preview("", TypedChanges(times: times)) }
        return times
    }

    /// Only what differs from the original, so that other occurrences keep a start or a length of their own.
    func changes(in fields: [Field]) throws(FieldError) -> TypedTimes {
        guard [.start, .end, .allDay, .zone].contains(where: { fields[$0].isChanged }) else { return TypedTimes() }

        var times = try checked(from: fields)
        guard !fields[.allDay].isChanged else { return times }

        times.makesAllDay = false
        if !fields[.start].isChanged, !fields[.zone].isChanged {
            times.start = nil
        }
        if !isEndTyped {
            times.duration = nil
        }
        return times
    }

    /// The start and the end in full, if only this start were typed.
    func moved(to text: String) throws -> TypedTimes {
        var fields = initialFields
        var times = self
        fields[.start].text = text
        times.follow(.start, in: &fields)

        // Read here first, so that an error does not name a field.
        _ = try context.parser.start(text)
        return try times.whole(from: fields)
    }

    func preview(from fields: [Field]) -> Occurrence? {
        try? context.preview("", TypedChanges(times: whole(from: fields)))
    }

    /// `nil` for the viewer's, in which the fields were filled.
    private func zone(in fields: [Field]) throws(FieldError) -> Zone? {
        guard fields[.zone].isChanged, !fields[.zone].text.trimmed.isEmpty else { return nil }
        return try fields[.zone].read { try context.parser.zones.zone(named: $0) }
    }

    /// A length needs a unit, since `1:30` is a time and `15` a day.
    private static func length(_ text: String) -> EventDuration? {
        guard !text.contains(":"), text.contains(where: \.isLetter) else { return nil }
        return try? EventDuration(parsing: String(text.trimmingPrefix("+")))
    }

    private func length(isAllDay: Bool) -> EventDuration {
        if isAllDay {
            return EventDuration(days: original.days.count)
        }
        return original.isAllDay ? context.options.duration : EventDuration(seconds: original.instants.count)
    }

    // MARK: Writing

    private mutating func switchAllDay(in fields: inout [Field]) {
        let typed = try? context.parser.start(fields[.start].text).start
        reference = WallTime(typed?.day ?? reference.day, second: typed?.secondOfDay ?? reference.secondOfDay)
        isEndTyped = false
        fields[.start].text = fields[.allDay].isOn ? reference.day.description : reference.typedForm
    }

    private func startText(of occurrence: Occurrence) -> String {
        guard !occurrence.isAllDay else { return occurrence.days.lowerBound.description }
        return context.zone.wallTime(at: occurrence.start).typedForm
    }

    /// On the start's own day a time alone, which stays right when that day is changed.
    private func endText(of occurrence: Occurrence, in zone: Zone) -> String {
        guard !occurrence.isAllDay else { return occurrence.days.upperBound.description }

        let end = zone.wallTime(at: occurrence.end)
        return end.day == zone.wallTime(at: occurrence.start).day ? end.hourAndMinute : end.typedForm
    }
}
