import CalDates
import CalEvents
import CalSupport

/// Fills the members of an event or a to-do from its lines, by the ``PropertyTable``.
struct ModelReader<Model: ComponentModel> {
    private(set) var model: Model
    private(set) var times: TimeReader
    /// An event's start, which is read first since other values depend on it. `nil` for a to-do.
    private let start: EventTime?
    private var hasStart = false
    private var hasTitle = false

    init(filling model: Model, start: EventTime?, times: TimeReader) {
        self.model = model
        self.start = start
        self.times = times
    }

    /// The values of the lines that the table names.
    static func parse(_ lines: [ContentLine]) -> [ParsedValue] {
        let properties = Model.propertiesByName
        return ComponentParser.parse(lines, of: Model.componentName) { properties[$0.name]?.member.valueType(of: $0) }
    }

    /// Takes in the values that were parsed from `lines`, and the other lines as they are written.
    mutating func take(_ values: [ParsedValue], from lines: [ContentLine], log: inout WarningLog) {
        let properties = Model.propertiesByName
        for value in values {
            if let member = properties[value.line.name]?.member {
                take(value, into: member, log: &log)
            }
        }

        if case .others(let path) = Model.properties.last?.member {
            model[keyPath: path] = lines.filter { properties[$0.name] == nil }.map(EventProperty.init)
        }
    }

    private mutating func take(_ value: ParsedValue, into member: Member<Model>, log: inout WarningLog) {
        switch member {
        case .text(let path), .uri(let path): setIfAbsent(path, to: value.text)
        case .texts(let path): append(value.text ?? "", to: path)
        case .keyword(let path): setIfAbsent(path, to: value.text?.lowercased())
        case .integer(let path, let range): setIfAbsent(path, to: value.integer.flatMap { range ~= $0 ? $0 : nil })
        case .date(let path): setIfAbsent(path, to: value.date)
        case .time(let path): setIfAbsent(path, to: time(of: value, log: &log))
        case .times(let path): append(time(of: value, log: &log), to: path)
        case .rules(let path): append(rule(of: value, log: &log), to: path)
        case .participant(let path): setIfAbsent(path, to: value.participant)
        case .participants(let path): append(value.participant, to: path)
        case .title(let path): takeTitle(value, into: path)
        case .sequence(let path): model[keyPath: path] = value.integer ?? model[keyPath: path]
        case .start: noteStart(value, log: &log)
        case .end(let path): takeEnd(value, into: path, log: &log)
        case .recurrenceID(let path): takeRecurrenceID(value, into: path, log: &log)
        case .extraDates(let path): append(extraDate(of: value, log: &log), to: path)
        case .uid, .others: break
        }
    }

    private mutating func setIfAbsent<Value>(_ path: WritableKeyPath<Model, Value?>, to value: Value?) {
        if model[keyPath: path] == nil {
            model[keyPath: path] = value
        }
    }

    private mutating func append<Value>(_ value: Value?, to path: WritableKeyPath<Model, [Value]>) {
        if let value {
            model[keyPath: path].append(value)
        }
    }

    // MARK: Members with rules of their own

    private mutating func takeTitle(_ value: ParsedValue, into path: WritableKeyPath<Model, String>) {
        guard !hasTitle, let text = value.text else { return }
        model[keyPath: path] = text
        hasTitle = true
    }

    private mutating func noteStart(_ value: ParsedValue, log: inout WarningLog) {
        if hasStart {
            log.add(.unreadableValue, value.line.number, "a second DTSTART; the first counts")
        }
        hasStart = true
    }

    private mutating func takeEnd(
        _ value: ParsedValue, into path: WritableKeyPath<Model, EventEnd?>, log: inout WarningLog
    ) {
        if let length = value.duration {
            return setIfAbsent(path, to: .duration(length))
        }
        guard let end = time(of: value, log: &log) else { return }

        // DTEND wins over DURATION, wherever that stands.
        switch model[keyPath: path] {
        case nil, .duration: model[keyPath: path] = .time(end)
        case .time: break
        }
    }

    private mutating func takeRecurrenceID(
        _ value: ParsedValue, into path: WritableKeyPath<Model, Event.RecurrenceID?>, log: inout WarningLog
    ) {
        guard model[keyPath: path] == nil else { return }

        if let written = value.time {
            let time = times.placedIfZoned(written, in: value.zoneName)
            model[keyPath: path] = Event.RecurrenceID(time, includesFuture: value.includesFuture)
        } else if let start, value.unreadable?.trimmed.isEmpty == false {
            // With no ID at all, the override would count as the main event and overwrite its series.
            warnIfUnreadable(value, log: &log)
            model[keyPath: path] = Event.RecurrenceID(start)
        }
    }

    // MARK: Values

    /// A time, or the start of a period.
    private mutating func time(of value: ParsedValue, log: inout WarningLog) -> EventTime? {
        warnIfUnreadable(value, log: &log)
        return (value.time ?? value.period?.start).map { times.placed($0, in: value.zoneName) }
    }

    private mutating func extraDate(of value: ParsedValue, log: inout WarningLog) -> Event.ExtraDate? {
        guard let start = time(of: value, log: &log) else { return nil }

        var date = Event.ExtraDate(start, end: value.period?.end)
        if case .time(let end) = date.end {
            date.end = .time(times.placed(end, in: value.zoneName))
        }
        return date
    }

    /// An unreadable rule is not followed, but its text is still exported.
    private mutating func rule(of value: ParsedValue, log: inout WarningLog) -> RecurrenceRule? {
        if let reason = value.ruleError {
            log.add(.unreadableRule, value.line.number, "\(reason); the event is shown without this \(value.line.name)")
        }
        return value.rule.map { fittedToStart($0) }
    }

    private mutating func fittedToStart(_ written: RecurrenceRule) -> RecurrenceRule {
        guard let start else { return written }
        var rule = written.withImpliedMonth(from: start.wallTime.day)

        // An all-day series ends on a date. Only the zone of the series can say which date a time in UTC is.
        if start.isAllDay, let until = rule.until, case .utc = until, let zone = times.zoneOfFloatingTimes() {
            let lastDay = zone.wallTime(at: until.date(for: .utc)).day
            rule.until = .allDay(min(lastDay, Day.supported.upperBound))
        }
        return rule
    }

    private func warnIfUnreadable(_ value: ParsedValue, log: inout WarningLog) {
        guard let written = value.unreadable else { return }
        let message = "cannot read \(written.quoted) in \(value.line.name), so it was not used"
        log.add(.unreadableValue, value.line.number, message)
    }
}

extension Member {
    /// How one of its lines is parsed, if it is.
    fileprivate func valueType(of line: ContentLine) -> ValueType? {
        switch self {
        case .text, .title: .text
        case .texts: .textList
        case .uri: .uri
        case .keyword: .keyword
        case .integer, .sequence: .integer
        case .date: .stamp
        case .time, .start, .end, .recurrenceID: line.name == "DURATION" ? .duration : .time
        case .times, .extraDates: line.name == "RDATE" ? .periodList : .timeList
        case .rules: .rule
        case .participant, .participants: .address
        case .uid, .others: nil
        }
    }
}
