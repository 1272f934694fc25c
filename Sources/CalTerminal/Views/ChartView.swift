import CalDates
import CalEvents
import CalSupport

extension Presentation {
    /// Busy hours as columns. Where the screen has no column for each day, one stands for the busiest of several.
    package func chart(_ loads: [DayLoad], title: String, system: CalendarSystem) -> String {
        let chart = ChartView(loads: loads, system: system, presentation: self)
        return screen.render([Line(title, .bold), Line()] + chart.lines)
    }
}

private struct ChartView {
    /// The room for the hours and the axis to the left of the bars.
    private static let gutter = 6
    private static let rightMargin = 2
    private static let maxColumnWidth = 3
    /// A longer chart is labelled with months.
    private static let maxDaysNumbered = 45
    private static let eighthsPerRow = 8
    /// By how many eighths they fill.
    private static let blocks = Array(" ▁▂▃▄▅▆▇█")

    private let loads: [DayLoad]
    private let system: CalendarSystem
    private let locale: CalendarLocale
    private let daysPerColumn: Int
    private let columns: [ArraySlice<DayLoad>]
    private let columnWidth: Int
    private let hourTicks: [Int]

    init(loads: [DayLoad], system: CalendarSystem, presentation: Presentation) {
        self.loads = loads
        self.system = system
        locale = presentation.locale
        hourTicks = loads.hourTicks

        let room = presentation.screen.columns - Self.gutter - Self.rightMargin
        let daysPerColumn = max(1, loads.count.ceilDivided(by: room))
        self.daysPerColumn = daysPerColumn
        columns = stride(from: 0, to: loads.count, by: daysPerColumn).map { loads[$0...].prefix(daysPerColumn) }
        columnWidth = (room / max(1, columns.count)).clamped(to: 1...Self.maxColumnWidth)
    }

    var lines: [Line] {
        var lines = bars
        lines += [axis, dayLabels, Line(), Line(loads.summary + ".")]
        if daysPerColumn > 1 {
            lines.append(Line("Each column is the busiest of \(daysPerColumn) days.", .dim))
        }
        return lines
    }

    /// Many ticks stand closer together, to keep the chart low.
    private var rowsPerTick: Int { hourTicks.count > 4 ? 2 : 3 }

    /// The rows above the axis. They count from 1 at the bottom.
    private var bars: [Line] {
        let rowCount = (hourTicks.count - 1) * rowsPerTick
        let minutesAtTop = (hourTicks.last ?? 1) * 60
        let heightsInEighths = columns.map { days in
            let minutes = days.map(\.busyMinutes).max() ?? 0
            return (minutes * rowCount * Self.eighthsPerRow).ceilDivided(by: minutesAtTop)
        }

        let style = Style(color: CalendarInfo(name: CalendarInfo.defaultName).displayColor)
        return (1...rowCount).reversed().map { row in
            hourLabel(at: row).rightAligned(in: Self.gutter) + Line(slice(of: heightsInEighths, at: row), style)
        }
    }

    /// The part of every bar that lies in one row.
    private func slice(of heightsInEighths: [Int], at row: Int) -> String {
        let gapWidth = min(1, columnWidth - 1)
        let eighthsBelow = (row - 1) * Self.eighthsPerRow

        let pieces = heightsInEighths.map { height in
            let filled = (height - eighthsBelow).clamped(to: 0...Self.eighthsPerRow)
            return String(repeating: Self.blocks[filled], count: columnWidth - gapWidth)
        }
        return pieces.joined(separator: String(repeating: " ", count: gapWidth))
    }

    private func hourLabel(at row: Int) -> Line {
        row.isMultiple(of: rowsPerTick) ? Line("\(hourTicks[row / rowsPerTick])h ┤", .dim) : Line("│", .dim)
    }

    private var axis: Line {
        let origin = Line("0h └", .dim).rightAligned(in: Self.gutter)
        return origin + .rule(width: columns.count * columnWidth)
    }

    private var dayLabels: Line {
        var line = Line()
        for (index, days) in columns.enumerated() {
            let left = index * columnWidth
            let isCovered = line.columns > left
            guard !isCovered, let label = days.compactMap({ label(for: $0.day) }).first else { continue }

            line = line.fitted(to: left) + Line(label + " ", .dim)
        }
        return line.indented(by: Self.gutter)
    }

    /// A long chart names each month at its start. A short one numbers the first day and every fifth.
    private func label(for day: Day) -> String? {
        let month = Month(containing: day, in: system)
        let number = day - month.firstDay + 1

        if loads.count > Self.maxDaysNumbered {
            return number == 1 ? String(locale.name(of: month).prefix(3)) : nil
        }

        return number == 1 || number.isMultiple(of: 5) ? String(number) : nil
    }
}
