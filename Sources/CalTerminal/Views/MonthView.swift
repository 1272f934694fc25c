import CalDates
import CalEvents
import CalGrid
import CalSupport

/// What is shown with month grids.
package struct MonthViewOptions: Sendable {
    package var showsAgenda: Bool
    package var showsWeekNumbers: Bool
    package var selected: Day?

    package init(showsAgenda: Bool = true, showsWeekNumbers: Bool = false, selected: Day? = nil) {
        self.showsAgenda = showsAgenda
        self.showsWeekNumbers = showsWeekNumbers
        self.selected = selected
    }
}

extension Presentation {
    /// An agenda beside the grid needs this much room to be worth reading.
    private static let narrowestAgenda: Int = 46
    private static let gap: Int = 3
    private static let mostGridsAbreast: Int = 4

    /// The grids side by side. One month has its agenda beside it if there is room; otherwise it stands below.
    package func months(_ grids: [MonthGrid], agenda: Agenda, options: MonthViewOptions) -> String {
        let marks = DayMarks(agenda, calendars: calendars)
        let views = grids.map { view(of: $0, marks: marks, options: options) }
        guard let first = views.first else { return "" }

        let pitch = first.width + Self.gap
        let sheet = tiled(views.map(\.lines), pitch: pitch)
        guard options.showsAgenda else { return screen.render(sheet) }

        let rows = agendaRows(of: grids.map(\.month), agenda: agenda)
        let roomBeside = screen.columns - pitch
        if grids.count == 1, roomBeside >= leastRoomForAgenda(of: first.grid.month) {
            return screen.render(sheet.beside(rows.truncated(to: roomBeside), width: pitch))
        }
        return screen.render(sheet + [Line()] + rows.truncated(to: screen.columns))
    }

    private func leastRoomForAgenda(of month: Month) -> Int {
        guard !month.system.hasGregorianMonths else { return Self.narrowestAgenda }
        return Self.narrowestAgenda + " (30 Sep)".count
    }

    private func view(of grid: MonthGrid, marks: DayMarks, options: MonthViewOptions) -> GridView {
        GridView(
            grid: grid,
            today: today,
            showsWeekNumbers: options.showsWeekNumbers,
            showsGregorianDates: true,
            isSelected: { day in day == options.selected },
            mark: { day in
                guard let color = marks[day].colors.first else { return nil }
                return Style(color: color)
            }
        )
    }

    private func agendaRows(of months: [Month], agenda: Agenda) -> [Line] {
        guard let first = months.first, let last = months.last else { return [] }

        let days = first.firstDay...last.lastDay
        let rows = agendaLines(agenda.occurrencesByDay(in: days), days: days, system: first.system)
        guard rows.isEmpty else { return rows }

        if months.count == 1 {
            return [Line("No events this month.", .dim)]
        }
        return [Line("No events in these months.", .dim)]
    }

    /// The blocks in bands as wide as the screen. `pitch` is from the left edge of one to that of the next.
    private func tiled(_ blocks: [[Line]], pitch: Int) -> [Line] {
        let blocksPerBand = ((screen.columns + Self.gap) / pitch).clamped(to: 1...Self.mostGridsAbreast)
        let bands = stride(from: 0, to: blocks.count, by: blocksPerBand).map { start in
            band(of: Array(blocks[start...].prefix(blocksPerBand)), pitch: pitch)
        }
        return Array(bands.joined(separator: [Line()]))
    }

    private func band(of blocks: [[Line]], pitch: Int) -> [Line] {
        var blocksFromLeft = blocks
        if locale.isRightToLeft {
            blocksFromLeft.reverse()
        }

        var band: [Line] = []
        for (index, block) in blocksFromLeft.enumerated() {
            band = band.beside(block, width: index * pitch)
        }
        return band
    }
}
