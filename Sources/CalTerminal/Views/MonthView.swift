import CalDates
import CalEvents
import CalGrid
import CalSupport

extension Presentation {
    /// An agenda beside the grid needs this much room to be worth reading.
    private static let narrowestAgenda: Int = 46

    /// The grid, with the month's agenda beside it if there is room and below it if not.
    package func month(_ grid: MonthGrid, agenda: Agenda, showsAgenda: Bool) -> String {
        let byDay = agenda.occurrencesByDay(in: grid.days)
        let sheet = GridView(grid: grid, today: today) { byDay[$0]?.first.map { style(ofCalendar: $0.calendar) } }
        guard showsAgenda else { return screen.render(sheet.lines) }
        var rows = agendaLines(byDay, days: grid.month.days, system: grid.month.system)
        if rows.isEmpty { rows = [Line("No events this month.", .dim)] }
        let left = sheet.width + 3
        guard screen.columns - left >= Self.narrowestAgenda else {
            return screen.render(sheet.lines + [Line()] + rows.map { $0.truncated(to: screen.columns) })
        }
        return screen.render(sheet.lines.beside(rows.map { $0.truncated(to: screen.columns - left) }, width: left))
    }
}
