import CalDates
import CalEvents
import CalGrid
import CalSupport
import Foundation

extension Presentation {
    /// With less room than this beside the times, titles go on under them.
    private static let minTitleWidth = 16

    /// Seven columns over the hours, with all-day events as bars on top and overlapping events side by side.
    ///
    /// Where columns would be too narrow for the titles' words, the days stand one below the other.
    package func week(_ week: WeekGrid, agenda: Agenda) -> String {
        let view = WeekView(week: week, agenda: agenda, presentation: self)
        return screen.render(view?.lines ?? weekAsList(week, agenda: agenda))
    }

    /// A week for a narrow screen: each day with its rows, in which nothing is cut.
    private func weekAsList(_ week: WeekGrid, agenda: Agenda) -> [Line] {
        let byDay = agenda.occurrencesByDay(in: week.days)

        let titleColumn = Self.rowIndent + timesWidth
        let indent = screen.columns - titleColumn < Self.minTitleWidth ? 2 * Self.rowIndent : titleColumn

        var lines = fittedTitle(of: week) + [Line()]
        for cell in week.cells {
            var heading = headings(of: cell, in: week).map { $0 + .blank(2) }.concatenated()
            let rows = rows(byDay[cell.day, default: []], on: cell.day, showsIDs: false)
            heading += .rule(width: screen.columns - heading.columns)

            lines.append(heading.truncated(to: screen.columns))
            lines += rows.indented(by: Self.rowIndent).flatMap { $0.wrapped(to: screen.columns, indent: indent) }
        }
        return lines
    }

    /// The week's number and days, in short if the screen is narrow.
    fileprivate func fittedTitle(of week: WeekGrid) -> [Line] {
        let full = title(of: week)
        guard full.columns > screen.columns else { return [full] }
        return title(of: week, isShort: true).wrapped(to: screen.columns, indent: Self.rowIndent)
    }

    func title(of week: WeekGrid, isShort: Bool = false) -> Line {
        let first = isShort ? locale.dayAndMonth(of: week.days.lowerBound) : locale.title(of: week.days.lowerBound)
        return Line("Week \(week.number)", .bold) + Line("  \(first) – \(locale.title(of: week.days.upperBound))")
    }

    /// `Tue 9`.
    func name(of cell: DayCell) -> String {
        "\(locale.name(of: cell.day.weekday, length: .abbreviated)) \(cell.number)"
    }

    /// A row across the week: a time at its left, and then the days with a divider before each.
    func weekRow(_ cells: [Line], widths: [Int], label: String) -> Line {
        let days = zip(cells, widths).map { cell, width in Line.divider + cell.fitted(to: width) }
        return Line(label + " ", .dim).rightAligned(in: weekGutter) + days.concatenated()
    }

    /// The room for the times, to the left of the days.
    var weekGutter: Int { clockWidth + 1 }

    /// The day's name, and then the Gregorian date if the week counts its days otherwise.
    fileprivate func headings(of cell: DayCell, in week: WeekGrid) -> [Line] {
        let name = Line(cell.day == today ? "[\(name(of: cell))]" : name(of: cell), .bold)
        let isGregorian = week.cells.allSatisfy { $0.number == $0.day.components.day }
        return isGregorian ? [name] : [name, Line(locale.dayAndMonth(of: cell.day), .dim)]
    }
}

extension Occurrence {
    /// Whether a week shows it above the hours.
    var isLong: Bool { isAllDay || instants.count >= .day }

    /// Its part of `day`, in seconds from midnight.
    func seconds(on day: Day, in zone: Zone) -> Range<Int> {
        func secondOfDay(at date: Date) -> Int {
            (zone.wallTime(at: date).seconds - WallTime(day).seconds).clamped(to: 0...Int.day)
        }

        let first = min(secondOfDay(at: start), .day - 1)
        return first..<max(first, secondOfDay(at: end))
    }
}

private struct WeekView {
    /// A timed occurrence's part of one day, in rows from midnight.
    private struct Block {
        let occurrence: Occurrence
        let rows: Range<Int>
        let placement: TimeColumns.Placement
    }

    private static let rowsPerHour = 2
    private static let secondsPerRow: Int = .hour / rowsPerHour
    /// These are shown even when they are empty.
    private static let officeRows = (8 * rowsPerHour)..<(18 * rowsPerHour)
    /// A longer word may be cut.
    private static let maxUncutWordWidth = 8
    /// A block has room for this much, however short its words are.
    private static let minLineWidth = 4
    /// A day asks for room for no more blocks abreast than this.
    private static let maxBlocksPlanned = 3
    private static let maxLanes = 6

