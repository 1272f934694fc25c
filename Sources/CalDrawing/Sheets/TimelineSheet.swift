import CalDates
import CalEvents
import CalGrid
import CalSupport
import Foundation

/// A day, a week or any other days over their hours: as a page to print, or as a view on a screen.
public struct TimelineSheet: Hashable, Sendable {
    /// A page shows these even when they are empty.
    private static let officeHours = 8..<18

    /// The days and their occurrences.
    public var agenda: Agenda
    /// Gives the calendars their colours.
    public var calendars: [CalendarInfo]
    /// Gives the names, the clock and the direction.
    public var locale: CalendarLocale
    /// The system that numbers the days.
    public var system: CalendarSystem = .gregorian
    /// The present, to mark today and, on a screen, the time.
    public var now: Date?
    /// The zone of a page's second ruler.
    public var secondZone: Zone?

    /// A sheet of the agenda's days.
    public init(_ agenda: Agenda, calendars: [CalendarInfo] = [], locale: CalendarLocale = .posix, now: Date? = nil) {
        self.agenda = agenda
        self.calendars = calendars
        self.locale = locale
        self.now = now
    }

    private var title: String { locale.title(of: agenda.days) }

    /// A page with every event and the hours from 08:00 to 18:00.
    public func drawing(_ style: SheetStyle = SheetStyle()) -> DisplayList {
        var page = Page(title: title, style: style, isRightToLeft: locale.isRightToLeft)
        if locale.week(containing: agenda.days.lowerBound).contains(agenda.days.upperBound) {
            page.writeSubtitle("Week \(locale.weekNumber(of: agenda.days.lowerBound))", as: .weekNumber)
        }
        page.writeLegend(of: agenda, calendars: calendars)

        var metrics = Timeline.Metrics()
        (metrics.rulerWidth, metrics.headerHeight) = (42, 32)
        (metrics.laneHeight, metrics.maximumLanes, metrics.minEventHeight) = (11.5, 12, 11.5)
        var timeline = Timeline(
            agenda.spans, days: agenda.days, in: agenda.zone, frame: page.body, metrics: metrics,
            secondZone: secondZone, isRightToLeft: locale.isRightToLeft)
        timeline.fit(including: Self.officeHours)

        draw(timeline, selected: nil, drag: nil, on: &page)
        return page.list
    }

    /// A view on a screen, without a header.
    ///
    /// - Parameters:
    ///   - timeline: The timeline of the agenda's `spans`.
    ///   - style: The colours and the scale.
    ///   - selected: The event to mark.
    ///   - drag: A drag to show, of the selected event or of a new one.
    /// - Returns: A drawing in the timeline's coordinates.
    public func drawing(
        of timeline: Timeline, _ style: SheetStyle = SheetStyle(), selected: Occurrence? = nil, drag: EventDrag? = nil
    ) -> DisplayList {
        let size = CGSize(width: timeline.frame.maxX, height: timeline.frame.maxY)
        var page = Page(title: title, style: style, isRightToLeft: timeline.isRightToLeft, viewSize: size)
        draw(timeline, selected: selected, drag: drag, on: &page)

        if let line = now.flatMap(timeline.nowLine) {
            page.clip(to: timeline.hoursFrame.insetBy(dx: -4, dy: 0)) { page in
                page.fill(.now, DrawingPath(line.insetBy(dx: 0, dy: -0.75)), page.theme.now)
                page.fill(.now, DrawingPath(circleAt: page.point(in: line, x: 0, y: 0), radius: 4), page.theme.now)
            }
        }
        return page.list
    }

    private func draw(_ timeline: Timeline, selected: Occurrence?, drag: EventDrag?, on page: inout Page) {
        drawColumns(timeline, on: &page)
        drawNames(timeline, on: &page)
        drawRulers(timeline, on: &page)

        let painter = EventPainter(agenda: agenda, calendars: calendars, locale: locale, selected: selected, drag: drag)
        page.clip(to: timeline.hoursFrame) { painter.drawBlocks(of: timeline, on: &$0) }
        painter.drawBars(of: timeline, on: &page)
    }

    private func drawColumns(_ timeline: Timeline, on page: inout Page) {
        let hours = timeline.hoursFrame
        let body = hours.union(timeline.lanesFrame)
        let columns = timeline.days.map { timeline.frame(of: $0...$0, in: body) }
        for (day, column) in zip(timeline.days, columns) where locale.weekend.contains(day.weekday) {
            page.fill(.background, DrawingPath(column), page.theme.weekend)
        }
        for gap in timeline.gapFrames where gap.intersects(hours) {
            page.fill(.gap, DrawingPath(gap.intersection(hours)), page.theme.wash(page.theme.rule, strength: 0.55))
        }

        for y in [body.minY, hours.minY, hours.maxY] + timeline.hourLines.map(\.y) {
            page.stroke(
                .gridLine, page.pixels.horizontalHairline(y: y, from: body.minX, to: body.maxX), page.theme.rule)
        }
        for x in columns.map(\.minX) + [body.maxX] {
            page.stroke(.gridLine, page.pixels.verticalHairline(x: x, from: body.minY, to: body.maxY), page.theme.rule)
        }
    }

    private func drawNames(_ timeline: Timeline, on page: inout Page) {
        let today = now.map { Day($0, in: agenda.zone) }
        for day in timeline.days where timeline.headerFrame.height > 0 {
            let frame = timeline.frame(of: day...day, in: timeline.headerFrame)
            let length: CalendarLocale.NameLength = frame.width < 46 * page.textScale ? .short : .abbreviated
            let name = DrawingText(
                locale.name(of: day.weekday, length: length),
                centeredOn: page.point(in: frame, x: frame.width / 2 - 2, y: frame.height / 2),
                size: 8.5 * page.textScale, color: page.theme.softInk, anchor: page.trailing)
            page.write(.weekday, name.fitted(toWidth: frame.width / 2 - 2))

            let center = page.point(in: frame, x: frame.width / 2 + 9 * page.textScale, y: frame.height / 2)
            let number = Month(containing: day, in: system).number(of: day)
            page.writeNumber(number, at: center, size: 10.5 * page.textScale, isToday: day == today)
        }
    }

    private func drawRulers(_ timeline: Timeline, on page: inout Page) {
        let size = 7 * page.textScale
        let lines = timeline.hourLines
        let zones = [(timeline.zone, page.theme.softInk), (timeline.secondZone, page.theme.faintInk)]
        for (number, (ruler, (zone, color))) in zip(timeline.rulerFrames, zones).enumerated() {
            func write(_ string: String, y: CGFloat) {
                let center = page.point(in: ruler, x: ruler.width - size / 2, y: y - ruler.minY)
                let text = DrawingText(string, centeredOn: center, size: size, color: color, anchor: page.trailing)
                page.write(.hourLabel, text.fitted(toWidth: ruler.width - size / 2))
            }

            for line in lines where line.y < ruler.maxY - size / 2 {
                guard let time = number == 0 ? line.time : line.secondTime else { continue }
                write(locale.clockTime(time), y: max(line.y, ruler.minY + size / 2))
            }
            if timeline.secondZone != nil, let city = zone?.identifier.split(separator: "/").last {
                write(city.replacingOccurrences(of: "_", with: " "), y: ruler.minY - size)
            }
        }
    }
}
