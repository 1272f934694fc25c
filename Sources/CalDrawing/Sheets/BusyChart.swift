import CalDates
import CalEvents
import CalSupport
import Foundation

/// A line chart of the busy hours of each day.
public struct BusyChart: Hashable, Sendable {
    /// Up to this many days each have a dot and a number. A longer chart is labelled by months.
    private static let mostSingleDays: Int = 45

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
        (self.loads, self.title, self.locale, self.system) = (loads, title, locale, system)
    }

    /// The chart as a drawing.
    public func drawing(_ style: SheetStyle = SheetStyle()) -> DisplayList {
        var page = Page(title: title, style: style, isRightToLeft: locale.isRightToLeft)
        page.writeLegend([(loads.summary, nil)])
        let plot = page.body.insetBy(dx: 28, dy: 22)
        drawDays(in: plot, on: &page)
        drawHours(in: plot, on: &page)
        drawValues(in: plot, on: &page)
        return page.list
    }

    private var showsSingleDays: Bool { loads.count <= Self.mostSingleDays }

    /// Each day has an equal part of the width, and its value stands in the middle of that.
    private func x(ofDay index: CGFloat, in plot: CGRect) -> CGFloat {
        (index + 0.5) * plot.width / CGFloat(max(1, loads.count))
    }

    private func drawHours(in plot: CGRect, on page: inout Page) {
        let ticks = loads.hourTicks
        for (index, hours) in ticks.enumerated() {
            let y = plot.height * (1 - CGFloat(index) / CGFloat(ticks.count - 1))
            let line = page.pixels.horizontalHairline(y: plot.minY + y, from: plot.minX, to: plot.maxX)
            page.stroke(hours == 0 ? .axis : .gridLine, line, hours == 0 ? page.theme.softInk : page.theme.rule)
            page.write(
                .hourLabel,
                DrawingText(
                    "\(hours) h", at: page.point(in: plot, x: -6, y: y + 3), size: 9, color: page.theme.softInk,
                    anchor: page.trailing))
        }
        page.stroke(
            .axis, page.pixels.verticalHairline(x: page.point(in: plot, x: 0, y: 0).x, from: plot.minY, to: plot.maxY),
            page.theme.softInk)
    }

    private func drawDays(in plot: CGRect, on page: inout Page) {
        let dayWidth = plot.width / CGFloat(max(1, loads.count))
        for (index, load) in loads.enumerated() {
            let month = Month(containing: load.day, in: system)
            guard showsSingleDays || load.day == month.firstDay else { continue }
            let foot = page.point(in: plot, x: x(ofDay: CGFloat(index), in: plot), y: plot.height)
            if showsSingleDays, locale.weekend.contains(load.day.weekday) {
                page.fill(
                    .background,
                    DrawingPath(CGRect(x: foot.x - dayWidth / 2, y: plot.minY, width: dayWidth, height: plot.height)),
                    page.theme.weekend)
            }
            page.stroke(
                .tick, page.pixels.verticalHairline(x: foot.x, from: foot.y, to: foot.y + 4), page.theme.softInk)
            let length = CGFloat(showsSingleDays ? 1 : min(month.dayCount, loads.count - index))
            let position = page.point(
                in: plot, x: x(ofDay: CGFloat(index) + (length - 1) / 2, in: plot), y: plot.height + 16)
            let label = showsSingleDays ? String(load.day - month.firstDay + 1) : locale.name(of: month)
            page.write(
                .dayLabel,
                DrawingText(label, at: position, size: 9, color: page.theme.softInk, anchor: .center).fitted(
                    toWidth: length * dayWidth - 2))
        }
    }

    private func drawValues(in plot: CGRect, on page: inout Page) {
        let (theme, top) = (page.theme, (loads.hourTicks.last ?? 1) * 60)
        let points = loads.enumerated().map { index, load in
            let share = CGFloat(load.busyMinutes.clamped(to: 0...top)) / CGFloat(top)
            return page.point(in: plot, x: x(ofDay: CGFloat(index), in: plot), y: plot.height * (1 - share))
        }
        if points.count > 1 {
            let feet = [points[points.count - 1], points[0]].map { CGPoint(x: $0.x, y: plot.maxY) }
            let fade = DisplayList.Paint.gradient(
                from: theme.wash(theme.accent, strength: 0.34), to: theme.wash(theme.accent, strength: 0.08),
                start: plot.origin,
                end: CGPoint(x: plot.minX, y: plot.maxY))
            // Below the lines of the hours, so that they can be followed across it.
            let firstLine = page.list.items.firstIndex { $0.role == .axis } ?? page.list.items.count
            page.list.items.insert(
                .init(.chartArea, .fill(DrawingPath(through: points + feet, isClosed: true), fade)), at: firstLine)
            page.stroke(.chartLine, DrawingPath(through: points), theme.accent, width: showsSingleDays ? 1.8 : 0.8)
        }
        for point in points where showsSingleDays {
            page.fill(.chartPoint, DrawingPath(circleAt: point, radius: 2.8), theme.accent)
        }
    }
}
