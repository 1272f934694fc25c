import CalKit

// The JSON objects that several commands print. Scripts rely on their fields.

struct OccurrenceJSON: Encodable {
    var id: String
    let uid: String
    let calendar: String
    let summary: String
    @Nullable var location: String?
    @Nullable var description: String?
    let allDay: Bool
    let recurring: Bool
    var start: String
    var end: String
    let declined: Bool
    @Nullable var status: String?
    @Nullable var organizer: [String: String?]?
    @Nullable var answer: String?
    let categories: [String]
    @Nullable var meetingLink: String?

    init(_ occurrence: Occurrence, in zone: Zone) {
        id = occurrence.seriesID
        uid = occurrence.event.uid
        calendar = occurrence.calendar
        summary = occurrence.summary
        location = occurrence.location
        description = occurrence.event.notes
        allDay = occurrence.isAllDay
        recurring = occurrence.isRecurring
        declined = occurrence.event.isDeclined
        categories = occurrence.event.categories
        meetingLink = occurrence.event.meetingLink
        status = occurrence.event.status?.rawValue
        organizer = occurrence.event.organizer.map { ["address": $0.email, "name": $0.name] }
        answer = occurrence.event.ownAnswer?.rawValue
        (start, end) = Self.times(of: occurrence, in: zone)
    }

    static func times(of occurrence: Occurrence, in zone: Zone) -> (start: String, end: String) {
        if occurrence.isAllDay {
            // As in iCalendar, the end is the day after the last.
            return (occurrence.days.lowerBound.description, (occurrence.days.upperBound + 1).description)
        }
        return (zone.timestamp(for: occurrence.start), zone.timestamp(for: occurrence.end))
    }
}

struct ToDoJSON: Encodable {
    let id: String
    let uid: String
    let calendar: String
    let summary: String
    @Nullable var description: String?
    @Nullable var due: String?
    @Nullable var priority: Int?
    let done: Bool
    let recurring: Bool
    @Nullable var parent: String?
    @Nullable var start: String?
    @Nullable var location: String?
    @Nullable var percent: Int?
    let categories: [String]

    fileprivate init(_ toDo: ToDo, parent: String?, in zone: Zone) {
        id = toDo.id
        uid = toDo.uid
        calendar = toDo.calendar
        summary = toDo.summary
        description = toDo.notes
        due = toDo.due?.timestamp(in: zone)
        priority = toDo.priority
        done = toDo.isDone
        recurring = toDo.repeats
        categories = toDo.categories
        self.parent = parent
        start = toDo.start?.timestamp(in: zone)
        location = toDo.location
        percent = toDo.percentComplete
    }
}

extension Context {
    /// With the IDs of their parents, which need not be among them.
    func json(of toDos: [ToDo]) throws -> [ToDoJSON] {
        let zone = try zone
        let missing = Set(toDos.compactMap(\.parentUID)).subtracting(toDos.map(\.uid))
        let known = try toDos + (missing.count > 8 ? source.toDos() : missing.flatMap(source.toDos(named:)))
        return zip(toDos, known.parentIndices).map { ToDoJSON($0, parent: $1.map { known[$0].id }, in: zone) }
    }
}

struct WarningJSON: Encodable {
    let file: String
    let line: Int
    let message: String
    let kind: String
}

extension WarningJSON {
    init(_ warning: ICSWarning) {
        let message = warning.message + warning.advice
        self.init(file: warning.file, line: warning.line, message: message, kind: warning.kind.rawValue)
    }
}

extension EventTime {
    /// A date, or a time with the viewer's offset.
    func timestamp(in zone: Zone) -> String {
        isAllDay ? wallTime.day.description : zone.timestamp(for: date(for: zone))
    }
}
