import CalDates
import CalEvents
import CalSupport

/// What can be chosen in the browser.
package indirect enum BrowserEntry: Equatable {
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

extension [BrowserEntry] {
    /// Finds an entry again after a change: the one with its ID and start, or else the first with its ID.
    func index(following entry: BrowserEntry) -> Int? {
        let siblings = indices.filter { self[$0].id == entry.id }
        return siblings.first { self[$0].occurrence?.start == entry.occurrence?.start } ?? siblings.first
    }
}

/// A day and one of its entries, as an index path names a section and a row.
struct EntryPath: Equatable {
    /// `nil` in the list of to-dos.
    let day: Day?
    /// Which of the day's entries, if any.
    var index: Int?
}

extension Presentation {
    private static let mediumPriority = 5

    /// The title alone, in its calendar's colour.
    func label(of entry: BrowserEntry) -> Line {
        switch entry {
        case .event(let occurrence): Line(occurrence.title, style(ofCalendar: occurrence.calendar))
        case .toDo(let toDo): Line("[ ] " + toDo.summary, style(ofCalendar: toDo.calendar))
        }
    }

    /// As it stands under `day`, or in a list without days.
    func row(_ entry: BrowserEntry, on day: Day?, depth: Int = 0) -> Line {
        switch entry {
        case .event(let occurrence): row(occurrence, on: day ?? occurrence.days.lowerBound, showsID: false)
        case .toDo(let toDo): listRow(toDo, on: day, depth: depth)
        }
    }

    /// `by 17:00    [ ] Pay the rent !`. The date stands in place of the time unless it is due on `day`.
    private func listRow(_ toDo: ToDo, on day: Day?, depth: Int) -> Line {
        var time = ""
        if let dueDay = toDo.dueDay(in: zone), dueDay != day {
            time = dueDay.description
        } else if let due = toDo.due, !due.isAllDay {
            time = "by " + clockTime(at: due.date(for: zone))
        }

        var line = Line(time).fitted(to: timesWidth) + .branch(depth: depth) + label(of: .toDo(toDo))
        if let dueDay = toDo.dueDay(in: zone), dueDay < today {
            line.append(" (overdue)", .bold)
        }
        if let priority = toDo.priority, priority < Self.mediumPriority {
            line.append(" !", .bold)
        }
        if toDo.repeats {
            line.append(" ↻", .dim)
        }
        return line + label(ofCalendar: toDo.calendar)
    }
}
