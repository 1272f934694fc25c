import CalDates
import CalEvents
import CalGrid
import CalSupport

/// Draws a navigator's month, at rest or part of the way through a slide, and finds the day under the mouse.
struct MonthPaneView {
    static let smallCell: TerminalSize = TerminalSize(columns: GridView.cellWidth, rows: 1)
    /// The title and the weekdays.
    static let headingRows: Int = 2

    let navigator: MonthNavigator
    let byDay: [Day: [Occurrence]]
    let presentation: Presentation
    let cell: TerminalSize

    var width: Int { 7 * cell.columns }
    var height: Int { Self.headingRows + grid.weeks.count * cell.rows }

    private var grid: MonthGrid { navigator.grid }

    private var smallView: GridView {
        var view = GridView(grid: grid, today: presentation.today) { day in
            byDay[day]?.first.map { presentation.style(ofCalendar: $0.calendar) }
        }
        view.isSelected = isSelected
        return view
    }

    func day(column: Int, row: Int) -> Day? {
        grid.cell(
            row: (row - Self.headingRows).floorDivided(by: cell.rows), column: column.floorDivided(by: cell.columns)
        )?.day
    }

    func lines(sliding frame: MonthTransition.Frame?) -> [Line] {
        // Text cannot fade, so a row shows once it is half opaque.
        let rows: [(week: WeekGrid, position: Double)] =
            frame?.rows.filter { $0.alpha >= 0.5 }.map { ($0.week, $0.position) }
            ?? grid.weeks.enumerated().map { ($1, Double($0)) }
        var body = [Line](repeating: Line(), count: height - Self.headingRows)
        for (week, position) in rows {
            let top = Int(flooring: position * Double(cell.rows) + 0.5, limit: 1 << 20)
            for (row, line) in zip(top..., lines(of: week)) where body.indices.contains(row) { body[row] = line }
        }
        return heading + body
    }

    private var heading: [Line] {
        guard cell.rows > 1 else { return Array(smallView.lines.prefix(Self.headingRows)) }
        let names = grid.weekdaySymbols(.full).reduce(Line()) { $0 + Line(" " + $1, .dim).fitted(to: cell.columns) }
        return [Line(grid.title, .bold).centered(in: width), names]
    }

    private func isSelected(_ day: Day) -> Bool {
        day == navigator.focus || navigator.selection.contains(day)
    }

    private func lines(of week: WeekGrid) -> [Line] {
        guard cell.rows > 1 else { return [smallView.line(week)] }
        let boxes = week.cellsFromLeft.map(box)
        return (0..<cell.rows).map { row in
            boxes.reduce(Line()) { $0 + (row < $1.count ? $1[row] : Line()).fitted(to: cell.columns) }
        }
    }

    /// A rule with the day's number, and under it as many titles as fit.
    private func box(_ day: DayCell) -> [Line] {
        let (isToday, isSelected) = (day.day == presentation.today, isSelected(day.day))
        let number = Line(isToday ? "[\(day.number)]" : " \(day.number) ", .bold)
        let rule = String(repeating: isSelected ? "━" : "─", count: max(0, cell.columns - number.columns - 1))
        let occurrences = byDay[day.day] ?? []
        let shown = occurrences.count < cell.rows ? occurrences.count : cell.rows - 2
        var lines = [number + Line(rule, .dim)] + occurrences.prefix(shown).map { title(of: $0, on: day.day) }
        if shown < occurrences.count { lines.append(Line(" +\((occurrences.count - shown).grouped) more", .dim)) }
        if !day.isInMonth { lines = lines.map { line in line.restyled { $0 = .dim } } }
        if isSelected { lines[0] = lines[0].restyled { $0 = Style(isBold: true, isReversed: true) } }
        return lines.map { $0.truncated(to: cell.columns - 1) }
    }

    private func title(of occurrence: Occurrence, on day: Day) -> Line {
        let title = Line(occurrence.title, presentation.style(ofCalendar: occurrence.calendar))
        guard cell.columns >= 18, !occurrence.isAllDay else { return .blank(1) + title }
        guard occurrence.days.lowerBound == day else { return Line(" → ", .dim) + title }
        let time = presentation.locale.clockTime(presentation.zone.wallTime(at: occurrence.start))
        return Line(" \(time) ", .dim) + title
    }
}
