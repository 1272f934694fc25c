import CalDates
import CalEvents
import CalSupport
import Foundation

extension Presentation {
    /// A row for each to-do, with subtasks under their parents.
    package func list(_ toDos: [ToDo], at now: Date) -> String {
        screen.render(rows(toDos, at: now))
    }

    /// The same under a heading, to follow some events. It is empty if there are no to-dos.
    package func section(_ toDos: [ToDo], at now: Date) -> String {
        guard !toDos.isEmpty else { return "" }

        let heading = Line("To-dos", Style(isUnderlined: true))
        return screen.render([Line(), heading] + rows(toDos, at: now).indented(by: Self.rowIndent))
    }

    /// When it is due: "Tuesday 2 September 2014, 09:00".
    package func when(_ toDo: ToDo) -> String? {
        toDo.due.map(words(for:))
    }

    /// "Due Friday 5 September 2014, 17:00; repeats every week".
    package func deadline(of toDo: ToDo) -> String {
        guard let due = when(toDo) else { return "No due date" }
        return "Due " + due + repeatsClause(for: toDo.rules)
    }

    /// `k3f9a2  [ ] 2014-09-02 09:00  Pay the rent ↻ (high) (overdue)`.
    private func rows(_ toDos: [ToDo], at now: Date) -> [Line] {
        let rows = ToDoTree(toDos).rows
        let dates = rows.map { Line(shortDue(of: $0.toDo)) }
        let dateWidth = dates.map(\.columns).max() ?? 0
        let width = dateWidth > 0 ? dateWidth + 2 : 0

        return zip(rows, dates).map { row, date in
            let toDo = row.toDo
            var line = Line(toDo.id + "  ", .dim) + Line(box(of: toDo) + " ") + date.fitted(to: width)
            line += .branch(depth: row.depth)
            line.append(toDo.title, style(ofCalendar: toDo.calendar))
            if toDo.repeats {
                line.append(" ↻", .dim)
            }
            if let priority = toDo.priority {
                line.append(" (\(word(forPriority: priority)))", .dim)
            }
            if let percent = toDo.percentComplete, percent > 0, toDo.isOpen {
                line.append(" (\(percent)%)", .dim)
            }
            if let location = toDo.location {
                line.append(" @ " + location, .dim)
            }
            if toDo.isOverdue(at: now, in: zone) {
                line.append(" (overdue)", .bold)
            }
            return line + label(ofCalendar: toDo.calendar)
        }
    }

    private func box(of toDo: ToDo) -> String {
        if toDo.isOpen {
            return "[ ]"
        }
        return toDo.isDone ? "[x]" : "[-]"
    }

    private func shortDue(of toDo: ToDo) -> String {
        guard let due = toDo.due, let day = toDo.dueDay(in: zone) else { return "" }
        return due.isAllDay ? day.description : "\(day) \(clockTime(at: due.date(for: zone)))"
    }

    func word(forPriority priority: Int) -> String {
        switch priority {
        case ..<5: "high"
        case 5: "medium"
        default: "low"
        }
    }
}

extension ToDo {
    var title: String { summary.orNoTitle }
}

extension Line {
    /// What stands before the title of a subtask.
    static func branch(depth: Int) -> Line {
        let maxIndents = 8
        return depth == 0 ? Line() : .blank(2 * min(depth - 1, maxIndents)) + Line("└ ", .dim)
    }
}
