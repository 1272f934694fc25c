import CalDates
import CalEvents
import CalGrid
import CalSupport

/// What is shown with month grids.
package struct MonthViewOptions: Sendable {
    package var showsAgenda: Bool
    package var showsWeekNumbers: Bool
    package var selected: Day?
    /// The days that the agenda lists, if not those of the months.
    package var listedDays: ClosedRange<Day>?

    package init(showsAgenda: Bool = true, showsWeekNumbers: Bool = false, selected: Day? = nil) {
        self.showsAgenda = showsAgenda
        self.showsWeekNumbers = showsWeekNumbers
        self.selected = selected
    }
}

extension Presentation {
    /// An agenda beside the grid needs this much room to be worth reading.
    private static let minGregorianAgendaWidth = 46
    private static let gap = 3
    private static let maxGridsAbreast = 4

    /// The grids side by side. One month has its agenda beside it if there is room; otherwise it stands below.
    package func months(_ grids: [MonthGrid], agenda: Agenda, options: MonthViewOptions) -> String {
        let marks = DayMarks(agenda, calendars: calendars)
        let views = grids.map { view(of: $0, marks: marks, options: options) }
        guard let first = views.first else { return "" }

        let pitch = first.width + Self.gap
        let sheet = tiled(views.map(\.lines), pitch: pitch)
        guard options.showsAgenda else { return screen.render(sheet) }

        let months = grids.map(\.month)
        if months.count == 1, screen.columns - pitch >= minAgendaWidth(of: first.grid.month) {
            return text(of: agenda, in: months, on: options.listedDays, beside: sheet, indent: pitch)
        }
        return screen.render(sheet + [Line()])
            + text(of: agenda, in: months, on: options.listedDays, beside: [], indent: 0)
    }

    /// A month with its agenda, and then to-dos, cut to `rows`. The to-dos get a third of those if both are too long.
    package func fitted(month: String, toDos: String, toRows rows: Int) -> String {
        func cut(_ text: String, to count: Int, command: String) -> String {
            let lines = text.split(separator: "\n", omittingEmptySubsequences: false).dropLast()
            guard lines.count > count else { return text }
            let note = Line("… `cal-tool \(command)` shows more.", .dim).truncated(to: screen.columns)
            return lines.prefix(count - 1).map { $0 + "\n" }.joined() + screen.render([note])
        }

        // The grid is never cut, and the to-dos keep their heading and one row.
        let minRows = (month: 11, toDos: 4)
        let toDos = cut(toDos, to: max(minRows.toDos, rows / 3, rows - month.count { $0 == "\n" }), command: "todo")
        return cut(month, to: max(minRows.month, rows - toDos.count { $0 == "\n" }), command: "list") + toDos
    }

    private func minAgendaWidth(of month: Month) -> Int {
        month.system.hasGregorianMonths
            ? Self.minGregorianAgendaWidth : Self.minGregorianAgendaWidth + " (30 Sep)".count
    }

    private func view(of grid: MonthGrid, marks: DayMarks, options: MonthViewOptions) -> GridView {
        GridView(
            grid: grid,
            today: today,
            showsWeekNumbers: options.showsWeekNumbers,
            showsGregorianDates: true,
            isSelected: { day in day == options.selected },
            mark: { day in marks[day].colors.first.map { Style(color: $0) } }
        )
    }

    /// A row for each occurrence, with the day in front of its first, and `left` in the first `indent` columns.
    private func text(
        of agenda: Agenda, in months: [Month], on listedDays: ClosedRange<Day>?, beside left: [Line], indent: Int
    ) -> String {
        guard let first = months.first, let last = months.last else { return "" }

        let byDay = agenda.occurrencesByDay(in: listedDays ?? first.firstDay...last.lastDay)
        if byDay.isEmpty {
            let period =
                listedDays.map { "in the next \($0.count) days" }
                ?? (months.count == 1 ? "this month" : "in these months")
            let note = Line("No events \(period).", .dim).truncated(to: screen.columns - indent)
            return screen.render(left.beside([note], width: indent))
        }

        let days = byDay.keys.sorted()
        let labels = days.map { label(of: $0, in: first.system) }
        let labelWidth = (labels.map(\.columns).max() ?? 0) + 2

        // A day at a time, since the lines of a full month take much memory.
        var text = ""
        var left = left
        for (day, label) in zip(days, labels) {
            let rows = rows(byDay[day, default: []], on: day, showsIDs: false)
            let lines = [label].beside(rows, width: labelWidth).truncated(to: screen.columns - indent)
            text += screen.render(left.fitted(toRows: lines.count).beside(lines, width: indent))
            left = Array(left.dropFirst(lines.count))
        }
        return text + screen.render(left.beside([], width: indent))
    }

    private func label(of day: Day, in system: CalendarSystem) -> Line {
        let label = Line(locale.shortTitle(of: day, in: system), Style(isBold: true, isReversed: day == today))
        return system.hasGregorianMonths ? label : label + Line(" (\(locale.dayAndMonth(of: day)))", .dim)
    }

    /// The blocks in bands as wide as the screen. `pitch` is from the left edge of one to that of the next.
    private func tiled(_ blocks: [[Line]], pitch: Int) -> [Line] {
        let blocksPerBand = ((screen.columns + Self.gap) / pitch).clamped(to: 1...Self.maxGridsAbreast)
        let bands = stride(from: 0, to: blocks.count, by: blocksPerBand).map { start in
            band(of: Array(blocks[start...].prefix(blocksPerBand)), pitch: pitch)
        }
        return Array(bands.joined(separator: [Line()]))
    }

    private func band(of blocks: [[Line]], pitch: Int) -> [Line] {
        let blocksFromLeft = locale.isRightToLeft ? blocks.reversed() : blocks

        var band: [Line] = []
        for (index, block) in blocksFromLeft.enumerated() {
            band = band.beside(block, width: index * pitch)
        }
        return band
    }
}
