import CalKit

extension JSON {
    init(_ toDo: ToDo, in zone: Zone) {
        let due = toDo.due.map { time in
            guard !time.isAllDay else { return time.wallTime.day.description }
            return zone.timestamp(for: time.date(for: zone))
        }

        self = [
            "id": .string(toDo.id),
            "uid": .string(toDo.uid),
            "calendar": .string(toDo.calendar),
            "summary": .string(toDo.summary),
            "description": .optional(toDo.notes),
            "due": .optional(due),
            "priority": toDo.priority.map(JSON.number) ?? .null,
            "done": .bool(toDo.isDone),
            "recurring": .bool(toDo.repeats),
        ]
    }
}
