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
        (self.showsAgenda, self.showsWeekNumbers, self.selected) = (showsAgenda, showsWeekNumbers, selected)
    }
}

extension Presentation {
    /// An agenda beside the grid needs this much room to be worth reading.
    private static let narrowestAgenda: Int = 46
    private static let gap: Int = 3

    /// The grids side by side. One month has its agenda beside it if there is room; otherwise it stands below.
    package func months(_ grids: [MonthGrid], agenda: Agenda, options: MonthViewOptions) -> String {
        let marks = DayMarks(agenda, calendars: calendars)
        let views = grids.map { grid in
            GridView(
                grid: grid, today: today, showsWeekNumbers: options.showsWeekNumbers,
                isSelected: { $0 == options.selected },
                mark: { marks[$0].colors.first.map { Style(color: $0) } })
        }
        guard let first = views.first, let last = views.last else { return "" }
        let pitch = first.width + Self.gap
        let sheet = tiled(views.map(\.lines), pitch: pitch)
        guard options.showsAgenda else { return screen.render(sheet) }

        let days = first.grid.month.firstDay...last.grid.month.lastDay
        var rows = agendaLines(agenda.occurrencesByDay(in: days), days: days, system: first.grid.month.system)
        if rows.isEmpty {
            rows = [Line(grids.count == 1 ? "No events this month." : "No events in these months.", .dim)]
        }
        guard grids.count == 1, screen.columns - pitch >= Self.narrowestAgenda else {
            return screen.render(sheet + [Line()] + rows.map { $0.truncated(to: screen.columns) })
        }
        return screen.render(sheet.beside(rows.map { $0.truncated(to: screen.columns - pitch) }, width: pitch))
    }

    private func tiled(_ blocks: [[Line]], pitch: Int) -> [Line] {
        let perRow = ((screen.columns + Self.gap) / pitch).clamped(to: 1...4)
        let bands = stride(from: 0, to: blocks.count, by: perRow).map { start in
            let band = Array(blocks[start...].prefix(perRow))
            return (locale.isRightToLeft ? band.reversed() : band).enumerated()
                .reduce([Line]()) { $0.beside($1.element, width: $1.offset * pitch) }
        }
        return Array(bands.joined(separator: [Line()]))
    }
}
