import CalDates
import CalEvents

/// What was typed about a to-do. A member that is `nil` stays as it is.
package struct ToDoEdit: Equatable {
    enum Due: Equatable {
        case never
        /// A day alone is all of that day.
        case at(DateParser.Moment)
    }

    var summary: String?
    var due: Due?
    /// 0 is none, as in RFC 5545.
    var priority: Int?
    var repetition: TypedRepetition?
    var alarms: [Alarm]?
    /// An empty one removes it.
    var notes: String?

    package func apply(to toDo: inout ToDo, today: Day, in zone: Zone) throws {
        toDo.summary = summary ?? toDo.summary
        toDo.alarms = alarms ?? toDo.alarms
        toDo.priority = priority ?? toDo.priority
        toDo.notes = notes ?? toDo.notes
        if priority == 0 {
            toDo.priority = nil
        }
        if notes == "" {
            toDo.notes = nil
        }

        switch due {
        case nil:
            break
        case .never:
            toDo.due = nil
        case .at(let moment):
            if moment.secondOfDay == nil {
                toDo.due = nil
            }
            toDo.setDue(moment, today: today, in: zone)
        }

        if let repetition {
            try toDo.setRepetition(repetition, today: today, in: zone)
        }
    }
}
