import CalDates
import CalEvents
import CalSupport
import Foundation

extension Presentation {
    /// `09:15-12:00  2h 45m`, under the day on which each stretch starts.
    ///
    /// All-day events seldom count as busy, so each day names its own.
    package func freeTime(
        _ intervals: Findings<DateInterval>, on days: ClosedRange<Day>, beside allDay: [Occurrence] = []
    )
        -> String
    {
        var rows = Dictionary(grouping: intervals) { Day($0.start, in: zone) }.mapValues { $0.map(row(for:)) }
        let freeDays = Set(intervals.flatMap { zone.days(touchedBy: Instant($0.start)..<Instant($0.end)) })

        for occurrence in allDay {
            for day in occurrence.days.clamped(to: days) where occurrence.days.contains(day) && freeDays.contains(day) {
                rows[day, default: []].append(Line("all day: ", .dim) + Line(occurrence.title))
            }
        }
        return sections(rows, ifEmpty: "No free slots \(phrase(for: days)).") { row, _ in [row] }
    }

    /// Each pair in a bracket, under the day on which its overlap begins.
    package func conflicts(_ conflicts: Findings<Conflict>, on days: ClosedRange<Day>) -> String {
        let byDay = Dictionary(grouping: conflicts) { max($0.second.days.lowerBound, days.lowerBound) }
        return sections(byDay, ifEmpty: "No conflicts \(phrase(for: days)).") { conflict, day in
            [
                Line("┌ ", .dim) + row(conflict.first, on: day, showsID: true),
                Line("└ ", .dim) + row(conflict.second, on: day, showsID: true),
            ]
        }
    }

    /// Each invitation under its day, with what it clashes with.
    package func invitations(_ invitations: [(occurrence: Occurrence, clashes: [Occurrence])]) -> String {
        let maxClashesShown = 3
        let byDay = Dictionary(grouping: invitations, by: \.occurrence.days.lowerBound)

        return sections(byDay, ifEmpty: "No invitation waits for your answer.") { invitation, day in
            var lines = [row(invitation.occurrence, on: day, showsID: true)]
            for clash in invitation.clashes.prefix(maxClashesShown) {
                lines.append(Line("  clashes with \(clash.summary.orNoTitle), \(when(clash))", .dim))
            }
            if invitation.clashes.count > maxClashesShown {
                lines.append(Line("  and \((invitation.clashes.count - maxClashesShown).grouped) more", .dim))
            }
            return lines
        }
    }

    /// `k3f9a2  08:45  Stand-up (starts 09:00)`, under the day on which each fires.
    package func reminders(_ reminders: Findings<Reminder>, ofToDos: [ToDoReminder] = [], on days: ClosedRange<Day>)
        -> String
    {
        let rows =
            reminders.map { (date: $0.date, line: row(for: $0)) } + ofToDos.map { (date: $0.date, line: row(for: $0)) }
        let byDay = Dictionary(grouping: rows.sorted { $0.date < $1.date }) { Day($0.date, in: zone) }
        return sections(byDay, ifEmpty: "No reminders \(phrase(for: days)).") { row, _ in [row.line] }
    }

    private func row(for interval: DateInterval) -> Line {
        let start = zone.wallTime(at: interval.start)
        let end = zone.wallTime(at: interval.end)
        let length = EventDuration(seconds: interval.end.unixSeconds - interval.start.unixSeconds)

        let separator = end.day == start.day ? "-" : " → \(end.day) "
        let times = Line(locale.clockTime(start) + separator + locale.clockTime(end) + " ")
        return times + .blank(timesWidth - times.columns) + Line(" \(length)", .dim)
    }

    private func row(for reminder: ToDoReminder) -> Line {
        let toDo = reminder.toDo

        var line = Line(toDo.id + "  ", .dim)
        line += Line(clockTime(at: reminder.date)).fitted(to: clockWidth + 2)
        line.append("[ ] " + toDo.summary, style(ofCalendar: toDo.calendar))
        line += label(ofCalendar: toDo.calendar)
        line.append(when(toDo).map { " (due \($0))" } ?? "", .dim)
        return line
    }

    private func row(for reminder: Reminder) -> Line {
        let occurrence = reminder.occurrence
        let day = Day(reminder.date, in: zone)

        var line = Line(occurrence.seriesID + "  ", .dim)
        line += Line(clockTime(at: reminder.date)).fitted(to: clockWidth + 2)
        line.append(occurrence.title, style(ofCalendar: occurrence.calendar))
        line += label(ofCalendar: occurrence.calendar)
        line.append(" (\(start(of: occurrence, seenFrom: day)))", .dim)
        return line
    }

    /// "starts 09:00" or "all day", with the date if that is not `day`.
    private func start(of occurrence: Occurrence, seenFrom day: Day) -> String {
        let start = zone.wallTime(at: occurrence.start)
        let date = start.day == day ? "" : "\(start.day) "
        return occurrence.isAllDay ? date + "all day" : "starts " + date + locale.clockTime(start)
    }

    /// The rows of each item, under a heading for its day.
    private func sections<Item>(_ byDay: [Day: [Item]], ifEmpty message: String, rows: (Item, Day) -> [Line]) -> String
    {
        guard !byDay.isEmpty else { return message.printable + "\n" }

        let sections = byDay.keys.sorted().map { day in
            var text = screen.render([heading(for: day)])
            for item in byDay[day, default: []] {
                text += screen.render(rows(item, day).indented(by: Self.rowIndent))
            }
            return text
        }
        return sections.joined(separator: "\n")
    }
}
