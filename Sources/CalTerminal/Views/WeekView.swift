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

    /// The day's name, and then the Gregorian date if the week counts its days otherwise.
    fileprivate func headings(of cell: DayCell, in week: WeekGrid) -> [Line] {
        let name = Line(cell.day == today ? "[\(name(of: cell))]" : name(of: cell), .bold)
        let isGregorian = week.cells.allSatisfy { $0.number == $0.day.components.day }
        return isGregorian ? [name] : [name, Line(locale.dayAndMonth(of: cell.day), .dim)]
    }
}

private struct WeekView {
    /// These are shown even when they are empty.
    private static let officeHours = 8..<18
    /// A longer word may be cut.
    private static let maxUncutWordWidth = 8
    /// A block has room for this much, however short its words are.
    private static let minLineWidth = 4
    /// A day asks for room for no more blocks abreast than this.
    private static let maxBlocksPlanned = 3
    private static let maxLanes = 6

    private let week: WeekGrid
    private var table: TimelineTable

    /// `nil` if the screen is too narrow.
    init?(week: WeekGrid, agenda: Agenda, presentation: Presentation) {
        self.week = week
        table = TimelineTable(
            agenda.occurrences.map(BrowserEntry.event), on: TimeAxis(days: week.days, in: agenda.zone),
            secondsPerRow: 30 * .minute, maximumLanes: Self.maxLanes, presentation)

        /// The room for a block's edge and its short words.
        func minWidth(of block: TimelineLayout.Block) -> Int {
            let title = String(agenda.occurrences[block.index].title.prefix(80))
            return 1 + title.maxWordWidth.clamped(to: Self.minLineWidth...Self.maxUncutWordWidth)
        }

        var needs: [Int] = []
        for cell in week.cellsFromLeft {
            let blocks = table.blocks(on: cell.day)
            let blockWidth = blocks.filter { $0.placement.columnCount > 1 }.map(minWidth).max() ?? 1
            let abreast = min(blocks.map(\.placement.columnCount).max() ?? 0, Self.maxBlocksPlanned)
            let headings = presentation.headings(of: cell, in: week).map(\.columns)
            table.minBlockWidths.append(blockWidth)
            needs.append((headings + blocks.map(minWidth)).reduce(abreast * blockWidth, max))
        }

        let room = presentation.screen.columns - table.gutter - 7 * Line.divider.columns
        guard room >= 7 * Self.maxUncutWordWidth, needs.reduce(0, +) <= room else { return nil }

        // Equal widths as far as the needs allow.
        let level = (0...room / 7).last { level in needs.reduce(0) { $0 + max($1, level) } <= room } ?? 0
        table.widths = needs.map { max($0, level) }
    }

    var lines: [Line] {
        var lines = table.presentation.fittedTitle(of: week) + [Line()] + headings + [rule]
        let bars =
            (0..<table.laneCount).map(table.line(ofLane:))
            + table.overflow(table.days.map(table.layout.lanes.hiddenCount))
        if !bars.isEmpty {
            lines += bars + [rule]
        }

        let hiddenCounts = table.days.enumerated().map { column, day in
            table.blocks(on: day).count { $0.placement.column >= table.maxBlocksAbreast(inColumn: column) }
        }
        return lines + table.rows(including: Self.officeHours).map(table.line(ofRow:)) + table.overflow(hiddenCounts)
    }

    private var headings: [Line] {
        let byDay = week.cellsFromLeft.map { table.presentation.headings(of: $0, in: week) }
        return byDay[0].indices.map { row in
            table.line(
                of: zip(byDay, table.widths).map { headings, width in headings[row].centered(in: width) },
                label: row == 0 ? table.rulerNames : Line())
        }
    }

    private var rule: Line {
        let underDays = table.widths.map { "┼" + String(repeating: "─", count: $0) }
        return Line(String(repeating: "─", count: table.gutter) + underDays.joined(), .dim)
    }
}
