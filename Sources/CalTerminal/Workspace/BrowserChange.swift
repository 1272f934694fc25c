import CalDates
import CalEvents

/// A change that the browser wants made.
package enum BrowserChange: Equatable {
    case add(title: String, TypedChanges, calendar: String)
    case edit(OccurrenceEdit)
    case move(BrowserEntry, calendar: String)
    case addToDo(ToDoEdit, calendar: String)
    /// With a calendar, it moves there too.
    case editToDo(ToDo, ToDoEdit, calendar: String?)
    case tick(ToDo)
    case deleteToDo(ToDo)
    case undo, redo
}

/// An edit of the series that an occurrence belongs to.
package struct OccurrenceEdit: Equatable {
    package let occurrence: Occurrence
    package let action: SeriesEdit.Action
    /// A calendar that the whole series moves to as well.
    package var calendar: String?
    var scope: EditScope?

    /// The scopes to ask about. There are none once one is chosen, or if the event does not repeat.
    var openScopes: [EditScope] {
        guard scope == nil, occurrence.isRecurring else { return [] }

        switch action {
        case .answer: return [.this, .all]
        case .change(let typed) where typed.repetition != nil: return [.following, .all]
        case .change, .delete: return [.this, .following, .all]
        }
    }

    package func seriesEdit(in zone: Zone) -> SeriesEdit {
        var isForWholeSeries = !occurrence.isRecurring
        if case .answer = action, scope == .all {
            isForWholeSeries = true
        }
        guard !isForWholeSeries else { return SeriesEdit(action, at: nil, scope: .all) }

        let second = occurrence.isAllDay ? nil : zone.wallTime(at: occurrence.start).secondOfDay
        let place = SeriesEdit.Place(day: occurrence.days.lowerBound, secondOfDay: second)
        return SeriesEdit(action, at: place, scope: scope)
    }
}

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