    private let week: WeekGrid
    private let presentation: Presentation
    /// Those that are drawn as bars.
    private let longOccurrences: [Occurrence]
    /// From the left.
    private let blocksByDay: [[Block]]
    /// For each day from the left, without its divider.
    private let dayWidths: [Int]
    /// For each day from the left, the least room for one of its blocks.
    private let blockWidths: [Int]

    /// `nil` if the screen is too narrow.
    init?(week: WeekGrid, agenda: Agenda, presentation: Presentation) {
        self.week = week
        self.presentation = presentation

        longOccurrences = agenda.occurrences.filter(\.isLong)
        let byDay = agenda.occurrencesByDay(in: week.days)
        blocksByDay = week.cellsFromLeft.map { cell in
            Self.blocks(of: byDay[cell.day, default: []], on: cell.day, in: agenda.zone)
        }

        blockWidths = blocksByDay.map { blocks in
            blocks.filter { $0.placement.columnCount > 1 }.map(Self.minWidth).max() ?? 1
        }

        let needs = zip(week.cellsFromLeft, zip(blocksByDay, blockWidths)).map { cell, day in
            let (blocks, blockWidth) = day
            let abreast = min(blocks.map(\.placement.columnCount).max() ?? 0, Self.maxBlocksPlanned)
            let headings = presentation.headings(of: cell, in: week).map(\.columns)
            return (headings + blocks.map(Self.minWidth) + [abreast * blockWidth]).max() ?? 0
        }

        let room = presentation.screen.columns - presentation.weekGutter - 7 * Line.divider.columns
        guard room >= 7 * Self.maxUncutWordWidth, needs.reduce(0, +) <= room else { return nil }
        dayWidths = Self.widths(atLeast: needs, sharing: room)
    }

    var lines: [Line] {
        var lines = presentation.fittedTitle(of: week) + [Line()] + headings + [rule]
        if !longOccurrences.isEmpty {
            lines += bars + [rule]
        }
        return lines + hours
    }

    // MARK: Widths

    /// The room for a block's edge and its short words.
    private static func minWidth(of block: Block) -> Int {
        1 + String(block.occurrence.title.prefix(80)).maxWordWidth.clamped(to: minLineWidth...maxUncutWordWidth)
    }

    /// Equal widths as far as the needs allow.
    private static func widths(atLeast needs: [Int], sharing room: Int) -> [Int] {
        var level = room / needs.count
        while needs.reduce(0, { $0 + max($1, level) }) > room {
            level -= 1
        }
        return needs.map { max($0, level) }
    }

    // MARK: The frame

    private var headings: [Line] {
        let byDay = week.cellsFromLeft.map { presentation.headings(of: $0, in: week) }
        return byDay[0].indices.map { row in
            line(of: zip(byDay, dayWidths).map { headings, width in headings[row].centered(in: width) })
        }
    }

    private var rule: Line {
        let underGutter = String(repeating: "─", count: presentation.weekGutter)
        let underDays = dayWidths.map { "┼" + String(repeating: "─", count: $0) }
        return Line(underGutter + underDays.joined(), .dim)
    }

    /// A line that says how many events each day has no room for, if any has.
    private func overflow(_ hiddenCounts: [Int]) -> [Line] {
        guard hiddenCounts.contains(where: { $0 != 0 }) else { return [] }
        return [line(of: hiddenCounts.map { $0 == 0 ? Line() : Line("+\($0) more", .dim) })]
    }

    private func line(of cells: [Line], label: String = "") -> Line {
        presentation.weekRow(cells, widths: dayWidths, label: label)
    }

    // MARK: Bars for whole days

    private var bars: [Line] {
        let lanes = WeekLanes(longOccurrences.map(\.days), in: week, maximumLanes: Self.maxLanes)
        let barsByLane = Dictionary(grouping: lanes.bars, by: \.lane)

        let lines = barsByLane.keys.sorted().map { lane(of: barsByLane[$0, default: []]) }
        let hiddenCounts = week.cellsFromLeft.map { lanes.hiddenCount(on: $0.day) }
        return lines + overflow(hiddenCounts)
    }

