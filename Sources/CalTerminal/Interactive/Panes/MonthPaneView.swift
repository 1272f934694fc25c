import CalDates
import CalEvents
import CalGrid
import CalSupport

/// Draws a navigator's month, at rest or part of the way through a slide, and finds the day under the mouse.
struct MonthPaneView {
    static let smallCell: TerminalSize = TerminalSize(columns: GridView.cellWidth, rows: 1)
    /// The title and the weekdays.
    static let headingRows: Int = 2

    /// Text cannot fade, so a sliding row shows once it is half opaque.
    private static let leastVisibleAlpha: Double = 0.5
    /// Far beyond any screen, and safe to add to.
    private static let farthestRow: Int = 1 << 20
    private static let narrowestCellWithTimes: Int = 18

    let navigator: MonthNavigator
    let byDay: [Day: [Occurrence]]
    let toDosByDay: [Day: [ToDo]]
    let presentation: Presentation
    let cell: TerminalSize

    func day(column: Int, row: Int) -> Day? {
        let gridRow = (row - Self.headingRows).floorDivided(by: cell.rows)
        let gridColumn = column.floorDivided(by: cell.columns)
        return grid.cell(row: gridRow, column: gridColumn)?.day
    }

    func lines(sliding frame: MonthTransition.Frame?) -> [Line] {
        guard let frame else { return heading + grid.weeks.flatMap(lines(of:)) }

        var body = [Line](repeating: Line(), count: grid.weeks.count * cell.rows)
        for sliding in frame.rows where sliding.alpha >= Self.leastVisibleAlpha {
            let exactTop = sliding.position * Double(cell.rows)
            let top = Int(flooring: exactTop + 0.5, limit: Self.farthestRow)
            for (row, line) in zip(top..., lines(of: sliding.week)) where body.indices.contains(row) {
                body[row] = line
            }
        }
        return heading + body
    }

    func smallLines(of month: Month) -> [Line] {
        let options = MonthGrid.Options(locale: presentation.locale, rows: .six)
        return GridView(grid: MonthGrid(month, options: options), today: presentation.today, mark: mark).lines
    }

    private var grid: MonthGrid { navigator.grid }
    private var showsTitles: Bool { cell.rows > 1 }

    private var smallView: GridView {
        GridView(grid: grid, today: presentation.today, isSelected: isSelected, mark: mark)
    }

    private var heading: [Line] {
        guard showsTitles else { return Array(smallView.lines.prefix(Self.headingRows)) }

        var title = Line(grid.title, .bold)
        if let dates = presentation.locale.gregorianTitle(of: grid.month) {
            title += Line("  " + dates, .dim)
        }

        let weekdays = grid.weekdaySymbols(.full).map { Line(" " + $0, .dim).fitted(to: cell.columns) }
        return [title.centered(in: 7 * cell.columns), weekdays.concatenated()]
    }

    private func isSelected(_ day: Day) -> Bool {
        day == navigator.focus || navigator.selection.contains(day)
    }

    private func mark(on day: Day) -> Style? {
        guard let calendar = byDay[day]?.first?.calendar ?? toDosByDay[day]?.first?.calendar else { return nil }
        return presentation.style(ofCalendar: calendar)
    }

    private func lines(of week: WeekGrid) -> [Line] {
        guard showsTitles else { return [smallView.line(week)] }

        let boxes = week.cellsFromLeft.map(box)
        return (0..<cell.rows).map { row in
            let pieces = boxes.map { box in box[row: row].fitted(to: cell.columns) }
            return pieces.concatenated()
        }
    }

    /// A rule with the day's number, and under it as many titles as fit. A blank column parts it from the next.
    private func box(_ dayCell: DayCell) -> [Line] {
        let width = cell.columns - 1

        var lines = [rule(over: dayCell, width: width)] + titles(on: dayCell.day)
        if !dayCell.isInMonth {
            lines = lines.map { $0.restyled(as: .dim) }
        }
        if isSelected(dayCell.day) {
            lines[0] = lines[0].restyled(as: .highlighted)
        }
        return lines.truncated(to: width)
    }

    private func rule(over dayCell: DayCell, width: Int) -> Line {
        var number = Line(" \(dayCell.number) ", .bold)
        if dayCell.day == presentation.today {
            number = Line("[\(dayCell.number)]", .bold)
        }

        var stroke: Character = "─"
        if isSelected(dayCell.day) {
            stroke = "━"
        }

        var date = Line()
        if !grid.month.system.hasGregorianMonths {
            date = Line(" " + presentation.locale.dayAndMonth(of: dayCell.day), .dim)
        }
        return number + .repeating(stroke, count: max(0, width - number.columns - date.columns), .dim) + date
    }

    /// If they do not all fit, the last line counts the rest.
    private func titles(on day: Day) -> [Line] {
        let occurrences = byDay[day] ?? []
        let room = cell.rows - 1
        let toDos = toDosByDay[day] ?? []

        var titles = occurrences.prefix(room).map { title(of: $0, on: day) }
        titles += toDos.prefix(room).map { presentation.label(of: .toDo($0)).indented(by: 1) }

        let count = occurrences.count + toDos.count
        guard count > room else { return titles }
        return titles.prefix(room - 1) + [Line(" +\((count - room + 1).grouped) more", .dim)]
    }

    private func title(of occurrence: Occurrence, on day: Day) -> Line {
        let title = Line(occurrence.title, presentation.style(ofCalendar: occurrence.calendar))

        let showsTime = cell.columns >= Self.narrowestCellWithTimes && !occurrence.isAllDay
        guard showsTime else { return title.indented(by: 1) }

        let startsOnDay = occurrence.days.lowerBound == day
        guard startsOnDay else { return Line(" → ", .dim) + title }
        return Line(" \(presentation.clockTime(at: occurrence.start)) ", .dim) + title
    }
}
