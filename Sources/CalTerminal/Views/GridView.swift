import CalDates
import CalGrid
import CalSupport

/// A month grid as text. Its marks need no colour: today is `[10]`, a selected day `(10)`, a day with events `10•`.
struct GridView {
    static let cellWidth: Int = 4
    /// A cell without the place for its mark.
    private static let weekdayWidth: Int = cellWidth - 1

    let grid: MonthGrid
    let today: Day
    var showsWeekNumbers: Bool = false
    var isSelected: (Day) -> Bool = { _ in false }
    /// The style of a day's mark, or `nil` if it has no events.
    let mark: (Day) -> Style?

    var width: Int {
        let daysWidth = 7 * Self.cellWidth
        guard showsWeekNumbers else { return daysWidth }
        return daysWidth + Self.cellWidth
    }

    var lines: [Line] {
        let title = Line(grid.title, .bold).centered(in: width)
        return [title, numbered(weekdays, "Wk")] + grid.weeks.map { line($0) }
    }

    func line(_ week: WeekGrid) -> Line {
        let days = week.cellsFromLeft.map { line($0) }.concatenated()

        let isEmptyRow = week.cells.allSatisfy(\.isBlank)
        guard !isEmptyRow else { return numbered(days, "") }
        return numbered(days, String(week.number))
    }

    private var weekdays: Line {
        var names = grid.weekdaySymbols()
        if names.contains(where: { $0.columns > Self.weekdayWidth }) {
            names = grid.weekdaySymbols(.narrow)
        }

        let cells = names.map { Line($0, .dim).rightAligned(in: Self.weekdayWidth) + .blank(1) }
        return cells.concatenated()
    }

    /// Week numbers stand at the side where weeks begin.
    private func numbered(_ row: Line, _ label: String) -> Line {
        guard showsWeekNumbers else { return row }

        let number = Line(label, .dim).rightAligned(in: 2)
        if grid.options.locale.isRightToLeft {
            return row + Line("│ ", .dim) + number
        }
        return number + Line(" │", .dim) + row
    }

    private func line(_ cell: DayCell) -> Line {
        guard !cell.isBlank else { return .blank(Self.cellWidth) }

        var number = String(cell.number)
        if cell.number < 10 {
            number = " " + number
        }

        let isToday = cell.day == today
        if isSelected(cell.day) {
            return Line("(\(number))", Style(isBold: true, isUnderlined: isToday, isReversed: true))
        }
        if isToday {
            return Line("[\(number)]", Style(isBold: true, color: mark(cell.day)?.color))
        }

        let line = Line(" " + number) + dot(on: cell.day)
        guard cell.isInMonth else { return line.restyled(as: .dim) }
        return line
    }

    private func dot(on day: Day) -> Line {
        guard let style = mark(day) else { return .blank(1) }
        return Line("•", style)
    }
}
