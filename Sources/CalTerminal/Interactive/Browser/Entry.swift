import CalDates
import CalEvents

/// What can be chosen in the browser.
package enum Entry: Equatable {
    case event(Occurrence)
    case toDo(ToDo)

    package var id: String {
        switch self {
        case .event(let occurrence): occurrence.seriesID
        case .toDo(let toDo): toDo.id
        }
    }

    package var summary: String {
        switch self {
        case .event(let occurrence): occurrence.summary
        case .toDo(let toDo): toDo.summary
        }
    }

    var calendar: String {
        switch self {
        case .event(let occurrence): occurrence.calendar
        case .toDo(let toDo): toDo.calendar
        }
    }

    var occurrence: Occurrence? {
        guard case .event(let occurrence) = self else { return nil }
        return occurrence
    }

    /// The days that list it. A to-do without a due date has none, and an overdue one is listed today.
    func days(_ presentation: Presentation) -> ClosedRange<Day>? {
        switch self {
        case .event(let occurrence):
            return occurrence.days
        case .toDo(let toDo):
            guard let due = toDo.dueDay(in: presentation.zone) else { return nil }
            let day = max(due, presentation.today)
            return day...day
        }
    }
}

extension [Entry] {
    /// Where an entry is now that may have been changed: at the same time if that is left, or else of its series.
    func index(following entry: Entry) -> Int? {
        let siblings = indices.filter { self[$0].id == entry.id }
        return siblings.first { self[$0].occurrence?.start == entry.occurrence?.start } ?? siblings.first
    }
}
