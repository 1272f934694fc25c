import CalDates
import CalGrid
import CalSupport

/// A month grid as text. Its marks do not depend on colour: today is `[10]`, and a day with events is `10•`.
struct GridView {
    static let cellWidth: Int = 4

    let grid: MonthGrid
    let today: Day
    /// The style of a day's mark, or `nil` if it has no events.
    let mark: (Day) -> Style?

    var width: Int { 7 * Self.cellWidth }

    var lines: [Line] {
        let names =
            grid.weekdaySymbols().contains { $0.columns > 3 } ? grid.weekdaySymbols(.narrow) : grid.weekdaySymbols()
        let heading = names.reduce(Line()) { $0 + Line($1, .dim).rightAligned(in: 3) + .blank(1) }
        return [Line(grid.title, .bold).centered(in: width), heading]
            + grid.weeks.map { $0.cellsFromLeft.reduce(Line()) { $0 + line($1) } }
    }

    private func line(_ cell: DayCell) -> Line {
        guard !cell.isBlank else { return .blank(Self.cellWidth) }
        let number = (cell.number < 10 ? " " : "") + String(cell.number)
        if cell.day == today { return Line("[\(number)]", Style(isBold: true, isReversed: true)) }
        let line = Line(" " + number) + (mark(cell.day).map { Line("•", $0) } ?? .blank(1))
        return cell.isInMonth ? line : line.restyled { $0 = .dim }
    }
}
