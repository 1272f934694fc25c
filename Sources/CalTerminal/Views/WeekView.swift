import CalDates
import CalEvents
import CalGrid
import CalSupport
import Foundation

extension Presentation {
    /// Seven columns over the hours, with all-day events as bars on top and overlapping events side by side.
    ///
    /// Where columns would be too narrow for the titles' words, the days stand one below the other.
    package func week(_ week: WeekGrid, agenda: Agenda) -> String {
        guard let view = WeekView(week: week, agenda: agenda, presentation: self) else {
            return screen.render(weekAsList(week, agenda: agenda))
        }
        return screen.render(view.lines)
    }
}

private struct WeekView {
    /// A timed occurrence's part of one day, in rows from midnight.
    private struct Block {
        let occurrence: Occurrence
        let rows: Range<Int>
        let placement: TimeColumns.Placement
    }

    private static let rowsPerHour: Int = 2
    private static let secondsPerRow: Int = .hour / rowsPerHour
    /// These are shown even when they are empty.
    private static let officeRows: Range<Int> = (8 * rowsPerHour)..<(18 * rowsPerHour)
    /// A longer word may be cut.
    private static let longestShortWord: Int = 8
    /// A block has room for this much, however short its words are.
    private static let shortestLine: Int = 4
    /// A day asks for room for no more blocks abreast than this.
    private static let mostBlocksPlanned: Int = 3
    private static let mostLanes: Int = 6
    private static let divider: Line = Line("│", .dim)

    private let week: WeekGrid
    private let presentation: Presentation
    /// Those that are drawn as bars.
    private let longOccurrences: [Occurrence]
    /// From the left.
    private let blocksByDay: [[Block]]
    /// The room for the times, to the left of the days.
    private let gutter: Int
    /// For each day from the left, without its divider.
    private let dayWidths: [Int]
    /// For each day from the left, the least room for one of its blocks.
    private let blockWidths: [Int]

    /// `nil` if the screen is too narrow.
    init?(week: WeekGrid, agenda: Agenda, presentation: Presentation) {
        self.week = week
        self.presentation = presentation
        gutter = presentation.clockWidth + 1

        longOccurrences = agenda.occurrences.filter(Self.isLong)
        let byDay = agenda.occurrencesByDay(in: week.days)
        blocksByDay = week.cellsFromLeft.map { cell in
            Self.blocks(of: byDay[cell.day, default: []], on: cell.day, in: agenda.zone)
        }

        blockWidths = blocksByDay.map { blocks in
            blocks.filter { $0.placement.columnCount > 1 }.map(Self.leastWidth).max() ?? 1
        }

        let needs = zip(week.cellsFromLeft, zip(blocksByDay, blockWidths)).map { cell, day in
            let (blocks, blockWidth) = day
            let abreast = min(blocks.map(\.placement.columnCount).max() ?? 0, Self.mostBlocksPlanned)
            let headings = presentation.headings(of: cell, in: week).map(\.columns)
            return (headings + blocks.map(Self.leastWidth) + [abreast * blockWidth]).max() ?? 0
        }

        let room = presentation.screen.columns - gutter - 7 * Self.divider.columns
        guard room >= 7 * Self.longestShortWord, needs.reduce(0, +) <= room else { return nil }
        dayWidths = Self.widths(atLeast: needs, sharing: room)
    }

    var lines: [Line] {
        var lines = presentation.title(of: week) + [Line()] + headings + [rule]
        if !longOccurrences.isEmpty {
            lines += bars + [rule]
        }
        return lines + hours
    }

    // MARK: Widths

    /// The room for a block's edge and its short words.
    private static func leastWidth(of block: Block) -> Int {
        1 + String(block.occurrence.title.prefix(80)).widestWord.clamped(to: shortestLine...longestShortWord)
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
        let underGutter = String(repeating: "─", count: gutter)
        let underDays = dayWidths.map { "┼" + String(repeating: "─", count: $0) }
        return Line(underGutter + underDays.joined(), .dim)
    }

    /// A line that says how many events each day has no room for, if any has.
    private func overflow(_ hiddenCounts: [Int]) -> [Line] {
        guard hiddenCounts.contains(where: { $0 != 0 }) else { return [] }

        let cells = hiddenCounts.map { count in
            guard count != 0 else { return Line() }
            return Line("+\(count) more", .dim)
        }
        return [line(of: cells)]
    }

    private func line(of cells: [Line], label: String = "") -> Line {
        var line = Line(label + " ", .dim).rightAligned(in: gutter)
        for (cell, width) in zip(cells, dayWidths) {
            line += Self.divider + cell.fitted(to: width)
        }
        return line
    }

    // MARK: Bars for whole days

    private static func isLong(_ occurrence: Occurrence) -> Bool {
        occurrence.isAllDay || occurrence.instants.count >= .day
    }

