import CalDates
import CalEvents
import CalGrid
import CalSupport

/// The chosen day's week as seven columns over the hours, scaled so that all of it fits the screen.
struct WeekPane {
    /// The title and the days' names above, and the chosen entry in full below.
    private static let headingRows = 2
    private static let footRows = 1

    private let model: BrowserModel
    private let week: WeekGrid
    /// From the left.
    private let columns: [DayColumn]
    private let scale: HourScale
    /// The rows for all-day events and to-dos.
    private let topRows: Int
    private let dayWidth: Int

    init(_ model: BrowserModel, size: TerminalSize) {
        let presentation = model.presentation
        self.model = model
        week = WeekGrid(
            containing: model.focus, in: model.pane.navigator.grid.month.system, locale: presentation.locale)
        dayWidth = max(1, (size.columns - presentation.weekGutter) / 7 - Line.divider.columns)

        var columns = week.cellsFromLeft.map { DayColumn(model, day: $0.day) }
        let room = max(1, size.rows - Self.headingRows - Self.footRows)
        topRows = min(columns.map(\.untimed.count).max() ?? 0, (room / 5).clamped(to: 1...6))
        scale = HourScale(covering: columns.flatMap(\.spans), rows: max(1, room - topRows))

        for index in columns.indices {
            columns[index].arrange(on: scale, width: dayWidth)
        }
        self.columns = columns
    }

    var lines: [Line] {
        var lines = [model.presentation.title(of: week), line(of: week.cellsFromLeft.map(name(of:)))]
        lines += (0..<topRows).map { row in
            line(of: columns.map { $0.untimedLine(row: row, of: topRows) })
        }
        lines += (0..<scale.rowCount).map { row in
            line(of: columns.map { $0.timedLine(row: row) }, label: label(ofRow: row))
        }

        guard let chosen = model.chosen else { return lines + [model.presentation.heading(for: model.focus)] }
        return lines + [model.presentation.row(chosen, on: model.focus).pointedAt(true)]
    }

    func path(column: Int, row: Int) -> EntryPath? {
        let gutter = model.presentation.weekGutter
        let cellWidth = dayWidth + Line.divider.columns
        let index = (column - gutter).floorDivided(by: cellWidth)
        guard columns.indices.contains(index) else { return nil }

        let day = columns[index]
        let offset = row - Self.headingRows
        if (0..<topRows).contains(offset) {
            return EntryPath(day: day.day, index: day.untimedIndex(row: offset, of: topRows))
        }

        let columnInDay = column - gutter - index * cellWidth - Line.divider.columns
        return EntryPath(day: day.day, index: day.timedIndex(column: columnInDay, row: offset - topRows))
    }

    /// As in the month, today is `[Tue 2]` and a chosen day `(Tue 2)`.
    private func name(of cell: DayCell) -> Line {
        let fullName = model.presentation.name(of: cell)
        let name = fullName.columns + 2 > dayWidth ? String(cell.number) : fullName

        let isToday = cell.day == model.presentation.today
        if model.isSelected(cell.day) {
            return Line("(\(name))", .selected(isToday: isToday)).centered(in: dayWidth)
        }
        return Line(isToday ? "[\(name)]" : name, .bold).centered(in: dayWidth)
    }

    private func label(ofRow row: Int) -> String {
        let second = scale.second(atRow: row)
        guard second.isMultiple(of: .hour), second < .day else { return "" }
        return model.presentation.locale.clockTime(WallTime(model.focus, second: second))
    }

    private func line(of cells: [Line], label: String = "") -> Line {
        model.presentation.weekRow(cells, widths: cells.map { _ in dayWidth }, label: label)
    }
}

/// One day of a week: what has no time on top, and the rest as blocks, side by side where they overlap.
private struct DayColumn {
    private struct Block {
        /// Among the day's entries.
        let index: Int
        let rows: Range<Int>
        let columns: Range<Int>
        /// Whether others beside it have found no room.
        let isCrowded: Bool
    }

    private static let minBlockWidth = 3
    private static let minBlockWidthWithTime = 16

    let day: Day
    /// The indices of the entries that stand on top.
    private(set) var untimed: [Int] = []
    /// For each of the others, its part of the day in seconds.
    private(set) var spans: [Range<Int>] = []

    private var timed: [Int] = []
    private var blocks: [Block] = []
    private let entries: [BrowserEntry]
    private let choice: Int?
    private let presentation: Presentation

    init(_ model: BrowserModel, day: Day) {
        self.day = day
        entries = model.entries(on: day)
        presentation = model.presentation
        choice = day == model.focus ? model.choice : nil

        for (index, entry) in entries.enumerated() {
            if let occurrence = entry.occurrence, !occurrence.isLong {
                timed.append(index)
                spans.append(occurrence.seconds(on: day, in: presentation.zone))
            } else {
                untimed.append(index)
            }
        }
    }

