import CalDates
import CalEvents
import CalGrid
import CalSupport

extension Presentation {
    /// With less room than this beside the times, titles go on under them.
    private static let narrowestTitles: Int = 16

    /// A week for a narrow screen: each day with its rows, in which nothing is cut.
    func weekAsList(_ week: WeekGrid, agenda: Agenda) -> [Line] {
        let byDay = agenda.occurrencesByDay(in: week.days)

        var indent = Self.rowIndent + timesWidth
        if screen.columns - indent < Self.narrowestTitles {
            indent = 2 * Self.rowIndent
        }

        var lines = title(of: week) + [Line()]
        for cell in week.cells {
            var heading = headings(of: cell, in: week).map { $0 + .blank(2) }.concatenated()
            let rows = rows(byDay[cell.day, default: []], on: cell.day, showsIDs: false)
            heading += .repeating("─", count: screen.columns - heading.columns, .dim)

            lines.append(heading.truncated(to: screen.columns))
            lines += rows.indented(by: Self.rowIndent).flatMap { $0.wrapped(to: screen.columns, indent: indent) }
        }
        return lines
    }

    /// The week's number and days, in short if the screen is narrow.
    func title(of week: WeekGrid) -> [Line] {
        let number = Line("Week \(week.number)", .bold)
        let first = week.days.lowerBound
        let last = week.days.upperBound

        let full = number + Line("  \(locale.title(of: first)) – \(locale.title(of: last))")
        guard full.columns > screen.columns else { return [full] }

        let short = number + Line("  \(locale.dayAndMonth(of: first)) – \(locale.title(of: last))")
        return short.wrapped(to: screen.columns, indent: Self.rowIndent)
    }

    /// `Tue 9`, and then the Gregorian date if the week counts its days otherwise.
    func headings(of cell: DayCell, in week: WeekGrid) -> [Line] {
        var name = "\(locale.name(of: cell.day.weekday, length: .abbreviated)) \(cell.number)"
        if cell.day == today {
            name = "[\(name)]"
        }

        let isGregorian = week.cells.allSatisfy { $0.number == $0.day.components.day }
        guard !isGregorian else { return [Line(name, .bold)] }
        return [Line(name, .bold), Line(locale.dayAndMonth(of: cell.day), .dim)]
    }
}
