import CalDates
import CalEvents
import CalSupport
import Foundation

/// A line chart of the busy hours of each day.
public struct BusyChart: Hashable, Sendable {
    /// The days, in order and without gaps.
    public var loads: [DayLoad]
    /// The heading.
    public var title: String
    /// Names the months, and gives the weekend and the direction.
    public var locale: CalendarLocale
    /// The system whose days and months label the axis.
    public var system: CalendarSystem

    /// A chart of `loads`, which an agenda gives.
    public init(_ loads: [DayLoad], title: String, locale: CalendarLocale = .posix, system: CalendarSystem = .gregorian)
    {
        self.loads = loads
        self.title = title
        self.locale = locale
        self.system = system
    }

    /// The chart as a drawing.
    public func drawing(_ style: SheetStyle = SheetStyle()) -> DisplayList {
        var page = Page(title: title, style: style, isRightToLeft: locale.isRightToLeft)
        page.writeLegend([Page.LegendLabel(text: loads.summary, color: nil)])

        let plot = BusyPlot(chart: self, plot: Plot(in: page.body))
        plot.draw(on: &page)
        return page.list
    }
}

/// The axes and the values of a ``BusyChart``.
private struct BusyPlot {
    let chart: BusyChart
    let plot: Plot

    func draw(on page: inout Page) {
        if showsSingleDays {
            drawDays(on: &page)
        } else {
            drawMonths(on: &page)
        }

        let hours = chart.loads.hourTicks.map { "\($0) h" }
        let levels = Plot.Levels(labels: hours, role: .hourLabel, base: 0)
        plot.draw([valuePoints(on: page)], over: levels, withDots: showsSingleDays, on: &page)
    }

    // MARK: Measures

    /// Days that each have a dot also have a number. A longer chart is labelled by months.
    private var showsSingleDays: Bool { chart.loads.count <= Plot.maxDots }
    private var frame: CGRect { plot.frame }

    /// Each day has an equal part of the width, and its value stands in the middle of that.
    private var partCount: CGFloat { CGFloat(max(1, chart.loads.count)) }
    private var dayWidth: CGFloat { frame.width / partCount }

    private func x(ofDay index: CGFloat) -> CGFloat {
        (index + 0.5) * frame.width / partCount
    }

    /// Where a day stands on the axis.
    private func foot(ofDay index: Int, on page: Page) -> CGPoint {
        page.point(in: frame, x: x(ofDay: CGFloat(index)), y: frame.height)
    }

    private func valuePoints(on page: Page) -> [CGPoint] {
        let minutesAtTop = (chart.loads.hourTicks.last ?? 1) * 60

        return chart.loads.enumerated().map { index, load in
            let share = CGFloat(load.busyMinutes.clamped(to: 0...minutesAtTop)) / CGFloat(minutesAtTop)
            return page.point(in: frame, x: x(ofDay: CGFloat(index)), y: frame.height * (1 - share))
        }
    }

    // MARK: The axis of days

    private func drawDays(on page: inout Page) {
        for (index, load) in chart.loads.enumerated() {
            if chart.locale.weekend.contains(load.day.weekday) {
                let left = foot(ofDay: index, on: page).x - dayWidth / 2
                let band = CGRect(x: left, y: frame.minY, width: dayWidth, height: frame.height)
                page.fill(.background, DrawingPath(band), page.theme.weekend)
            }

            let month = Month(containing: load.day, in: chart.system)
            let dayOfMonth = load.day - month.firstDay + 1
            drawTick(atDay: index, label: String(dayOfMonth), spanning: 1, on: &page)
        }
    }

    private func drawMonths(on page: inout Page) {
        for (index, load) in chart.loads.enumerated() {
            let month = Month(containing: load.day, in: chart.system)
            guard load.day == month.firstDay else { continue }

            let daysShown = min(month.dayCount, chart.loads.count - index)
            drawTick(atDay: index, label: chart.locale.name(of: month), spanning: daysShown, on: &page)
        }
    }

    /// A tick, and a label centred under the `dayCount` days that start there.
    private func drawTick(atDay index: Int, label: String, spanning dayCount: Int, on page: inout Page) {
        plot.drawTick(x: x(ofDay: CGFloat(index)), on: &page)

        let span = CGFloat(dayCount)
        let middleDay = CGFloat(index) + (span - 1) / 2
        plot.writeBelow(label, as: .dayLabel, x: x(ofDay: middleDay), width: span * dayWidth - 2, on: &page)
    }
}
