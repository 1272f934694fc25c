import CalEvents

/// The lines that stand for one member of a to-do. They are compared and replaced together.
///
/// The cases are in the order of a new to-do's lines.
enum ToDoLineGroup: String, CaseIterable {
    case summary = "SUMMARY"
    case start = "DTSTART"
    case due = "DUE"
    case rules = "RRULE"
    case extraDates = "RDATE"
    case excludedDates = "EXDATE"
    case exclusionRules = "EXRULE"
    case location = "LOCATION"
    case notes = "DESCRIPTION"
    case url = "URL"
    case categories = "CATEGORIES"
    case priority = "PRIORITY"
    case status = "STATUS"
    case completed = "COMPLETED"
    case percentComplete = "PERCENT-COMPLETE"

    /// Whether its lines hold times, which may take their zone from the start.
    var hasTimes: Bool { ContentLine.timeNames.contains(rawValue) }

    func owns(_ line: ContentLine) -> Bool {
        line.name == rawValue || (self == .due && line.name == "DURATION")
    }

    /// The lines that would be written for this member of a new to-do, with one value in each.
    func lines(of toDo: ToDo) -> [ContentLine] {
        let name = rawValue
        return switch self {
        case .summary: [ContentLine(name, text: toDo.summary)]
        case .start: line(for: toDo.start) { ContentLine(name, time: $0) }
        case .due: line(for: toDo.due) { ContentLine(name, time: $0) }
        case .rules: toDo.rules.map { ContentLine(name, rule: $0) }
        case .extraDates: toDo.extraDates.map { ContentLine(name, time: $0) }
        case .excludedDates: toDo.excludedDates.map { ContentLine(name, time: $0) }
        case .exclusionRules: toDo.exclusionRules.map { ContentLine(name, rule: $0) }
        case .location: line(for: toDo.location) { ContentLine(name, text: $0) }
        case .notes: line(for: toDo.notes) { ContentLine(name, text: $0) }
        case .url: line(for: toDo.url) { ContentLine(name, uri: $0) }
        case .categories: toDo.categories.map { ContentLine(name, text: $0) }
        case .priority: line(for: toDo.priority) { ContentLine(name, integer: $0) }
        case .status: line(for: toDo.status, ContentLine.init(toDoStatus:))
        case .completed: line(for: toDo.completed) { ContentLine(name, date: $0) }
        case .percentComplete: line(for: toDo.percentComplete) { ContentLine(name, integer: $0) }
        }
    }

    private func line<Member>(for member: Member?, _ build: (Member) -> ContentLine) -> [ContentLine] {
        guard let member else { return [] }
        return [build(member)]
    }
}
