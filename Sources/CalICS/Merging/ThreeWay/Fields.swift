import CalEvents
import CalSupport

/// A component as the parts that a three-way merge takes or leaves whole.
///
/// Most are all lines of one name. Start, end and rule are one field, and each attendee and listed date is its own.
struct Fields {
    struct Key: Hashable {
        /// The iCalendar name.
        let name: String
        /// What tells the fields of one name apart.
        var member: String = ""

        static let times: Key = Key(name: "DTSTART")
        static let alarms: Key = Key(name: "VALARM")
    }

    /// Two fields are equal if they say the same, however a server has ordered, quoted or escaped them.
    struct Field: Equatable {
        fileprivate(set) var lines: [ContentLine] = []
        fileprivate(set) var children: [Component] = []

        static func == (first: Field, second: Field) -> Bool {
            let isIdentical = first.lines == second.lines && first.children == second.children
            return isIdentical || first.meaning == second.meaning
        }

        fileprivate var meaning: [String] { (lines.map(\.meaning) + children.map(\.meaning)).sorted() }
    }

    /// The lines that say which version a component is, and never conflict.
    static let stampNames: Set<String> = ["DTSTAMP", "LAST-MODIFIED", "SEQUENCE"]

    /// The lines of the field ``Key/times``.
    static let timeNames: Set<String> = ["DTSTART", "DTEND", "DURATION", "DUE", "RRULE", "EXRULE"]

    /// In the order of their first lines.
    private(set) var keys: [Key] = []
    private var fields: [Key: Field] = [:]

    init(_ component: Component?) {
        for line in component?.properties ?? [] {
            for (key, part) in Self.parts(of: line) {
                update(key) { $0.lines.append(part) }
            }
        }
        for child in component?.children ?? [] {
            update(Key(name: child.name)) { $0.children.append(child) }
        }
    }

    subscript(key: Key) -> Field? { fields[key] }

    /// The fields that a line belongs to, each with its share of the line. A stamp belongs to none.
    static func parts(of line: ContentLine) -> [(key: Key, line: ContentLine)] {
        switch line.name {
        case _ where stampNames.contains(line.name):
            return []
        case _ where timeNames.contains(line.name):
            return [(.times, line)]
        case "ATTENDEE":
            return [(Key(name: line.name, member: line.addressKey), line)]
        case "EXDATE", "RDATE":
            return line.splitIntoValues.map { date in
                (Key(name: line.name, member: "\(date.zoneName ?? "") \(date.keyword)"), date)
            }
        default:
            return [(Key(name: line.name), line)]
        }
    }

    private mutating func update(_ key: Key, _ change: (inout Field) -> Void) {
        if fields[key] == nil {
            keys.append(key)
        }
        change(&fields[key, default: Field()])
    }
}

extension Fields.Field {
    init(_ line: ContentLine) {
        self.init(lines: [line])
    }
}

extension ContentLine {
    /// A line for each item of its list.
    var splitIntoValues: [ContentLine] {
        let values = listedValues
        guard values.count > 1 else { return [self] }
        return values.map { ContentLine(name, parameters, value: $0) }
    }

    fileprivate var meaning: String {
        // Programs add and drop VALUE where the value shows its kind anyway.
        let settings = parameters.filter { $0.name != "VALUE" }.map { "\($0.name)=\(self[$0.name] ?? "")" }
        var content = text
        if name == "RRULE" || name == "EXRULE", let rule = RecurrenceRule(value) {
            content = rule.description
        }
        return ([name] + settings.sorted() + [content]).joined(separator: "\n")
    }
}

extension Component {
    fileprivate var meaning: String {
        let parts = properties.map(\.meaning) + children.map(\.meaning)
        return ([name] + parts.sorted()).joined(separator: "\n\n")
    }

    /// Whether the two have equal fields, whatever their stamps.
    func saysSame(as other: Component) -> Bool {
        let ours = Fields(self)
        let theirs = Fields(other)
        return ours.keys.count == theirs.keys.count && ours.keys.allSatisfy { ours[$0] == theirs[$0] }
    }
}
