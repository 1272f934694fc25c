import CalSupport

/// The properties that the model reads. No others are given to libical.
enum PropertyKind: String, CaseIterable, Sendable {
    /// What a property's value is.
    enum Shape {
        case text, uri, keyword, integer, status, transparency, participant, rule, duration
        /// A date or time, which may name a zone.
        case time
        /// A time, or a period that starts at one.
        case timeOrPeriod
        /// A time of record, which is in UTC whatever it says.
        case stamp
        /// A duration, or a time of record.
        case trigger
    }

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

    /// The kind with this name, in any case. Every line of a file asks, so the first letter narrows the search.
    init?(name: ByteView) {
        let candidates: [PropertyKind] =
            switch name.first?.uppercased ?? 0 {
            case "A": [.attendee, .action]
            case "C": [.created, .categories, .completed]
            case "D": [.start, .end, .stamp, .description, .duration, .due]
            case "E": [.excludedDate, .exclusionRule]
            case "L": [.lastModified, .location]
            case "O": [.organizer]
            case "P": [.priority, .percentComplete]
            case "R": [.rule, .recurrenceID, .extraDate, .repeatCount]
            case "S": [.summary, .sequence, .status]
            case "T": [.transparency, .trigger]
            case "U": [.url]
            default: []
            }
        guard let kind = candidates.first(where: { name.spells($0.name) }) else { return nil }
        self = kind
    }

    var name: String { rawValue }

    var shape: Shape {
        switch self {
        case .start, .end, .due, .recurrenceID, .excludedDate: .time
        case .extraDate: .timeOrPeriod
        case .stamp, .completed, .created, .lastModified: .stamp
        case .duration: .duration
        case .rule, .exclusionRule: .rule
        case .sequence, .repeatCount, .priority, .percentComplete: .integer
        case .summary, .description, .location, .categories: .text
        case .url: .uri
        case .status: .status
        case .transparency: .transparency
        case .organizer, .attendee: .participant
        case .trigger: .trigger
        case .action: .keyword
        }
    }

    /// Whether one line may have several values.
    var isList: Bool { self == .extraDate || self == .excludedDate || self == .categories }
}

/// What a component is read as.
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