    mutating func arrange(on scale: HourScale, width: Int) {
        let rows = spans.map(scale.rows(of:))
        let placements = TimeColumns.arrange(rows)
        let maxAbreast = max(1, width / Self.minBlockWidth)

        // Where there are too many, the columns shift until the chosen one is among them.
        let chosenColumn = timed.firstIndex { $0 == choice }.map { placements[$0].column } ?? 0
        let wantedShift = max(0, chosenColumn - maxAbreast + 1)

        blocks = timed.indices.compactMap { position in
            let placement = placements[position]
            let abreast = min(placement.columnCount, maxAbreast)
            let column = placement.column - min(wantedShift, placement.columnCount - abreast)
            guard (0..<abreast).contains(column) else { return nil }

            let columns = (column * width / abreast)..<((column + 1) * width / abreast)
            let isCrowded = placement.columnCount > abreast && column == abreast - 1
            return Block(index: timed[position], rows: rows[position], columns: columns, isCrowded: isCrowded)
        }
        blocks.sort { $0.columns.lowerBound < $1.columns.lowerBound }
    }

    // MARK: On top

    /// If they do not all fit, the rows scroll to the chosen one.
    func untimedIndex(row: Int, of rowCount: Int) -> Int? {
        let chosenRow = untimed.firstIndex { $0 == choice } ?? 0
        return untimed.dropFirst(max(0, chosenRow - rowCount + 1) + row).first
    }

    func untimedLine(row: Int, of rowCount: Int) -> Line {
        guard let index = untimedIndex(row: row, of: rowCount) else { return Line() }

        var line = presentation.label(of: entries[index])
        if row == rowCount - 1, untimed.count > rowCount {
            line = Line("+\(untimed.count - rowCount) ", .dim) + line
        }
        return index == choice ? (Line("›") + line).restyled { $0.isReversed = true } : line
    }

    // MARK: Blocks

    func timedIndex(column: Int, row: Int) -> Int? {
        blocks.first { $0.rows.contains(row) && $0.columns.contains(column) }?.index
    }

    func timedLine(row: Int) -> Line {
        var line = Line()
        for block in blocks where block.rows.contains(row) {
            line = line.fitted(to: block.columns.lowerBound) + text(of: block, row: row - block.rows.lowerBound)
        }
        return line
    }

    /// The block's left edge, and the part of its title that wraps into this row.
    private func text(of block: Block, row: Int) -> Line {
        guard let occurrence = entries[block.index].occurrence else { return Line() }
        let width = block.columns.count

        var title = occurrence.title
        if width >= Self.minBlockWidthWithTime, occurrence.days.lowerBound == day {
            title = presentation.clockTime(at: occurrence.start) + " " + title
        }
        let titleLines = title.wrapped(toColumns: max(1, width - 1), maxLines: block.rows.count)

        var style = presentation.style(ofCalendar: occurrence.calendar)
        style.isReversed = block.index == choice

        let edge = row == 0 ? corner(of: block) : "┃"
        return Line(edge + (titleLines.dropFirst(row).first ?? "")).fitted(to: width).restyled(as: style)
    }

    private func corner(of block: Block) -> String {
        if block.index == choice {
            return "›"
        }
        return block.isCrowded ? "+" : "┏"
    }
}

/// Which hours of the day a number of rows stand for: as finely as lets office hours and every event fit.
struct HourScale {
    private static let minutesPerRow = [10, 15, 20, 30, 60, 120, 240, 480]
    private static let officeHours = (9 * .hour)..<(17 * .hour)

    let rowCount: Int
    private let secondsPerRow: Int
    private let firstSecond: Int

    /// `spans` are in seconds from midnight.
    init(covering spans: [Range<Int>], rows: Int) {
        let start = spans.map(\.lowerBound).reduce(Self.officeHours.lowerBound, min) / .hour * .hour
        let end = spans.map { max($0.upperBound, $0.lowerBound + 1) }.reduce(Self.officeHours.upperBound, max)

        let steps = Self.minutesPerRow.map { $0 * .minute }
        let step = steps.first { end.ceilDivided(by: $0) - start / $0 <= rows } ?? .day

        // Rows to spare go before and after, in whole hours.
        let spare = (rows - end.ceilDivided(by: step) + start / step) * step
        let unit = max(step, .hour)
        let latestStart = max(0, Int.day - rows * step).ceilDivided(by: unit)

        rowCount = rows
        secondsPerRow = step
        firstSecond = (start / unit - spare / 2 / unit).clamped(to: 0...latestStart) * unit
    }

    func second(atRow row: Int) -> Int {
        firstSecond + row * secondsPerRow
    }

    /// At least one. The end is rounded down like the start, so that events that follow each other do not overlap.
    func rows(of span: Range<Int>) -> Range<Int> {
        let first = (span.lowerBound - firstSecond) / secondsPerRow
        let end = (span.upperBound - firstSecond) / secondsPerRow
        return first..<max(first + 1, end)
    }
}
