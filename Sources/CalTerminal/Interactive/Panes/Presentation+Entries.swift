import CalDates
import CalEvents
import CalSupport

extension Presentation {
    private static let mediumPriority: Int = 5

    /// The title alone, in its calendar's colour.
    func label(of entry: Entry) -> Line {
        switch entry {
        case .event(let occurrence): Line(occurrence.title, style(ofCalendar: occurrence.calendar))
        case .toDo(let toDo): Line("[ ] " + toDo.summary, style(ofCalendar: toDo.calendar))
        }
    }

    /// As it stands under `day`, or in a list without days.
    func row(_ entry: Entry, on day: Day?) -> Line {
        switch entry {
        case .event(let occurrence): row(occurrence, on: day ?? occurrence.days.lowerBound, showsID: false)
        case .toDo(let toDo): listRow(toDo, on: day)
        }
    }

    /// "Due Friday 5 September 2014, 17:00; repeats every week".
    package func deadline(of toDo: ToDo) -> String {
        guard let due = when(toDo) else { return "No due date" }
        return "Due " + due + toDo.rules.map { "; repeats " + $0.phrase(in: zone) }.joined()
    }

    /// `by 17:00    [ ] Pay the rent !`. The date stands in place of the time unless it is due on `day`.
    private func listRow(_ toDo: ToDo, on day: Day?) -> Line {
        var time = ""
        if let dueDay = toDo.dueDay(in: zone), dueDay != day {
            time = dueDay.description
        } else if let due = toDo.due, !due.isAllDay {
            time = "by " + clockTime(at: due.date(for: zone))
        }

        var line = Line(time).fitted(to: timesWidth) + label(of: .toDo(toDo))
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

    /// A calendar's name after a mark in its colour, which is hollow while it is hidden.
    func legend(of calendar: String, isShown: Bool) -> Line {
        guard isShown else { return Line("○ \(calendar) (hidden)", .dim) }
        return Line("● ", style(ofCalendar: calendar)) + Line(calendar)
    }

    /// The same, on a screen of another width.
    func resized(toColumns columns: Int) -> Presentation {
        var presentation = self
        presentation.screen = Screen(columns: columns, usesColor: screen.usesColor)
        return presentation
    }
}