    private func lane(of bars: [WeekLanes.Bar]) -> Line {
        var line = Line.blank(presentation.weekGutter)
        var column = 0
        while column < 7 {
            line += .divider
            if let bar = bars.first(where: { $0.columns.lowerBound == column }) {
                line += text(of: bar)
                column += bar.columns.count
            } else {
                line += .blank(dayWidths[column])
                column += 1
            }
        }
        return line
    }

    /// `←Book fair━━━━→`, with an arrow at each end that goes on beyond the week.
    private func text(of bar: WeekLanes.Bar) -> Line {
        let occurrence = longOccurrences[bar.index]

        let continuesLeft = week.isRightToLeft ? bar.continuesAfter : bar.continuesBefore
        let continuesRight = week.isRightToLeft ? bar.continuesBefore : bar.continuesAfter
        let title = (continuesLeft ? "←" : "") + occurrence.title
        let tip = continuesRight ? "→" : ""

        let coveredDividers = bar.columns.count - 1
        let room = dayWidths[bar.columns].reduce(0, +) + coveredDividers - tip.count
        var line = Line(title).truncated(to: room)
        line.append(String(repeating: "━", count: room - line.columns) + tip)
        return line.restyled(as: presentation.style(ofCalendar: occurrence.calendar))
    }

    // MARK: Blocks for hours

    private static func blocks(of occurrences: [Occurrence], on day: Day, in zone: Zone) -> [Block] {
        let timed = occurrences.filter { !$0.isLong }
        let rowsOfEach = timed.map { rows(covering: $0.seconds(on: day, in: zone)) }
        let placements = TimeColumns.arrange(rowsOfEach)

        return timed.indices.map { index in
            Block(occurrence: timed[index], rows: rowsOfEach[index], placement: placements[index])
        }
    }

    /// At least one row.
    private static func rows(covering seconds: Range<Int>) -> Range<Int> {
        let first = seconds.lowerBound / secondsPerRow
        return first..<max(first + 1, seconds.upperBound.ceilDivided(by: secondsPerRow))
    }

    private func maxBlocksAbreast(inColumn column: Int) -> Int {
        dayWidths[column] / blockWidths[column]
    }

    private var hours: [Line] {
        let lines = shownRows.map { row in
            let cells = blocksByDay.indices.map { cell(at: row, column: $0) }
            return line(of: cells, label: timeLabel(at: row))
        }
        let hiddenCounts = blocksByDay.enumerated().map { column, blocks in
            blocks.count { $0.placement.column >= maxBlocksAbreast(inColumn: column) }
        }
        return lines + overflow(hiddenCounts)
    }

    /// Office hours and every block, starting on a full hour.
    private var shownRows: Range<Int> {
        let rows = blocksByDay.joined().map(\.rows)
        let firstHour = rows.map(\.lowerBound).reduce(Self.officeRows.lowerBound, min) / Self.rowsPerHour
        let end = rows.map(\.upperBound).reduce(Self.officeRows.upperBound, max)
        return (firstHour * Self.rowsPerHour)..<end
    }

    private func timeLabel(at row: Int) -> String {
        guard row.isMultiple(of: Self.rowsPerHour) else { return "" }
        return presentation.locale.clockTime(WallTime(week.days.lowerBound, second: row * Self.secondsPerRow))
    }

    /// One row of one day.
    private func cell(at row: Int, column: Int) -> Line {
        let dayWidth = dayWidths[column]
        let maxAbreast = maxBlocksAbreast(inColumn: column)
        let present = blocksByDay[column].filter { $0.rows.contains(row) && $0.placement.column < maxAbreast }

        var line = Line()
        for block in present.sorted(by: { $0.placement.column < $1.placement.column }) {
            let abreast = min(block.placement.columnCount, maxAbreast)
            let left = block.placement.column * dayWidth / abreast
            let right = (block.placement.column + 1) * dayWidth / abreast
            line = line.fitted(to: left) + text(of: block, at: row, width: right - left)
        }
        return line
    }

    /// The block's left edge, and the part of its title that wraps into this row.
    private func text(of block: Block, at row: Int, width: Int) -> Line {
        let titleLines = block.occurrence.title.wrapped(toColumns: width - 1, maxLines: block.rows.count)
        let rowInBlock = row - block.rows.lowerBound

        let text = (rowInBlock == 0 ? "┏" : "┃") + (titleLines.dropFirst(rowInBlock).first ?? "")
        return Line(text, presentation.style(ofCalendar: block.occurrence.calendar))
    }
}
