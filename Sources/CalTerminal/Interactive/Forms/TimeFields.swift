import CalDates
import CalEvents
import CalSupport
import Foundation

/// Keeps the start, the end and the all-day box of a form in step. Until an end is typed, it follows the start.
struct TimeFields {
    private static let morning: Int = 9 * .hour

    private let model: Occurrence
    private let context: InputContext
    private var isEndTyped: Bool = false
    /// What a start of a day alone, or of a time alone, is completed from.
    private var reference: WallTime

    init(_ model: Occurrence, _ context: InputContext) {
        self.model = model
        self.context = context

        reference = context.zone.wallTime(at: model.start)
        if model.isAllDay {
            reference = WallTime(model.days.lowerBound, second: Self.usualStart(on: model.days.lowerBound, context))
        }
    }

    /// The next full hour today, and on other days the morning.
    static func usualStart(on day: Day, _ context: InputContext) -> Int {
        let now = context.zone.wallTime(at: context.now)
        guard now.day == day else { return morning }
        return min(now.hour + 1, 23) * .hour
    }

    var initialFields: [Field] {
        let kind = Self.kind(isAllDay: model.isAllDay)
        return [
            Field(.start, startText(of: model), kind: kind, hint: "or 14:00, friday, fri 2-3pm"),
            Field(.end, endText(of: model, in: context.zone), kind: kind, hint: "a time, a day, or a length: 90m"),
            Field(.allDay, isOn: model.isAllDay),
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

        fields[.start].kind = Self.kind(isAllDay: fields[.allDay].isOn)
        fields[.end].kind = fields[.start].kind
        if !isEndTyped, let shown = preview(from: fields) {
            let namedZone = try? context.parser.start(fields[.start].text).start.zone
            fields[.end].text = endText(of: shown, in: namedZone ?? context.zone)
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

        var blamed = Field.Name.start
        if isEndTyped {
            blamed = .end
        }
        _ = try fields[blamed].read { _ in try context.preview("", TypedChanges(times: times)) }
        return times
    }

    /// Only what differs from the model, so that other occurrences keep a start or a length of their own.
    func changes(in fields: [Field]) throws(FieldError) -> TypedTimes {
        guard fields[.start].isChanged || fields[.end].isChanged || fields[.allDay].isChanged else {
            return TypedTimes()
        }

        var times = try checked(from: fields)
        guard !fields[.allDay].isChanged else { return times }

        times.makesAllDay = false
        if !fields[.start].isChanged {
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

    /// With a unit, since `1:30` is a time and `15` a day.
    private static func length(_ text: String) -> EventDuration? {
        guard !text.contains(":"), text.contains(where: \.isLetter) else { return nil }
        return try? EventDuration(parsing: String(text.trimmingPrefix("+")))
    }

    private func length(isAllDay: Bool) -> EventDuration {
        guard !isAllDay else { return EventDuration(days: model.days.count) }
        guard !model.isAllDay else { return context.options.duration }
        return EventDuration(seconds: model.instants.count)
    }

    // MARK: Writing

    private mutating func switchAllDay(in fields: inout [Field]) {
        let typed = try? context.parser.start(fields[.start].text).start
        reference = WallTime(typed?.day ?? reference.day, second: typed?.secondOfDay ?? reference.secondOfDay)
        isEndTyped = false

        if fields[.allDay].isOn {
            fields[.start].text = reference.day.description
        } else {
            fields[.start].text = reference.typedForm
        }
    }

    private static func kind(isAllDay: Bool) -> Field.Kind {
        guard isAllDay else { return .time }
        return .day
    }

    private func startText(of occurrence: Occurrence) -> String {
        guard !occurrence.isAllDay else { return occurrence.days.lowerBound.description }
        return context.zone.wallTime(at: occurrence.start).typedForm
    }

    /// On the start's own day a time alone, which stays right when that day is changed.
    private func endText(of occurrence: Occurrence, in zone: Zone) -> String {
        guard !occurrence.isAllDay else { return occurrence.days.upperBound.description }

        let end = zone.wallTime(at: occurrence.end)
        guard end.day == zone.wallTime(at: occurrence.start).day else { return end.typedForm }
        return end.hourAndMinute
    }
}
