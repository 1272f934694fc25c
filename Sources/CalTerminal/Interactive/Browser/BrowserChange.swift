import CalDates
import CalEvents

/// A change that the browser wants made.
package enum BrowserChange: Equatable {
    case add(title: String, TypedChanges, calendar: String)
    case edit(OccurrenceEdit)
    case move(Entry, calendar: String)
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

        var place = SeriesEdit.Place(day: occurrence.days.lowerBound)
        if !occurrence.isAllDay {
            place = SeriesEdit.Place(day: place.day, secondOfDay: zone.wallTime(at: occurrence.start).secondOfDay)
        }
        return SeriesEdit(action, at: place, scope: scope)
    }
}
