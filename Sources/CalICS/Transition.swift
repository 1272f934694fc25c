import CalDates
import CalEvents
import CalSupport
import Foundation

// Earlier shapes of the syntax layer. Each goes with its last user.

enum PropertyKind: String {
    case start = "DTSTART"
    case end = "DTEND"
    case due = "DUE"
    case duration = "DURATION"
    case recurrenceID = "RECURRENCE-ID"
    case rule = "RRULE"
    case exclusionRule = "EXRULE"
    case extraDate = "RDATE"
    case excludedDate = "EXDATE"
    case stamp = "DTSTAMP"
    case created = "CREATED"
    case lastModified = "LAST-MODIFIED"
    case sequence = "SEQUENCE"
    case summary = "SUMMARY"
    case description = "DESCRIPTION"
    case location = "LOCATION"
    case categories = "CATEGORIES"
    case url = "URL"
    case status = "STATUS"
    case transparency = "TRANSP"
    case organizer = "ORGANIZER"
    case attendee = "ATTENDEE"
    case trigger = "TRIGGER"
    case action = "ACTION"
    case repeatCount = "REPEAT"
    case priority = "PRIORITY"
    case completed = "COMPLETED"
    case percentComplete = "PERCENT-COMPLETE"

    var name: String { rawValue }

    var shape: ValueType {
        switch self {
        case .start, .end, .due, .recurrenceID: .time
        case .excludedDate: .timeList
        case .extraDate: .periodList
        case .stamp, .completed, .created, .lastModified: .stamp
        case .duration: .duration
        case .rule, .exclusionRule: .rule
        case .sequence, .repeatCount, .priority, .percentComplete: .integer
        case .summary, .description, .location: .text
        case .categories: .textList
        case .url: .uri
        case .status, .transparency, .action: .keyword
        case .organizer, .attendee: .address
        case .trigger: .trigger
        }
    }
}

enum ComponentKind: String, Sendable {
    case event = "VEVENT"
    case alarm = "VALARM"
    /// A to-do. Journal entries and unknown components are read as one too.
    case toDo = "VTODO"

    /// What the model reads of it, with the commonest first.
    var properties: [PropertyKind] {
        switch self {
        case .event:
            [
                .start, .end, .stamp, .summary, .attendee, .created, .lastModified, .sequence, .status, .transparency,
                .description, .location, .organizer, .rule, .excludedDate, .recurrenceID, .duration, .categories, .url,
                .extraDate, .exclusionRule,
            ]
        case .alarm:
            [.action, .trigger, .description, .repeatCount, .duration]
        case .toDo:
            [
                .stamp, .lastModified, .sequence, .summary, .status, .due, .start, .priority, .completed,
                .percentComplete, .description, .categories, .rule, .location, .url, .duration, .end, .recurrenceID,
                .extraDate, .excludedDate, .exclusionRule,
            ]
        }
    }
}

struct ParsedComponent {
    var properties: [ParsedProperty]
    var unreadLines: [Int]

    subscript(kind: PropertyKind) -> ParsedProperty? { properties.first { $0.kind == kind } }
}

@dynamicMemberLookup
struct ParsedProperty {
    enum Value {
        case time(EventTime)
        case status(Event.Status)
        case toDoStatus(ToDo.Status)
        case transparency(Event.Transparency)
        case participant(Participant)
        case period(start: EventTime, end: EventEnd)
        case rule(RecurrenceRule)
        case unreadableRule(reason: String)
        case unreadable(String)
        case other
    }

    let kind: PropertyKind
    let parsed: ParsedValue

    var lineNumber: Int { parsed.line.number }
    var integer: Int? { parsed.integer }

    var value: Value {
        switch parsed.content {
        case .time(let time): .time(time)
        case .participant(let participant): .participant(participant)
        case .period(let start, let end): .period(start: start, end: end)
        case .rule(let rule): .rule(rule)
        case .unreadableRule(let reason): .unreadableRule(reason: reason)
        case .unreadable(let text): .unreadable(text)
        case .text(let word) where kind == .status:
            Event.Status(rawValue: word.asciiLowercased).map(Value.status)
                ?? ToDo.Status(rawValue: word.asciiLowercased).map(Value.toDoStatus) ?? .other
        case .text(let word): Event.Transparency(rawValue: word.asciiLowercased).map(Value.transparency) ?? .other
        case .integer, .duration: .other
        }
    }

