import CalDates
import CalGrid
import CalSupport

/// A month grid as text. Its marks need no colour: today is `[10]`, a selected day `(10)`, a day with events `10•`.
struct GridView {
    static let cellWidth: Int = 4

    let grid: MonthGrid
    let today: Day
    var showsWeekNumbers: Bool = false
    var isSelected: (Day) -> Bool = { _ in false }
    /// The style of a day's mark, or `nil` if it has no events.
    let mark: (Day) -> Style?

    var width: Int { (showsWeekNumbers ? 8 : 7) * Self.cellWidth }

    var lines: [Line] {
        let names =
            grid.weekdaySymbols().contains { $0.columns > 3 } ? grid.weekdaySymbols(.narrow) : grid.weekdaySymbols()
        let heading = names.reduce(Line()) { $0 + Line($1, .dim).rightAligned(in: 3) + .blank(1) }
        return [Line(grid.title, .bold).centered(in: width), numbered(heading, "Wk")] + grid.weeks.map { line($0) }
    }

    func line(_ week: WeekGrid) -> Line {
        numbered(
            week.cellsFromLeft.reduce(Line()) { $0 + line($1) },
            week.cells.allSatisfy(\.isBlank) ? "" : String(week.number))
    }

    /// Week numbers stand at the side where weeks begin.
    private func numbered(_ row: Line, _ label: String) -> Line {
        guard showsWeekNumbers else { return row }
        let number = Line(label, .dim).rightAligned(in: 2)
        return grid.options.locale.isRightToLeft ? row + Line("│ ", .dim) + number : number + Line(" │", .dim) + row
    }

    private func line(_ cell: DayCell) -> Line {
        guard !cell.isBlank else { return .blank(Self.cellWidth) }
        let number = (cell.number < 10 ? " " : "") + String(cell.number)
        if isSelected(cell.day) {
            return Line("(\(number))", Style(isBold: true, isUnderlined: cell.day == today, isReversed: true))
        }
        if cell.day == today { return Line("[\(number)]", Style(isBold: true, color: mark(cell.day)?.color)) }
        let line = Line(" " + number) + (mark(cell.day).map { Line("•", $0) } ?? .blank(1))
        return cell.isInMonth ? line : line.restyled { $0 = .dim }
    }
}
