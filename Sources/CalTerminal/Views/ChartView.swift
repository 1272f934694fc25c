import CalDates
import CalEvents
import CalSupport

extension Presentation {
    /// Busy hours as columns. Where the screen has no column for each day, one stands for the busiest of several.
    package func chart(_ loads: [DayLoad], title: String, system: CalendarSystem) -> String {
        let (gutter, eighths) = (6, Array(" ▁▂▃▄▅▆▇█"))
        let room = screen.columns - gutter - 2
        let daysPerColumn = max(1, loads.count.ceilDivided(by: room))
        let columns = stride(from: 0, to: loads.count, by: daysPerColumn).map { loads[$0...].prefix(daysPerColumn) }
        let width = (room / max(1, columns.count)).clamped(to: 1...3)
        let ticks = loads.hourTicks
        let rowsPerTick = ticks.count > 4 ? 2 : 3
        let (rowCount, top) = ((ticks.count - 1) * rowsPerTick, (ticks.last ?? 1) * 60)
        let heights = columns.map { (($0.map(\.busyMinutes).max() ?? 0) * rowCount * 8).ceilDivided(by: top) }

        let rows = (1...rowCount).reversed().map { row in
            let bars = heights.map {
                String(repeating: eighths[($0 - (row - 1) * 8).clamped(to: 0...8)], count: max(1, width - 1))
            }
            let label = row % rowsPerTick == 0 ? "\(ticks[row / rowsPerTick])h ┤" : "│"
            return Line(label, .dim).rightAligned(in: gutter)
                + Line(
                    bars.joined(separator: width > 1 ? " " : ""),
                    Style(color: CalendarInfo(name: CalendarInfo.defaultName).displayColor))
        }
        var labels = Line()
        for (index, days) in columns.enumerated() where labels.columns <= index * width {
            guard
                let label = days.lazy.compactMap({ axisLabel($0.day, system: system, namesMonths: loads.count > 45) })
                    .first
            else { continue }
            labels = labels.fitted(to: index * width) + Line(label + " ", .dim)
        }
        let axis =
            Line("0h └", .dim).rightAligned(in: gutter)
            + Line(String(repeating: "─", count: columns.count * width), .dim)
        let note = daysPerColumn > 1 ? [Line("Each column is the busiest of \(daysPerColumn) days.", .dim)] : []
        return screen.render(
            [Line(title, .bold), Line()] + rows + [axis, .blank(gutter) + labels, Line(), Line(loads.summary + ".")]
                + note)
    }

    private func axisLabel(_ day: Day, system: CalendarSystem, namesMonths: Bool) -> String? {
        let month = Month(containing: day, in: system)
        let number = day - month.firstDay + 1
        if namesMonths { return number == 1 ? String(locale.name(of: month).prefix(3)) : nil }
        return number == 1 || number % 5 == 0 ? String(number) : nil
    }
}