    subscript<Member>(dynamicMember member: KeyPath<ParsedValue, Member>) -> Member { parsed[keyPath: member] }
}

extension ComponentParser {
    static func parse(_ lines: [ContentLine], as component: ComponentKind) -> ParsedComponent {
        func kind(of line: ContentLine) -> PropertyKind? { component.properties.first { $0.name == line.name } }
        let values = parse(lines, of: component.rawValue) { kind(of: $0)?.shape }
        return ParsedComponent(
            properties: values.compactMap { value in
                kind(of: value.line).map { ParsedProperty(kind: $0, parsed: value) }
            },
            unreadLines: lines.indices.filter { kind(of: lines[$0]) == nil })
    }

    mutating func parse(_ lines: [ContentLine], as component: ComponentKind) -> ParsedComponent {
        Self.parse(lines, as: component)
    }
}

extension Libical {
    static func time(_ written: String) -> EventTime? { EventTime(written: written) }
    static func duration(_ written: String) -> EventDuration? { EventDuration(written: written) }
}

extension ContentLine {
    init(status: Event.Status) { self.init("STATUS", keyword: status.rawValue) }
    init(toDoStatus: ToDo.Status) { self.init("STATUS", keyword: toDoStatus.rawValue) }
    init(transparency: Event.Transparency) { self.init("TRANSP", keyword: transparency.rawValue) }

    func isNamed(_ name: String) -> Bool { self.name == name }

    @_disfavoredOverload
    func setting(_ name: String, to parameter: EventProperty.Parameter) -> ContentLine {
        setting(name, to: Parameter(name: parameter.name, value: parameter.value))
    }
}

extension Outline {
    var input: ICSInput {
        var input = ICSInput([], name: file.name)
        input.bytes = file.bytes
        input.encoding = file.encoding.name
        return input
    }
}

extension ICSInput {
    /// Only for the input of an outline.
    var file: TextFile { TextFile(name: name, converted: bytes, from: encoding) }

    func component(_ entry: Outline.Entry, log: inout WarningLog) throws(ICSError) -> Component {
        file.component(entry, log: &log)
    }

    func component(_ entry: Outline.Entry) throws(ICSError) -> Component { file.component(entry) }
}

typealias EntryList = [Outline.Entry]

extension [Outline.Entry] {
    func withUID<Result>(at index: Int, _ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
        self[index].uid.withBytes(body)
    }

    func length(at index: Int) -> Int { self[index].range.count }
    func envelope(at index: Int) -> Int { self[index].envelope }
    mutating func setUID(_ uid: String, at index: Int) { self[index].uid = uid }
}

typealias ByteView = UnsafeBufferPointer<UInt8>

extension UnsafeBufferPointer<UInt8> {
    func order(beside other: Self) -> Int {
        elementsEqual(other) ? 0 : lexicographicallyPrecedes(other) ? -1 : 1
    }
}

extension String {
    func withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
        var text = self
        return text.withUTF8(body)
    }

    func hasSameBytes(as other: String) -> Bool { utf8.elementsEqual(other.utf8) }
}

extension [UInt8] {
    /// Whether a line starts so, in any case and after any indentation.
    func hasLine(startingWith upperCaseText: String) -> Bool {
        var rest = self[...]
        while let line = rest.popLine() {
            if line.drop(while: \.isBlank).starts(withAnyCase: upperCaseText) {
                return true
            }
        }
        return false
    }
}

extension ImportSource {
    var input: ICSInput {
        var input = ICSInput([], name: text.name)
        input.bytes = text.bytes
        input.encoding = text.encoding.name
        return input
    }
}

extension ImportFile {
    init(_: ICSInput, at position: Int, outline: Outline) { self.init(outline, at: position) }
}
