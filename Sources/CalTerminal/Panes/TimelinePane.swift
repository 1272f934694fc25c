import CalDates
import CalEvents
import CalGrid
import CalSupport

/// The chosen day or its week over the hours, scaled so that all of it fits the screen.
struct TimelinePane {
    /// The title and the days' names above, and the chosen entry in full below.
    private static let headingRows = 2
    private static let footRows = 1
    private static let minutesPerRow = [10, 15, 20, 30, 60, 120, 240, 480, 1440, 2880]
    private static let officeHours = 9..<17
    private static let minBlockWidth = 3
    /// A day that has entries is at least this wide, or else it is folded.
    private static let minOpenWidth = 12

    private let model: BrowserModel
    private let week: WeekGrid
    private var table: TimelineTable
    /// The lanes that show. If they do not all fit, they scroll to the chosen entry.
    private let lanes: Range<Int>
    private let laneRows: Int
    /// Counted from midnight.
    private let rows: Range<Int>

    init(_ model: BrowserModel, size: TerminalSize) {
        let presentation = model.presentation
        self.model = model
        week = WeekGrid(
            containing: model.focus, in: model.pane.navigator.grid.month.system, locale: presentation.locale)

        let axis = TimeAxis(days: model.view == .day ? model.focus...model.focus : week.days, in: presentation.zone)
        let entries = model.pane.entries(on: axis.days)
        let exact = TimelineTable(entries, on: axis, secondsPerRow: 1, presentation)
        let choice = model.chosen.flatMap(entries.firstIndex)

        let room = max(1, size.rows - Self.headingRows - Self.footRows)
        laneRows = min(exact.laneCount, (room / 5).clamped(to: 2...6))
        let laneCount = laneRows < exact.laneCount ? laneRows - 1 : laneRows
        let firstLane = max(0, (exact.layout.lanes.bars.first { $0.index == choice }?.lane ?? 0) - laneCount + 1)
        lanes = laneCount == 0 ? 0..<0 : firstLane..<firstLane + laneCount

        // As finely as lets office hours and every event fit. Rows to spare go before and after, in whole hours.
        let rowCount = max(1, room - laneRows)
        let needed = exact.rows(including: Self.officeHours)
        let steps = Self.minutesPerRow.map { $0 * .minute }
        let step =
            steps.first { needed.upperBound.ceilDivided(by: $0) - needed.lowerBound / $0 <= rowCount } ?? axis.length
        let spare = (rowCount - needed.upperBound.ceilDivided(by: step) + needed.lowerBound / step) * step
        let unit = max(step, .hour)
        let latestStart = max(0, axis.length - rowCount * step).ceilDivided(by: unit)
        let firstRow = (needed.lowerBound / unit - spare / 2 / unit).clamped(to: 0...latestStart) * unit / step
        rows = firstRow..<firstRow + rowCount

        table = TimelineTable(entries, on: axis, secondsPerRow: step, presentation)
        table.choice = choice
        table.rulerDay = model.focus
        table.showsTimes = true
        table.minBlockWidths = table.days.map { _ in Self.minBlockWidth }
        table.widths = widths(sharing: size.columns - table.gutter - table.days.count)
    }

    var lines: [Line] {
        let presentation = model.presentation
        var lines = [model.view == .day ? presentation.heading(for: model.focus) : presentation.title(of: week)]
        if model.view == .day {
            // The week stays in sight, to move in.
            lines.append(
                table.line(of: [], label: table.rulerNames)
                    + week.cellsFromLeft.map { name(of: $0, width: 10) }.concatenated())
        } else {
            lines.append(table.line(of: zip(week.cellsFromLeft, table.widths).map(name), label: table.rulerNames))
        }

        let hidden = table.layout.lanes.bars.filter { !lanes.contains($0.lane) }
        lines +=
            lanes.map(table.line(ofLane:))
            + table.overflow(table.days.map { day in hidden.count { $0.days.contains(day) } })
        lines += rows.map(table.line(ofRow:))

        guard let chosen = model.chosen else { return lines + [presentation.heading(for: model.focus)] }
        return lines + [presentation.row(chosen, on: model.focus).pointedAt(true)]
    }

    func path(column: Int, row: Int) -> EntryPath? {
        let offset = row - Self.headingRows
        if model.view == .day, offset == -1 {
            let index = (column - table.gutter).floorDivided(by: 10)
            return week.cells.indices.contains(index) ? EntryPath(day: week.cellsFromLeft[index].day) : nil
        }
        guard let place = table.place(atColumn: column) else { return nil }

        var index: Int?
        if (0..<lanes.count).contains(offset) {
            index =
                table.layout.lanes.bars.first {
                    $0.lane == lanes.lowerBound + offset && $0.columns.contains(place.column)
                }?.index
        } else if (0..<rows.count).contains(offset - laneRows) {
            index = table.index(at: place, row: rows.lowerBound + offset - laneRows)
        }
        let day = table.days[place.column]
        return EntryPath(day: day, index: index.flatMap { model.entries(on: day).firstIndex(of: table.entries[$0]) })
    }

    /// Equal widths if titles can be read in those. Otherwise days are folded to their numbers: first those that have
    /// nothing of their own, and then those furthest from the chosen one.
    private func widths(sharing room: Int) -> [Int] {
        let days = table.days
        guard room < days.count * Self.minOpenWidth else { return days.map { _ in room / days.count } }

        func foldedWidth(of day: Day) -> Int { day == model.presentation.today || model.isSelected(day) ? 4 : 3 }
        let busyDays = Set(
            table.layout.blocks.map(\.day) + table.layout.lanes.bars.map(\.days.lowerBound) + [model.focus])
        var open = busyDays.sorted { (abs($0 - model.focus), $1) < (abs($1 - model.focus), $0) }
        var openRoom: Int { room - days.filter { !open.contains($0) }.map(foldedWidth).reduce(0, +) }
        while open.count > 1, openRoom < open.count * Self.minOpenWidth {
            open.removeLast()
        }

        // With few days open, the others need not be as narrow as they can.
        let spare = max(0, openRoom - open.count * 20) / days.count
        let openWidth = (openRoom - spare * (days.count - open.count)) / open.count
        return days.map { max(1, open.contains($0) ? openWidth : foldedWidth(of: $0) + spare) }
    }

    /// As in the month, today is `[Tue 2]` and a chosen day `(Tue 2)`.
    private func name(of cell: DayCell, width: Int) -> Line {
        let fullName = model.presentation.name(of: cell)
        let name = fullName.columns + 2 > width ? String(cell.number) : fullName
        let isToday = cell.day == model.presentation.today
        let line =
            model.isSelected(cell.day)
            ? Line("(\(name))", .selected(isToday: isToday)) : Line(isToday ? "[\(name)]" : name, .bold)
        return line.centered(in: width).fitted(to: width)
    }
}
