import CalDates
import CalEvents
import CalGrid
import CalSupport
import Foundation

/// One day of a week: what has no time on top, and the rest as blocks, side by side where they overlap.
struct DayColumn {
    private struct Block {
        /// Among the day's entries.
        let index: Int
        let rows: Range<Int>
        let columns: Range<Int>
        /// Whether others beside it have found no room.
        let isCrowded: Bool
    }

    private static let narrowestBlock: Int = 3
    private static let narrowestBlockWithTime: Int = 16

    let day: Day
    /// The indices of the entries that stand on top.
    private(set) var untimed: [Int] = []
    /// For each of the others, its part of the day in seconds.
    private(set) var spans: [Range<Int>] = []

    private var timed: [Int] = []
    private var blocks: [Block] = []
    private let entries: [Entry]
    private let choice: Int?
    private let presentation: Presentation

    init(_ board: Board, day: Day) {
        self.day = day
        entries = board.entries(on: day)
        presentation = board.presentation
        if day == board.focus {
            choice = board.choice
        } else {
            choice = nil
        }

        for (index, entry) in entries.enumerated() {
            guard let occurrence = entry.occurrence, !occurrence.isAllDay, occurrence.instants.count < .day else {
                untimed.append(index)
                continue
            }

            let start = min(secondOfDay(at: occurrence.start), .day - 1)
            timed.append(index)
            spans.append(start..<max(start, secondOfDay(at: occurrence.end)))
        }
    }

    mutating func arrange(on scale: HourScale, width: Int) {
        let rows = spans.map(scale.rows(of:))
        let placements = TimeColumns.arrange(rows)
        let mostAbreast = max(1, width / Self.narrowestBlock)

        // Where there are too many, the columns shift until the chosen one is among them.
        let chosenColumn = timed.firstIndex { $0 == choice }.map { placements[$0].column } ?? 0
        let wantedShift = max(0, chosenColumn - mostAbreast + 1)

        blocks = timed.indices.compactMap { position in
            let placement = placements[position]
            let abreast = min(placement.columnCount, mostAbreast)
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
        guard index == choice else { return line }
        return (Line("›") + line).restyled { $0.isReversed = true }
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
        if width >= Self.narrowestBlockWithTime, occurrence.days.lowerBound == day {
            title = presentation.clockTime(at: occurrence.start) + " " + title
        }
        let titleLines = title.wrapped(toColumns: max(1, width - 1), mostLines: block.rows.count)

        var style = presentation.style(ofCalendar: occurrence.calendar)
        style.isReversed = block.index == choice
        return Line(edge(of: block, row: row) + (titleLines.dropFirst(row).first ?? ""), style).fitted(to: width, style)
    }

    private func edge(of block: Block, row: Int) -> String {
        guard row == 0 else { return "┃" }
        guard block.index != choice else { return "›" }
        guard !block.isCrowded else { return "+" }
        return "┏"
    }

    private func secondOfDay(at date: Date) -> Int {
        let sinceMidnight = presentation.zone.wallTime(at: date).seconds - WallTime(day).seconds
        return sinceMidnight.clamped(to: 0...Int.day)
    }
}

extension Line {
    /// Cut or filled to `width`, with the filling in a style too.
    fileprivate func fitted(to width: Int, _ style: Style) -> Line {
        fitted(to: width).restyled(as: style)
    }
}
