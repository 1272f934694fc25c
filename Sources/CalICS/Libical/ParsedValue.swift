import CLibical
import CalDates
import CalEvents
import CalSupport
import Foundation

extension ComponentParser {
    /// Parses the lines for which `typeOfValue` has a type, as those of a `VEVENT`, `VTODO` or `VALARM`.
    static func parse(_ lines: [ContentLine], of name: String, typeOfValue: (ContentLine) -> ValueType?)
        -> [ParsedValue]
    {
        var values: [ParsedValue] = []
        values.reserveCapacity(lines.count)
        parse(lines, of: name, typeOfValue: typeOfValue) { values.append(ParsedValue($0, $1)) }
        return values
    }
}

/// One value of a line in the model's types, with the parameters that the model reads. A time is not yet in its zone.
struct ParsedValue: Equatable {
    enum Content: Equatable {
        case text(String)
        case integer(Int)
        case time(EventTime)
        case duration(EventDuration)
        case participant(Participant)
        indirect case period(start: EventTime, end: EventEnd)
        indirect case rule(RecurrenceRule)
        case unreadableRule(reason: String)
        /// The value as it was written.
        case unreadable(String)
    }

    let line: ContentLine
    let content: Content
    /// The `TZID`.
    private(set) var zoneName: String?
    /// `RANGE=THISANDFUTURE`.
    private(set) var includesFuture = false
    /// `RELATED=END`.
    private(set) var isFromEnd = false

    /// Takes what libical made of a value. It is read without libical if that has no property for it, or a wrong one.
    init(_ written: WrittenValue, _ property: LibicalProperty?) {
        let parsed = property.flatMap { Content(written, parsedAs: $0) }
        let trusted = parsed == nil ? nil : property
        func keyword(_ name: String) -> String? {
            (trusted == nil ? written.line[name] : trusted?[name])?.asciiUppercased
        }

        line = written.line
        content = parsed ?? Content(written, as: written.type) ?? .unreadable(written.text)
        switch written.type {
        case .time, .timeList, .periodList:
            zoneName = trusted == nil ? line.zoneName : trusted?["TZID"]
            includesFuture = keyword("RANGE") == "THISANDFUTURE"
        case .trigger:
            isFromEnd = keyword("RELATED") == "END"
        default:
            break
        }
    }

    /// Text, a URI, or a keyword in upper case.
    var text: String? { if case .text(let text) = content { text } else { nil } }
    var integer: Int? { if case .integer(let number) = content { number } else { nil } }
    var duration: EventDuration? { if case .duration(let length) = content { length } else { nil } }
    var participant: Participant? { if case .participant(let person) = content { person } else { nil } }
    var rule: RecurrenceRule? { if case .rule(let rule) = content { rule } else { nil } }

    /// The date or time as it is written, without its `TZID`.
    var time: EventTime? { if case .time(let time) = content { time } else { nil } }
    /// The time as one of record, which is in UTC whether or not it says so.
    var date: Date? { time?.date(for: .utc) }

    var period: (start: EventTime, end: EventEnd)? {
        if case .period(let start, let end) = content { (start, end) } else { nil }
    }

    /// Why a rule cannot be read. An empty rule is no rule, and has no error.
    var ruleError: String? { if case .unreadableRule(let reason) = content { reason } else { nil } }
    /// Any other value that cannot be read, as it is written.
    var unreadable: String? { if case .unreadable(let written) = content { written } else { nil } }
}

// MARK: - Reading with libical

extension ParsedValue.Content {
    /// Fails if libical made something of it that the model cannot take.
    init?(_ written: WrittenValue, parsedAs property: LibicalProperty) {
        let content: Self? =
            switch written.type {
            case .text, .textList, .uri: property.string.map(Self.text)
            case .keyword: property.string.map { .text($0.asciiUppercased) }
            case .address:
                property.string.map {
                    .participant(Participant(writtenAddress: $0) { property[$0] ?? written.line[$0] })
                }
            case .integer: property.value(ICAL_INTEGER_VALUE).map { .integer(Int(icalvalue_get_integer($0))) }
            case .rule:
                property.value(ICAL_RECUR_VALUE).flatMap { RecurrenceRule($0, written: written.text) }.map(Self.rule)
            case .time, .timeList, .periodList, .stamp, .duration, .trigger: Self(timeOrLengthIn: property)
            }
        guard let content else { return nil }
        self = content
    }

