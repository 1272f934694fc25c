import CalDates
import CalEvents
import CalSupport
import Foundation

extension Presentation {
    /// What a search found, under a heading for each day.
    package func searchResults(_ occurrences: [Occurrence], for text: String) -> String {
        sections(occurrences, day: \.days.lowerBound, ifEmpty: "No events match \(text.quoted).") {
            [row($0, on: $0.days.lowerBound, showsID: true)]
        }
    }

    /// `09:15-12:00  2h 45m`, under the day on which each stretch starts.
    package func freeTime(_ intervals: Findings<DateInterval>, on days: ClosedRange<Day>) -> String {
        let day: (DateInterval) -> Day = { Day($0.start, in: zone) }
        return sections(intervals, day: day, ifEmpty: "No free slots \(phrase(for: days)).") {
            let (start, end) = (zone.wallTime(at: $0.start), zone.wallTime(at: $0.end))
            let until = end.day == start.day ? "-" : " → \(end.day) "
            let length = EventDuration(seconds: $0.end.unixSeconds - $0.start.unixSeconds)
            return [Line(locale.clockTime(start) + until + locale.clockTime(end)) + Line("  \(length)", .dim)]
        }
    }

    /// Each pair in a bracket, under the day on which its overlap begins.
    package func conflicts(_ conflicts: Findings<Conflict>, on days: ClosedRange<Day>) -> String {
        let day: (Conflict) -> Day = { max($0.second.days.lowerBound, days.lowerBound) }
        return sections(conflicts, day: day, ifEmpty: "No conflicts \(phrase(for: days)).") { conflict in
            [("┌ ", conflict.first), ("└ ", conflict.second)].map {
                Line($0.0, .dim) + row($0.1, on: day(conflict), showsID: true)
            }
        }
    }

    /// `k3f9a2  08:45  Stand-up (starts 09:00)`, under the day on which each fires.
    package func reminders(_ reminders: Findings<Reminder>, on days: ClosedRange<Day>) -> String {
        let firingDay: (Reminder) -> Day = { Day($0.date, in: zone) }
        return sections(reminders, day: firingDay, ifEmpty: "No reminders \(phrase(for: days)).") {
            let (occurrence, time) = ($0.occurrence, zone.wallTime(at: $0.date))
            let start = zone.wallTime(at: occurrence.start)
            let day = start.day == time.day ? "" : "\(start.day) "
            let note = occurrence.isAllDay ? day + "all day" : "starts " + day + locale.clockTime(start)
            var line = Line(occurrence.seriesID + "  ", .dim)
            line.append(locale.clockTime(time) + "  ")
            line.append(occurrence.title, style(ofCalendar: occurrence.calendar))
            line.append(" (\(note))", .dim)
            return [line]
        }
    }

    private func phrase(for days: ClosedRange<Day>) -> String {
        days.count == 1 ? "on \(days.lowerBound)" : "from \(days.lowerBound) to \(days.upperBound)"
    }

    private func sections<Item>(
        _ items: some Collection<Item>, day: (Item) -> Day, ifEmpty message: String, lines: (Item) -> [Line]
    ) -> String {
        guard !items.isEmpty else { return message.printable + "\n" }
        return Dictionary(grouping: items, by: day).sorted { $0.key < $1.key }.map { day, items in
            screen.render([heading(for: day)]) + items.map { screen.render(lines($0).map { .blank(2) + $0 }) }.joined()
        }.joined(separator: "\n")
    }
}
