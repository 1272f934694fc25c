import CalDates
import CalEvents
import CalGrid
import CalSupport

/// A timeline in characters: days in columns, with bars for whole days and blocks for hours.
struct TimelineTable {
    private static let minBlockWidthWithTime = 16

    let presentation: Presentation
    let entries: [BrowserEntry]
    let layout: TimelineLayout
    /// From the left.
    let days: [Day]
    /// For each day from the left, without its divider.
    var widths: [Int] = []
    /// For each day from the left, the least room for one of its blocks.
    var minBlockWidths: [Int] = []
    /// The day for which a second zone's times hold.
    var rulerDay: Day
    /// The index of the entry to point at.
    var choice: Int?
    /// Whether a block that has the room starts with its time.
    var showsTimes = false

    private let secondsPerRow: Int
    private let blocksByDay: [Day: [TimelineLayout.Block]]

    init(
        _ entries: [BrowserEntry], on axis: TimeAxis, secondsPerRow: Int, maximumLanes: Int = .max,
        _ presentation: Presentation
    ) {
        let isRightToLeft = presentation.locale.isRightToLeft
        self.presentation = presentation
        self.entries = entries
        self.secondsPerRow = secondsPerRow
        layout = TimelineLayout(
            entries.map { $0.span(presentation) }, on: axis, step: secondsPerRow, maximumLanes: maximumLanes,
            isRightToLeft: isRightToLeft)
        days = isRightToLeft ? axis.days.reversed() : Array(axis.days)
        rulerDay = presentation.today.clamped(to: axis.days)
        blocksByDay = Dictionary(grouping: layout.blocks, by: \.day)
    }

    /// The room for the times, to the left of the days.
    var gutter: Int { (presentation.clockWidth + 1) * (presentation.secondZone == nil ? 1 : 2) }
    var laneCount: Int { layout.lanes.bars.reduce(0) { max($0, $1.lane + 1) } }

    func blocks(on day: Day) -> [TimelineLayout.Block] { blocksByDay[day, default: []] }

    /// The rows, counted from midnight, that hold every block and `hours`.
    func rows(including hours: Range<Int>) -> Range<Int> {
        let positions = layout.positions(including: hours)
        return (positions.lowerBound / secondsPerRow)..<positions.upperBound.ceilDivided(by: secondsPerRow)
    }

    /// A row across the days: a time at its left, and then a cell for each day after a divider.
    func line(of cells: [Line], label: Line = Line()) -> Line {
        let days = zip(cells, widths).map { cell, width in Line.divider + cell.fitted(to: width) }
        return (label + .blank(1)).rightAligned(in: gutter) + days.concatenated()
    }

    /// A line that says how many entries each day has no room for, if any has.
    func overflow(_ hiddenCounts: [Int]) -> [Line] {
        guard hiddenCounts.contains(where: { $0 != 0 }) else { return [] }
        let cells = zip(hiddenCounts, widths).map { count, width in
            count == 0 ? Line() : Line("+\(count)" + (width < 8 ? "" : " more"), .dim)
        }
        return [line(of: cells)]
    }

    /// The day's column at a column of the screen, and how far into the day that is.
    func place(atColumn column: Int) -> (column: Int, offset: Int)? {
        var offset = column - gutter
        for (index, width) in widths.enumerated() where offset >= 0 {
            if offset <= width {
                return (index, offset - 1)
            }
            offset -= width + 1
        }
        return nil
    }

    // MARK: Bars

    func line(ofLane lane: Int) -> Line {
        let bars = layout.lanes.bars.filter { $0.lane == lane }
        let row = Line.lane(of: bars, widths: widths, before: .divider) { bar, width in
            let line = presentation.bar(bar, of: entries[bar.index], width: width - (bar.index == choice ? 1 : 0))
            return bar.index == choice ? (Line("›") + line).restyled { $0.isReversed = true } : line
        }
        return .blank(gutter) + row
    }

    // MARK: Blocks

    func line(ofRow row: Int) -> Line {
        let axis = layout.axis
        let position = row * secondsPerRow
        let cells = days.indices.map { column in
            let isGap = axis.gaps(on: days[column]).contains {
                $0.contains(position) && $0.contains(position + secondsPerRow - 1)
            }
            let blocks = shownBlocks(inColumn: column, row: row)
            guard !isGap || !blocks.isEmpty else { return Line.repeating("░", count: widths[column], .dim) }
            return blocks.reduce(Line()) { line, shown in
                line.fitted(to: shown.columns.lowerBound) + text(of: shown, row: row)
            }
        }

        let second = axis.secondOfDay(at: position)
        guard second.isMultiple(of: .hour), position < axis.length else { return line(of: cells) }

        var label = Line(presentation.locale.clockTime(WallTime(rulerDay, second: second)), .dim)
        if let zone = presentation.secondZone, !axis.gaps(on: rulerDay).contains(where: { $0.contains(position) }) {
            let time = presentation.locale.clockTime(zone.wallTime(at: axis.date(at: position, on: rulerDay)))
            label = Line(time, .dim) + label.rightAligned(in: presentation.clockWidth + 1)
        }
        return line(of: cells, label: label)
    }

