import CalDates
import CalEvents
import CalSupport
import Foundation

extension Presentation {
    /// A row for each to-do.
    package func list(_ toDos: [ToDo], at now: Date) -> String {
        screen.render(rows(toDos, at: now))
    }

    /// The same under a heading, to follow some events. It is empty if there are no to-dos.
    package func section(_ toDos: [ToDo], at now: Date) -> String {
        guard !toDos.isEmpty else { return "" }

        let heading = Line("To-dos", Style(isUnderlined: true))
        return screen.render([Line(), heading] + rows(toDos, at: now).indented(by: Self.rowIndent))
    }

    /// One to-do in full.
    package func details(of toDo: ToDo, at now: Date) -> [Line] {
        var style = style(ofCalendar: toDo.calendar)
        style.isBold = true

        var lines = title(of: toDo).wrapped(toColumns: screen.columns).map { Line($0, style) }
        lines += field("To-do", progress(of: toDo, at: now))
        lines += field("Due", when(toDo))
        if toDo.start != toDo.due {
            lines += field("Starts", toDo.start.map(words(forTime:)))
        }
        lines += field("Repeats", toDo.schedule.map(recurrence(of:)) ?? [])
        lines += field("Priority", toDo.priority.map { "\(word(forPriority: $0)) (\($0))" })
        lines += field("Where", toDo.location)
        lines += field("Alarms", toDo.alarms.compactMap { words(for: $0, of: toDo) })
        lines += field("Categories", toDo.categories.joined(separator: ", "))
        lines += field("Link", link: toDo.url)
        lines += field("Calendar", toDo.calendar)
        lines += field("ID", toDo.id)
        lines += field("UID", toDo.uid)

        if let notes = toDo.notes, !notes.trimmed.isEmpty {
            lines.append(Line())
            lines += notes.paragraphs(toColumns: screen.columns)
        }
        return lines
    }

    /// When it is due: "Tuesday 2 September 2014, 09:00".
    package func when(_ toDo: ToDo) -> String? {
        toDo.due.map(words(forTime:))
    }

    /// `k3f9a2  [ ] 2014-09-02 09:00  Pay the rent ↻ (high) (overdue)`.
    private func rows(_ toDos: [ToDo], at now: Date) -> [Line] {
        let dates = toDos.map { Line(shortDue(of: $0)) }
        var width = dates.map(\.columns).max() ?? 0
        if width > 0 {
            width += 2
        }

        return zip(toDos, dates).map { toDo, date in
            var line = Line(toDo.id + "  ", .dim) + Line(box(of: toDo) + " ") + date.fitted(to: width)
            line.append(title(of: toDo), style(ofCalendar: toDo.calendar))
            if toDo.repeats {
                line.append(" ↻", .dim)
            }
            if let priority = toDo.priority {
                line.append(" (\(word(forPriority: priority)))", .dim)
            }
            if toDo.isOverdue(at: now, in: zone) {
                line.append(" (overdue)", .bold)
            }
            return line + label(ofCalendar: toDo.calendar)
        }
    }

    private func title(of toDo: ToDo) -> String {
        guard toDo.summary.trimmed.isEmpty else { return toDo.summary }
        return "(no title)"
    }

    private func box(of toDo: ToDo) -> String {
        guard !toDo.isOpen else { return "[ ]" }
        guard toDo.isDone else { return "[-]" }
        return "[x]"
    }

    private func shortDue(of toDo: ToDo) -> String {
        guard let due = toDo.due, let day = toDo.dueDay(in: zone) else { return "" }
        guard !due.isAllDay else { return day.description }
        return "\(day) \(clockTime(at: due.date(for: zone)))"
    }

    private func words(forTime time: EventTime) -> String {
        guard time.isAllDay else { return dayAndTime(at: time.date(for: zone)) }
        return locale.title(of: time.wallTime.day)
    }

    private func word(forPriority priority: Int) -> String {
        switch priority {
        case ..<5: "high"
        case 5: "medium"
        default: "low"
        }
    }

    private func progress(of toDo: ToDo, at now: Date) -> String {
        if toDo.isDone {
            return toDo.completed.map { "done on " + dayAndTime(at: $0) } ?? "done"
        }
        guard toDo.isOpen else { return "cancelled" }

        var phrases = ["open"]
        if toDo.status == .inProcess {
            phrases = ["in progress"]
        }
        if let percent = toDo.percentComplete, percent > 0 {
            phrases.append("\(percent)% done")
        }
        if toDo.isOverdue(at: now, in: zone) {
            phrases.append("overdue")
        }
        return phrases.joined(separator: ", ")
    }

    private func words(for alarm: Alarm, of toDo: ToDo) -> String? {
        guard let start = toDo.start, start != toDo.due else {
            return words(for: alarm, start: "the due date", end: "the due date")
        }
        return words(for: alarm, start: "the start", end: "the due date")
    }
}
