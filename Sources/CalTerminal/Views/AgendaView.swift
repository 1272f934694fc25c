import CalDates
import CalEvents
import CalSupport

extension Presentation {
    /// A series that fills a day is summed up after this many rows, so that the other events can be found.
    private static let mostRowsPerSeriesAndDay: Int = 24

    /// The occurrences under a heading for each day, with their IDs.
    package func list(_ agenda: Agenda) -> String {
        // Over a long stretch a continuing event stands once, or a single one could fill millions of lines.
        let byDay =
            agenda.days.count <= 366
            ? agenda.occurrencesByDay(in: agenda.days)
            : Dictionary(grouping: agenda.occurrences) { max($0.days.lowerBound, agenda.days.lowerBound) }
        guard !byDay.isEmpty else {
            let days = agenda.days
            return days.count == 1
                ? "No events on \(days.lowerBound).\n" : "No events from \(days.lowerBound) to \(days.upperBound).\n"
        }
        return byDay.sorted { $0.key < $1.key }.map { day, occurrences in
            screen.render([heading(for: day)] + rows(occurrences, on: day, showsIDs: true).map { .blank(2) + $0 })
        }.joined(separator: "\n")
    }

    func heading(for day: Day) -> Line {
        Line(locale.title(of: day), .bold) + Line(day == today ? " (today)" : "")
    }

    /// A row for each occurrence, with the day in front of its first.
    func agendaLines(_ byDay: [Day: [Occurrence]], days: ClosedRange<Day>, system: CalendarSystem) -> [Line] {
        let busyDays = days.filter { byDay[$0] != nil }
        let labels = busyDays.map {
            Line(locale.shortTitle(of: $0, in: system), Style(isBold: true, isReversed: $0 == today))
        }
        let width = (labels.map(\.columns).max() ?? 0) + 2
        return zip(busyDays, labels).flatMap { day, label in
            [label].beside(rows(byDay[day] ?? [], on: day, showsIDs: false), width: width)
        }
    }

    func rows(_ occurrences: [Occurrence], on day: Day, showsIDs: Bool) -> [Line] {
        let limit = Self.mostRowsPerSeriesAndDay
        let totals =
            occurrences.count > limit ? Dictionary(occurrences.map { ($0.seriesID, 1) }, uniquingKeysWith: +) : [:]
        var shown: [String: Int] = [:]
        return occurrences.compactMap { occurrence in
            guard let total = totals[occurrence.seriesID], total > limit + 1 else {
                return row(occurrence, on: day, showsID: showsIDs)
            }
            shown[occurrence.seriesID, default: 0] += 1
            switch shown[occurrence.seriesID, default: 0] {
            case ...limit: return row(occurrence, on: day, showsID: showsIDs)
            case limit + 1: return Line("… and \((total - limit).grouped) more of \(occurrence.summary)", .dim)
            default: return nil
            }
        }
    }

    /// `09:00-09:15 Stand-up ↻ @ Room 4`.
    func row(_ occurrence: Occurrence, on day: Day, showsID: Bool) -> Line {
        var line = Line(showsID ? occurrence.seriesID + "  " : "", .dim)
        line += Line(times(of: occurrence, on: day)).fitted(
            to: locale.uses24HourClock ? 12 : 2 * locale.clockTime(WallTime(day, hour: 22)).columns + 2)
        line.append(occurrence.title, style(ofCalendar: occurrence.calendar))
        if occurrence.days.count > 1 {
            line.append(" (\(day - occurrence.days.lowerBound + 1)/\(occurrence.days.count))", .dim)
        }
        if occurrence.isRecurring { line.append(" ↻", .dim) }
        if let place = occurrence.location, !place.isEmpty { line.append(" @ " + place, .dim) }
        return line
    }

    /// The part of an occurrence that lies on `day`. An arrow stands for an end that is on another day.
    func times(of occurrence: Occurrence, on day: Day) -> String {
        let (isFirst, isLast) = (day <= occurrence.days.lowerBound, day >= occurrence.days.upperBound)
        if occurrence.isAllDay || !(isFirst || isLast) { return "all day" }
        let (start, end) = (
            locale.clockTime(zone.wallTime(at: occurrence.start)), locale.clockTime(zone.wallTime(at: occurrence.end))
        )
        if isFirst, isLast { return occurrence.start == occurrence.end ? start : start + "-" + end }
        return isFirst ? start + " →" : "→ " + end
    }
}

extension Occurrence {
    /// The summary, or words in place of an empty one.
    var title: String { summary.trimmed.isEmpty ? "(no title)" : summary }
}