    private init?(timeOrLengthIn property: LibicalProperty) {
        if let value = property.value(ICAL_DATE_VALUE, ICAL_DATETIME_VALUE) {
            guard let time = EventTime(icalvalue_get_datetimedate(value)) else { return nil }
            self = .time(time)
        } else if let value = property.value(ICAL_DURATION_VALUE) {
            guard let length = EventDuration(icalvalue_get_duration(value)) else { return nil }
            self = .duration(length)
        } else {
            guard let period = property.value(ICAL_PERIOD_VALUE).map(icalvalue_get_period),
                let start = EventTime(period.start), let end = EventEnd(of: period)
            else { return nil }
            self = .period(start: start, end: end)
        }
    }
}

extension EventEnd {
    fileprivate init?(of period: icalperiodtype) {
        let end: EventEnd? =
            calkit_time_is_null(period.end)
            ? EventDuration(period.duration).map { .duration($0) } : EventTime(period.end).map { .time($0) }
        guard let end else { return nil }
        self = end
    }
}

// MARK: - Reading without libical's parser

extension ParsedValue.Content {
    /// Reads what libical would misread, what it refuses although it has a meaning (`COUNT` beside `UNTIL`, an untidy
    /// rule, a period of no length), and what it accepts although it has none (30 February).
    fileprivate init?(_ written: WrittenValue, as type: ValueType) {
        let text = written.text
        let line = written.line
        let content: Self? =
            switch type {
            case .text, .textList: .text(text.unescaped)
            case .uri: .text(text)
            case .keyword: .text(line.keyword)
            case .integer: line.integer.map(Self.integer)
            case .address: .participant(Participant(writtenAddress: text) { line[$0] })
            case .rule: Self(rule: text)
            case .duration: EventDuration(written: text).map(Self.duration)
            case .time, .timeList: line.time(text).map(Self.time)
            case .periodList: Self(period: text, in: line) ?? Self(written, as: .time)
            case .stamp: EventTime(written: text).map { .time(.utc($0.wallTime)) }
            case .trigger: Self(written, as: .duration) ?? Self(written, as: .stamp)
            }
        guard let content else { return nil }
        self = content
    }

    private init?(rule text: String) {
        guard text.utf8.contains(where: { !$0.isBlank && $0 != ";" }) else { return nil }
        do {
            self = .rule(try RecurrenceRule(parsing: text))
        } catch {
            self = .unreadableRule(reason: "\(error)")
        }
    }

    private init?(period text: String, in line: ContentLine) {
        let halves = text.fields(separatedBy: "/")
        guard halves.count == 2, let start = line.time(halves[0]),
            let end = EventDuration(written: halves[1]).map(EventEnd.duration)
                ?? line.time(halves[1]).map(EventEnd.time)
        else { return nil }
        self = .period(start: start, end: end)
    }
}

extension Participant {
    /// Takes the address as a file has it, even if it has no scheme.
    fileprivate init(writtenAddress: String, parameter: (String) -> String?) {
        self.init(address: "mailto:")
        address = writtenAddress
        name = parameter("CN")
        answer = parameter("PARTSTAT").flatMap { Answer(rawValue: $0.asciiLowercased) } ?? .needsAction
        role = parameter("ROLE").flatMap { Role(rawValue: $0.asciiLowercased) } ?? .required
        alternativeEmail = parameter("EMAIL")
        deliveryStatus = parameter("SCHEDULE-STATUS")
        comment = parameter(ContentLine.commentParameter)
    }
}
