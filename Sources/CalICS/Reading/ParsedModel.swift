import CalDates
import CalEvents
import CalSupport
import Foundation

/// A component, and the event or to-do that it gives: as a whole, and line by line.
struct ParsedModel<Model: ComponentModel> {
    let component: Component
    var model: Model
    let usage: ZoneUsage
    /// A reader that has taken no lines. Its copies read single lines in the zones of this component.
    private let blankReader: ModelReader<Model>

    private init(
        _ component: Component, values: [ParsedValue], reader: consuming ModelReader<Model>, log: inout WarningLog
    ) {
        self.component = component
        blankReader = copy reader
        reader.take(values, from: component.properties, log: &log)
        model = reader.model
        usage = reader.times.usage

        for child in component.children where child.name == "VALARM" {
            if let alarm = Alarm(child) {
                model.alarms.append(alarm)
            } else {
                log.add(.unreadableAlarm, child.number, "the alarm has no readable TRIGGER, so it will not fire")
            }
        }
    }

    /// The model that one of its lines would give alone.
    func model(of line: ContentLine) -> Model {
        var ignored = WarningLog()
        var reader = blankReader
        reader.take(ModelReader<Model>.parse([line]), from: [line], log: &ignored)
        return reader.model
    }
}

// MARK: Events

extension ParsedModel<Event> {
    /// Fails, with a warning, if there is no readable start. An impossible date is never rolled over into another.
    init?(_ component: Component, uid: String, scope: ZoneScope, log: inout WarningLog) {
        let values = ModelReader<Event>.parse(component.linesWithAllDayFlagApplied)
        var times = TimeReader(component, scope: scope, log: &log)
        guard let start = values["DTSTART"].flatMap({ times.time(of: $0) }) else {
            Self.warnOfMissingStart(in: component, log: &log)
            return nil
        }

        let reader = ModelReader(filling: Event("", start: start, uid: uid), start: start, times: times)
        self.init(component, values: values, reader: reader, log: &log)

        if case .time(let end) = model.end, !end.isAllDay, end.zone == start.zone, end.wallTime < start.wallTime {
            log.add(.unreadableValue, component["DTEND"]?.number ?? 0, "DTEND is before DTSTART, so it was not used")
        }
    }

    /// Reads stored text, whose warnings were given at its import. Fails for an event that has no text yet.
    init?(_ source: SourceText) {
        guard !source.bytes.isEmpty else { return nil }

        let component = Component(understanding: source.bytes)
        var ignored = WarningLog()
        self.init(component, uid: component["UID"]?.text ?? "", scope: ZoneScope(source.usage), log: &ignored)
        model.setSource(source)
    }

    private static func warnOfMissingStart(in component: Component, log: inout WarningLog) {
        let event = component["SUMMARY"].map { "the event \($0.text.quoted)" } ?? "the event"
        if let start = component["DTSTART"] {
            let problem = "cannot read \(start.value.quoted) in DTSTART"
            log.add(.unreadableStart, start.number, "\(problem); \(event) was skipped")
        } else {
            log.add(.unreadableStart, component.number, "there is no DTSTART; \(event) was skipped")
        }
    }
}

// MARK: To-dos

extension ParsedModel<ToDo> {
    /// Reads stored text, whose warnings were given at its import.
    init(_ source: SourceText, uid: String) {
        let component = Component(understanding: source.bytes)
        var ignored = WarningLog()
        let values = ModelReader<ToDo>.parse(component.properties)
        let times = TimeReader(component, scope: ZoneScope(source.usage), log: &ignored)

        let reader = ModelReader(filling: ToDo("", uid: uid), start: nil, times: times)
        self.init(component, values: values, reader: reader, log: &ignored)

        if model.due == nil, let length = values.lazy.compactMap(\.duration).first {
            model.due = model.start?.due(after: length)
        }
        if let first = model.start ?? model.due {
            model.rules = model.rules.map { $0.withImpliedMonth(from: first.wallTime.day) }
        }

        // These are not in the table: all but the parent are never written, and that shares its name with other links.
        let recurrenceIDs = component.properties.filter { $0.name == "RECURRENCE-ID" }
        model.recurrenceID = recurrenceIDs.compactMap { times.recurrenceTime($0.value, of: $0) }.first
        model.parentUID = component.properties.first(where: \.namesParent)?.text.trimmed
        model.dismissed = component["X-MOZ-LASTACK"].flatMap { Date(utcStamp: $0.value) }

        let snoozes = component.properties.filter { $0.name.hasPrefix("X-MOZ-SNOOZE-TIME") }
        model.snoozed = snoozes.compactMap { Date(utcStamp: $0.value) }.max()
        model.firstOpenInstance = component[ToDo.firstOpenInstanceName].flatMap {
            times.recurrenceTime($0.value, of: $0)
        }
    }
}

extension ContentLine {
    /// Whether it is a `RELATED-TO` that names a parent, as one does unless it says otherwise.
    var namesParent: Bool { name == "RELATED-TO" && (self["RELTYPE"]?.asciiUppercased ?? "PARENT") == "PARENT" }
}

extension ToDo {
    static let firstOpenInstanceName = "X-KDE-LIBKCAL-DTRECURRENCE"
}

extension EventTime {
    /// When something is due that starts at this time and has a `DURATION`, unless that is after the year 9999.
    func due(after length: EventDuration) -> EventTime? {
        guard length.nominalSeconds > 0 else { return self }
        guard length.nominalSeconds / .day < Day.supported.upperBound - wallTime.day else { return nil }

        let clock = zone ?? .utc
        return replacing(clock.wallTime(at: length.added(to: instant(for: clock), in: clock)))
    }
}

// MARK: Alarms

extension Alarm {
    private static let valueTypes: [String: ValueType] = [
        "TRIGGER": .trigger, "ACTION": .keyword, "DESCRIPTION": .text, "REPEAT": .integer, "DURATION": .duration,
    ]

    /// Reads a `VALARM`. Fails if it has no readable trigger.
    init?(_ component: Component) {
        let values = ComponentParser.parse(component.properties, of: "VALARM") { Self.valueTypes[$0.name] }
        guard let trigger = values["TRIGGER"].flatMap(Self.trigger(of:)) else { return nil }

        self.init(trigger, message: values["DESCRIPTION"]?.text)
        action = values["ACTION"]?.text ?? action
        if let count = values["REPEAT"]?.integer, let interval = values["DURATION"]?.duration {
            repeatCount = max(0, count)
            repeatInterval = interval
        }

        acknowledged = component.properties.last { $0.name == "ACKNOWLEDGED" }.flatMap { Date(utcStamp: $0.value) }
        proximity = component.properties.last { $0.name == "PROXIMITY" }?.value
    }

    private static func trigger(of value: ParsedValue) -> Trigger? {
        if let offset = value.duration {
            return value.isFromEnd ? .afterEnd(offset) : .afterStart(offset)
        }
        return value.date.map(Trigger.at)
    }
}

extension [ParsedValue] {
    /// The first value of the property with that name.
    subscript(name: String) -> ParsedValue? {
        first { $0.line.name == name }
    }
}
