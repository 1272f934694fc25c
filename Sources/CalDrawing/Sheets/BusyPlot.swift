import CalDates
import CalEvents
import CalSupport
import Foundation

/// The axes and the values of a ``BusyChart``.
struct BusyPlot {
    /// Up to this many days each have a dot and a number. A longer chart is labelled by months.
    private static let mostSingleDays: Int = 45
    /// The room around the axes, for their labels.
    private static let labelRoom: CGSize = CGSize(width: 28, height: 22)
    private static let labelSize: CGFloat = 9
    private static let tickLength: CGFloat = 4
    private static let pointRadius: CGFloat = 2.8

    private let chart: BusyChart
    /// The area between the axes.
    private let frame: CGRect

    init(chart: BusyChart, in area: CGRect) {
        self.chart = chart
        frame = area.insetBy(dx: Self.labelRoom.width, dy: Self.labelRoom.height)
    }

    func draw(on page: inout Page) {
        let points = valuePoints(on: page)
        let hasLine = points.count > 1

        if showsSingleDays {
            drawDays(on: &page)
        } else {
            drawMonths(on: &page)
        }

        // The area lies below the lines of the hours, so that they can be followed across it.
        if hasLine {
            drawArea(under: points, on: &page)
        }
        drawHours(on: &page)
        if hasLine {
            page.stroke(.chartLine, DrawingPath(through: points), page.theme.accent, width: lineWidth)
        }

        guard showsSingleDays else { return }
        for point in points {
            page.fill(.chartPoint, DrawingPath(circleAt: point, radius: Self.pointRadius), page.theme.accent)
        }
    }

    // MARK: Measures

    private var showsSingleDays: Bool { chart.loads.count <= Self.mostSingleDays }

    private var lineWidth: CGFloat {
        guard showsSingleDays else { return 0.8 }
        return 1.8
    }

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
        let foot = foot(ofDay: index, on: page)
        let tick = page.pixels.verticalHairline(x: foot.x, from: foot.y, to: foot.y + Self.tickLength)
        page.stroke(.tick, tick, page.theme.softInk)

        let span = CGFloat(dayCount)
        let middleDay = CGFloat(index) + (span - 1) / 2
        let position = page.point(in: frame, x: x(ofDay: middleDay), y: frame.height + 16)
        let text = DrawingText(label, at: position, size: Self.labelSize, color: page.theme.softInk, anchor: .center)
        page.write(.dayLabel, text.fitted(toWidth: span * dayWidth - 2))
    }

    // MARK: The axis of hours, and the area

    private func drawHours(on page: inout Page) {
        let ticks = chart.loads.hourTicks
        for (index, hours) in ticks.enumerated() {
            let y = frame.height * (1 - CGFloat(index) / CGFloat(ticks.count - 1))
            let line = page.pixels.horizontalHairline(y: frame.minY + y, from: frame.minX, to: frame.maxX)
            if hours == 0 {
                page.stroke(.axis, line, page.theme.softInk)
            } else {
                page.stroke(.gridLine, line, page.theme.rule)
            }

            let position = page.point(in: frame, x: -6, y: y + 3)
            let label = DrawingText(
                "\(hours) h", at: position, size: Self.labelSize, color: page.theme.softInk, anchor: page.trailing)
            page.write(.hourLabel, label)
        }

        let leadingEdge = page.point(in: frame, x: 0, y: 0).x
        let axis = page.pixels.verticalHairline(x: leadingEdge, from: frame.minY, to: frame.maxY)
        page.stroke(.axis, axis, page.theme.softInk)
    }

    private func drawArea(under points: [CGPoint], on page: inout Page) {
        let lastFoot = CGPoint(x: points[points.count - 1].x, y: frame.maxY)
        let firstFoot = CGPoint(x: points[0].x, y: frame.maxY)
        let outline = DrawingPath(through: points + [lastFoot, firstFoot], isClosed: true)

        let theme = page.theme
        let fade = DisplayList.Paint.gradient(
            from: theme.wash(theme.accent, strength: 0.34),
            to: theme.wash(theme.accent, strength: 0.08),
            start: frame.origin,
            end: CGPoint(x: frame.minX, y: frame.maxY))
        page.add(.chartArea, .fill(outline, fade))
    }
}
