import CalDates
import CalEvents
import CalGrid
import CalSupport
import Foundation

extension Presentation {
    /// Seven columns over the hours, with all-day events as bars on top and overlapping events side by side.
    package func week(_ week: WeekGrid, agenda: Agenda) -> String {
        screen.render(WeekView(week: week, agenda: agenda, presentation: self).lines)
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
    private static let narrowestBlock: Int = 3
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
    /// Without its divider.
    private let dayWidth: Int

    init(week: WeekGrid, agenda: Agenda, presentation: Presentation) {
        self.week = week
        self.presentation = presentation

        gutter = presentation.clockWidth + 1
        let roomPerDay = (presentation.screen.columns - gutter) / 7
        dayWidth = max(Self.narrowestBlock, roomPerDay - Self.divider.columns)

        longOccurrences = agenda.occurrences.filter(Self.isLong)
        let byDay = agenda.occurrencesByDay(in: week.days)
        blocksByDay = week.cellsFromLeft.map { cell in
            Self.blocks(of: byDay[cell.day, default: []], on: cell.day, in: agenda.zone)
        }
    }

    var lines: [Line] {
        var lines = [title, Line(), headings, rule]
        if !longOccurrences.isEmpty {
            lines += bars + [rule]
        }
        return lines + hours
    }

    // MARK: The frame

    private var title: Line {
        let first = presentation.locale.title(of: week.days.lowerBound)
        let last = presentation.locale.title(of: week.days.upperBound)
        return Line("Week \(week.number)", .bold) + Line("  \(first) – \(last)")
    }

    private var headings: Line {
        let cells = week.cellsFromLeft.map { cell in
            var name = "\(presentation.locale.name(of: cell.day.weekday, length: .abbreviated)) \(cell.number)"
            if cell.day == presentation.today {
                name = "[\(name)]"
            }
            return Line(name, .bold).centered(in: dayWidth)
        }
        return line(of: cells)
    }

    private var rule: Line {
        let underGutter = String(repeating: "─", count: gutter)
        let underDay = "┼" + String(repeating: "─", count: dayWidth)
        return Line(underGutter + String(repeating: underDay, count: 7), .dim)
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
        for cell in cells {
            line += Self.divider + cell.fitted(to: dayWidth)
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
                line += .blank(dayWidth)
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
        let room = bar.columns.count * dayWidth + coveredDividers - tip.count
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

    private var mostBlocksAbreast: Int { dayWidth / Self.narrowestBlock }

    private func hasRoom(for block: Block) -> Bool {
        block.placement.column < mostBlocksAbreast
    }

    private var hours: [Line] {
        let lines = shownRows.map { row in
            let cells = blocksByDay.map { cell(at: row, of: $0) }
            return line(of: cells, label: timeLabel(at: row))
        }
        let hiddenCounts = blocksByDay.map { blocks in
            blocks.count { !hasRoom(for: $0) }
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
    private func cell(at row: Int, of blocks: [Block]) -> Line {
        let present = blocks.filter { $0.rows.contains(row) && hasRoom(for: $0) }

        var line = Line()
        for block in present.sorted(by: { $0.placement.column < $1.placement.column }) {
            let abreast = min(block.placement.columnCount, mostBlocksAbreast)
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