    /// The names over two rulers, which are as much of their cities as fits.
    var rulerNames: Line {
        guard let second = presentation.secondZone else { return Line() }
        let cities = [second, presentation.zone].map { $0.identifier.split(separator: "/").last ?? "" }
        let names = cities.map { Line(String($0.filter { $0 != "_" }.prefix(presentation.clockWidth)), .dim) }
        return names[0] + names[1].rightAligned(in: presentation.clockWidth + 1)
    }

    /// The index of the entry whose block is at a place.
    func index(at place: (column: Int, offset: Int), row: Int) -> Int? {
        shownBlocks(inColumn: place.column, row: row).first { $0.columns.contains(place.offset) }?.block.index
    }

    func maxBlocksAbreast(inColumn column: Int) -> Int {
        max(1, widths[column] / minBlockWidths[column])
    }

    private struct ShownBlock {
        let block: TimelineLayout.Block
        let columns: Range<Int>
        /// Whether others beside it have found no room.
        let isCrowded: Bool
    }

    /// From the left. Where there are too many, they shift until the chosen one is among them.
    private func shownBlocks(inColumn column: Int, row: Int) -> [ShownBlock] {
        let (width, maxAbreast) = (widths[column], maxBlocksAbreast(inColumn: column))
        let blocks = blocks(on: days[column])
        let wantedShift = max(0, (blocks.first { $0.index == choice }?.placement.column ?? 0) - maxAbreast + 1)

        let shown = blocks.filter { $0.positions.contains(row * secondsPerRow) }.compactMap { block -> ShownBlock? in
            let abreast = min(block.placement.columnCount, maxAbreast)
            let place = block.placement.column - min(wantedShift, block.placement.columnCount - abreast)
            guard (0..<abreast).contains(place) else { return nil }
            return ShownBlock(
                block: block, columns: (place * width / abreast)..<((place + 1) * width / abreast),
                isCrowded: block.placement.columnCount > abreast && place == abreast - 1)
        }
        return shown.sorted { $0.columns.lowerBound < $1.columns.lowerBound }
    }

    /// The block's left edge, and the part of its title that wraps into this row.
    private func text(of shown: ShownBlock, row: Int) -> Line {
        let (block, width) = (shown.block, shown.columns.count)
        guard let occurrence = entries[block.index].occurrence else { return Line() }

        var title = occurrence.title
        if showsTimes, width >= Self.minBlockWidthWithTime, !block.continuesBefore {
            title = presentation.clockTime(at: occurrence.start) + " " + title
        }
        let rowInBlock = row - block.positions.lowerBound / secondsPerRow
        let lines = title.wrapped(toColumns: max(1, width - 1), maxLines: block.positions.count / secondsPerRow)

        var style = presentation.style(ofCalendar: occurrence.calendar)
        style.isReversed = block.index == choice
        let corner = block.index == choice ? "›" : shown.isCrowded ? "+" : "┏"
        let line = Line((rowInBlock == 0 ? corner : "┃") + (lines.dropFirst(rowInBlock).first ?? ""))
        return (style.isReversed ? line.fitted(to: width) : line.truncated(to: width)).restyled(as: style)
    }
}

extension Line {
    /// One lane across days of some `widths`. Each day, or each bar over several, comes after `separator`.
    static func lane(
        of bars: [WeekLanes.Bar], widths: [Int], before separator: Line, empty: (Int) -> Line = { _ in Line() },
        text: (WeekLanes.Bar, _ width: Int) -> Line
    ) -> Line {
        var line = Line()
        var column = 0
        while column < widths.count {
            let bar = bars.first { $0.columns.lowerBound == column }
            let columns = bar?.columns ?? column...column
            let width = widths[columns].reduce(0, +) + (columns.count - 1) * separator.columns
            line += separator + (bar.map { text($0, width) } ?? empty(column)).fitted(to: width)
            column += columns.count
        }
        return line
    }
}

extension Presentation {
    /// `←Book fair━━━━→`, with an arrow at each end that goes on in another row. A to-do has only its label.
    func bar(_ bar: WeekLanes.Bar, of entry: BrowserEntry, width: Int) -> Line {
        guard let occurrence = entry.occurrence else { return label(of: entry).truncated(to: width) }

        let continuesLeft = locale.isRightToLeft ? bar.continuesAfter : bar.continuesBefore
        let tip = (locale.isRightToLeft ? bar.continuesBefore : bar.continuesAfter) ? "→" : ""
        let room = max(0, width - tip.count)
        let title = Line((continuesLeft ? "←" : "") + occurrence.title).truncated(to: room)
        let line = title + .repeating("━", count: room - title.columns, .plain) + Line(tip)
        return line.restyled(as: style(ofCalendar: occurrence.calendar))
    }
}

extension BrowserEntry {
    /// A to-do takes the day that lists it.
    func span(_ presentation: Presentation) -> EventSpan {
        occurrence?.span ?? .days(days(presentation) ?? presentation.today...presentation.today)
    }
}
