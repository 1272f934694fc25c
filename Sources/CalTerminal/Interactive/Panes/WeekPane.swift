import CalDates
import CalEvents
import CalGrid
import CalSupport

/// The chosen day's week as seven columns over the hours, scaled so that all of it fits the screen.
struct WeekPane {
    /// The title and the days' names above, and the chosen entry in full below.
    private static let headingRows: Int = 2
    private static let footRows: Int = 1
    private static let divider: Line = Line("│", .dim)

    private let board: Board
    private let week: WeekGrid
    /// From the left.
    private let columns: [DayColumn]
    private let scale: HourScale
    /// The rows for all-day events and to-dos.
    private let topRows: Int
    private let gutter: Int
    private let dayWidth: Int

    init(_ board: Board, size: TerminalSize) {
        let presentation = board.presentation
        self.board = board
        week = WeekGrid(
            containing: board.focus, in: board.pane.navigator.grid.month.system, locale: presentation.locale)
        gutter = presentation.clockWidth + 1
        dayWidth = max(1, (size.columns - gutter) / 7 - Self.divider.columns)

        var columns = week.cellsFromLeft.map { DayColumn(board, day: $0.day) }
        let room = max(1, size.rows - Self.headingRows - Self.footRows)
        topRows = min(columns.map(\.untimed.count).max() ?? 0, (room / 5).clamped(to: 1...6))
        scale = HourScale(covering: columns.flatMap(\.spans), rows: max(1, room - topRows))

        for index in columns.indices {
            columns[index].arrange(on: scale, width: dayWidth)
        }
        self.columns = columns
    }

    var lines: [Line] {
        var lines = [title, line(of: week.cellsFromLeft.map(name(of:)))]
        lines += (0..<topRows).map { row in
            line(of: columns.map { $0.untimedLine(row: row, of: topRows) })
        }
        lines += (0..<scale.rowCount).map { row in
            line(of: columns.map { $0.timedLine(row: row) }, label: label(ofRow: row))
        }

        guard let chosen = board.chosen else { return lines + [board.presentation.heading(for: board.focus)] }
        return lines + [board.presentation.row(chosen, on: board.focus).pointedAt(true)]
    }

    func spot(column: Int, row: Int) -> Spot? {
        let cellWidth = dayWidth + Self.divider.columns
        let index = (column - gutter).floorDivided(by: cellWidth)
        guard columns.indices.contains(index) else { return nil }

        let day = columns[index]
        let offset = row - Self.headingRows
        if (0..<topRows).contains(offset) {
            return Spot(day: day.day, index: day.untimedIndex(row: offset, of: topRows))
        }

        let columnInDay = column - gutter - index * cellWidth - Self.divider.columns
        return Spot(day: day.day, index: day.timedIndex(column: columnInDay, row: offset - topRows))
    }

    private var title: Line {
        let locale = board.presentation.locale
        let span = "\(locale.title(of: week.days.lowerBound)) – \(locale.title(of: week.days.upperBound))"
        return Line("Week \(week.number)", .bold) + Line("  " + span)
    }

    /// As in the month, today is `[Tue 2]` and a chosen day `(Tue 2)`.
    private func name(of cell: DayCell) -> Line {
        var name = "\(board.presentation.locale.name(of: cell.day.weekday, length: .abbreviated)) \(cell.number)"
        if name.columns + 2 > dayWidth {
            name = String(cell.number)
        }

        let isToday = cell.day == board.presentation.today
        if cell.day == board.focus || board.range?.contains(cell.day) == true {
            let style = Style(isBold: true, isUnderlined: isToday, isReversed: true)
            return Line("(\(name))", style).centered(in: dayWidth)
        }
        if isToday {
            name = "[\(name)]"
        }
        return Line(name, .bold).centered(in: dayWidth)
    }

    private func label(ofRow row: Int) -> String {
        let second = scale.second(atRow: row)
        guard second.isMultiple(of: .hour), second < .day else { return "" }
        return board.presentation.locale.clockTime(WallTime(board.focus, second: second))
    }

    private func line(of cells: [Line], label: String = "") -> Line {
        let start = Line(label + " ", .dim).rightAligned(in: gutter)
        return start + cells.map { Self.divider + $0.fitted(to: dayWidth) }.concatenated()
    }
}