    private var bars: [Line] {
        let lanes = WeekLanes(longOccurrences.map(\.days), in: week, maximumLanes: Self.mostLanes)
        let barsByLane = Dictionary(grouping: lanes.bars, by: \.lane)

        let lines = barsByLane.keys.sorted().map { lane(of: barsByLane[$0, default: []]) }
        let hiddenCounts = week.cellsFromLeft.map { lanes.hiddenCount(on: $0.day) }
        return lines + overflow(hiddenCounts)
    }

    private func lane(of bars: [WeekLanes.Bar]) -> Line {
        var line = Line.blank(gutter)
        var column = 0
        while column < 7 {
            line += Self.divider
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

        var continuesLeft = bar.continuesBefore
        var continuesRight = bar.continuesAfter
        if week.isRightToLeft {
            swap(&continuesLeft, &continuesRight)
        }

        var title = occurrence.title
        if continuesLeft {
            title = "←" + title
        }
        var tip = ""
        if continuesRight {
            tip = "→"
        }

        let coveredDividers = bar.columns.count - 1
        let room = dayWidths[bar.columns].reduce(0, +) + coveredDividers - tip.count
        var line = Line(title).truncated(to: room)
        line.append(String(repeating: "━", count: room - line.columns) + tip)
        return line.restyled(as: presentation.style(ofCalendar: occurrence.calendar))
    }

    // MARK: Blocks for hours

    private static func blocks(of occurrences: [Occurrence], on day: Day, in zone: Zone) -> [Block] {
        let timed = occurrences.filter { !isLong($0) }
        let rowsOfEach = timed.map { rows(of: $0, on: day, in: zone) }
        let placements = TimeColumns.arrange(rowsOfEach)

        return timed.indices.map { index in
            Block(occurrence: timed[index], rows: rowsOfEach[index], placement: placements[index])
        }
    }

    /// At least one row, and none beyond the day.
    private static func rows(of occurrence: Occurrence, on day: Day, in zone: Zone) -> Range<Int> {
        func secondOfDay(at date: Date) -> Int {
            let sinceMidnight = zone.wallTime(at: date).seconds - WallTime(day).seconds
            return sinceMidnight.clamped(to: 0...Int.day)
        }

        let first = min(secondOfDay(at: occurrence.start), .day - 1) / secondsPerRow
        let end = secondOfDay(at: occurrence.end).ceilDivided(by: secondsPerRow)
        return first..<max(first + 1, end)
    }

    private func mostBlocksAbreast(inColumn column: Int) -> Int {
        dayWidths[column] / blockWidths[column]
    }

    private var hours: [Line] {
        let lines = shownRows.map { row in
            let cells = blocksByDay.indices.map { cell(at: row, column: $0) }
            return line(of: cells, label: timeLabel(at: row))
        }
        let hiddenCounts = blocksByDay.enumerated().map { column, blocks in
            blocks.count { $0.placement.column >= mostBlocksAbreast(inColumn: column) }
        }
        return lines + overflow(hiddenCounts)
    }

    /// Office hours and every block, starting on a full hour.
    private var shownRows: Range<Int> {
        var first = Self.officeRows.lowerBound
        var end = Self.officeRows.upperBound
        for block in blocksByDay.joined() {
            first = min(first, block.rows.lowerBound)
            end = max(end, block.rows.upperBound)
        }

        let firstHour = first / Self.rowsPerHour
        return (firstHour * Self.rowsPerHour)..<end
    }

    private func timeLabel(at row: Int) -> String {
        guard row.isMultiple(of: Self.rowsPerHour) else { return "" }
        return presentation.locale.clockTime(WallTime(week.days.lowerBound, second: row * Self.secondsPerRow))
    }

    /// One row of one day.
    private func cell(at row: Int, column: Int) -> Line {
        let dayWidth = dayWidths[column]
        let mostAbreast = mostBlocksAbreast(inColumn: column)
        let present = blocksByDay[column].filter { $0.rows.contains(row) && $0.placement.column < mostAbreast }

        var line = Line()
        for block in present.sorted(by: { $0.placement.column < $1.placement.column }) {
            let abreast = min(block.placement.columnCount, mostAbreast)
            let left = block.placement.column * dayWidth / abreast
            let right = (block.placement.column + 1) * dayWidth / abreast
            line = line.fitted(to: left) + text(of: block, at: row, width: right - left)
        }
        return line
    }

    /// The block's left edge, and the part of its title that wraps into this row.
    private func text(of block: Block, at row: Int, width: Int) -> Line {
        let titleLines = block.occurrence.title.wrapped(toColumns: width - 1, mostLines: block.rows.count)
        let rowInBlock = row - block.rows.lowerBound

        var text = "┃"
        if rowInBlock == 0 {
            text = "┏"
        }
        if rowInBlock < titleLines.count {
            text += titleLines[rowInBlock]
        }
        return Line(text, presentation.style(ofCalendar: block.occurrence.calendar))
    }
}
