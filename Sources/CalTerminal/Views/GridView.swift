import CalDates
import CalGrid
import CalSupport

/// A month grid as text. Its marks need no colour: today is `[10]`, a selected day `(10)`, a day with events `10•`.
///
/// The dot of a day in brackets stands in the next cell, so a row may be one column wider than `width`.
struct GridView {
    private struct Brackets {
        let opening: String
        let closing: String
        let style: Style
    }

    static let cellWidth = 4
    /// A cell without the place for its mark.
    private static let weekdayWidth = cellWidth - 1
    private static let raisedDigits = Array("⁰¹²³⁴⁵⁶⁷⁸⁹")

    let grid: MonthGrid
    let today: Day
    var showsWeekNumbers = false
    /// Whether a month of another system has its Gregorian dates, under the title and under each week.
    var showsGregorianDates = false
    var isSelected: (Day) -> Bool = { _ in false }
    /// The style of a day's mark, or `nil` if it has no events.
    let mark: (Day) -> Style?

    var width: Int {
        (showsWeekNumbers ? 8 : 7) * Self.cellWidth
    }

    var lines: [Line] {
        var lines = [Line(grid.title, .bold).centered(in: width)]
        if showsGregorianDates, let dates = grid.options.locale.gregorianTitle(of: grid.month) {
            lines.append(Line(dates, .dim).centered(in: width))
        }
        lines.append(numbered(weekdays, "Wk"))

        for week in grid.weeks {
            lines.append(line(week))
            if showsGregorianDates, !grid.month.system.hasGregorianMonths {
                lines.append(numbered(week.cellsFromLeft.map(gregorianNumber).concatenated(), ""))
            }
        }
        return lines
    }

    func line(_ week: WeekGrid) -> Line {
        let cells = week.cellsFromLeft

        var days = Line()
        for (column, cell) in cells.enumerated() {
            let isBeforeBracket = cells.dropFirst(column + 1).first.flatMap(brackets) != nil
            if let brackets = brackets(around: cell) {
                days += line(cell, in: brackets, isBeforeBracket: isBeforeBracket)
            } else {
                days += .blank(column * Self.cellWidth + 1 - days.columns) + line(cell)
            }
        }

        return numbered(days, week.cells.allSatisfy(\.isBlank) ? "" : String(week.number))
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
            return row.fitted(to: 7 * Self.cellWidth + 1) + .divider + number
        }
        return number + Line(" │", .dim) + row
    }

    private func brackets(around cell: DayCell) -> Brackets? {
        guard !cell.isBlank else { return nil }

        let isToday = cell.day == today
        if isSelected(cell.day) {
            return Brackets(opening: "(", closing: ")", style: .selected(isToday: isToday))
        }
        guard isToday else { return nil }
        return Brackets(opening: "[", closing: "]", style: Style(isBold: true, color: mark(cell.day)?.color))
    }

    /// Where the next cell has no room for the dot, the closing bracket gives way to it.
    private func line(_ cell: DayCell, in brackets: Brackets, isBeforeBracket: Bool) -> Line {
        let start = Line(brackets.opening + number(of: cell), brackets.style)
        let end = Line(brackets.closing, brackets.style)

        guard mark(cell.day) != nil else { return start + end }
        return (isBeforeBracket ? start : start + end) + dot(on: cell.day)
    }

    /// A cell without its first column.
    private func line(_ cell: DayCell) -> Line {
        guard !cell.isBlank else { return .blank(Self.cellWidth - 1) }

        let line = Line(number(of: cell)) + dot(on: cell.day)
        return cell.isInMonth ? line : line.restyled(as: .dim)
    }

    private func number(of cell: DayCell) -> String {
        cell.number < 10 ? " \(cell.number)" : String(cell.number)
    }

    /// In small digits, which need no colour to be told from the month's own.
    private func gregorianNumber(of cell: DayCell) -> Line {
        guard !cell.isBlank else { return .blank(Self.cellWidth) }

        let digits = String(cell.day.components.day).compactMap(\.wholeNumberValue).map { Self.raisedDigits[$0] }
        return Line(String(digits), .dim).rightAligned(in: Self.cellWidth - 1) + .blank(1)
    }

    private func dot(on day: Day) -> Line {
        guard let style = mark(day) else { return .blank(1) }
        return Line("•", style)
    }
}
