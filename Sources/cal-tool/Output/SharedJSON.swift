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
    let start: String
    let end: String
    let declined: Bool
    @Nullable var status: String?
    @Nullable var organizer: [String: String?]?
    @Nullable var answer: String?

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
        status = occurrence.event.status?.rawValue
        organizer = occurrence.event.organizer.map { ["address": $0.email, "name": $0.name] }
        answer = occurrence.event.ownAnswer?.rawValue

        if occurrence.isAllDay {
            // As in iCalendar, the end is the day after the last.
            start = occurrence.days.lowerBound.description
            end = (occurrence.days.upperBound + 1).description
        } else {
            start = zone.timestamp(for: occurrence.start)
            end = zone.timestamp(for: occurrence.end)
        }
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

    init(_ toDo: ToDo, in zone: Zone) {
        id = toDo.id
        uid = toDo.uid
        calendar = toDo.calendar
        summary = toDo.summary
        description = toDo.notes
        due = toDo.due?.timestamp(in: zone)
        priority = toDo.priority
        done = toDo.isDone
        recurring = toDo.repeats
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
