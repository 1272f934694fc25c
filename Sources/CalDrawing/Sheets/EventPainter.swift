import CalDates
import CalEvents
import CalGrid
import Foundation

/// Draws an agenda's events into the frames of a month or a timeline.
struct EventPainter {
    /// An event, or the preview of a drag, in one of its frames.
    private struct Shape {
        let place: EventFrame
        let span: EventSpan
        let title: String
        let color: CalendarColor
        /// How much of the colour its background has.
        var strength = 0.26
        var outline: DrawingRole?

        var frame: CGRect { place.frame }
    }

    private static let textSize: CGFloat = 7.5

    let agenda: Agenda
    let calendars: [CalendarInfo]
    let locale: CalendarLocale
    let selected: Occurrence?
    let drag: EventDrag?

    /// What lies in lanes, and each "+N more".
    func drawBars(of layout: some EventLayout, on page: inout Page) {
        for shape in shapes(of: layout, on: page) where shape.place.lane != nil {
            drawBar(shape, on: &page)
        }
        for overflow in layout.overflows {
            let text = text(
                "+\(overflow.count) more", in: overflow.frame, x: 8 * page.textScale, on: page, isSoft: true)
            page.write(.overflow, text)
        }
    }

    func drawBlocks(of timeline: Timeline, on page: inout Page) {
        let hours = timeline.hoursFrame
        for shape in shapes(of: timeline, on: page) where shape.place.lane == nil && shape.frame.intersects(hours) {
            drawBlock(shape, below: hours.minY, on: &page)
        }
    }

    private func shapes(of layout: some EventLayout, on page: Page) -> [Shape] {
        let events = layout.eventFrames.filter { agenda.occurrences.indices.contains($0.index) }.map { place in
            let occurrence = agenda.occurrences[place.index]
            var shape = Shape(
                place: place, span: occurrence.span, title: occurrence.title,
                color: calendars.color(of: occurrence.calendar))
            if let selected, selected.id == occurrence.id {
                (shape.strength, shape.outline) = drag?.span == nil ? (0.4, .selection) : (0.08, nil)
            }
            return shape
        }
        guard let drag, let span = drag.span else { return events }

        let dragged = drag.index == nil ? nil : selected
        let color = dragged.map { calendars.color(of: $0.calendar) } ?? page.theme.accent
        let previews = drag.preview(on: layout).map { place in
            Shape(
                place: place, span: span, title: dragged?.title ?? "New event", color: color, strength: 0.4,
                outline: .dragPreview)
        }
        return events + previews
    }

    private func fill(_ path: DrawingPath, as role: DrawingRole, of shape: Shape, on page: inout Page) {
        page.fill(role, path, page.theme.wash(shape.color, strength: shape.strength))
        if let role = shape.outline {
            page.stroke(role, path, shape.color, width: 1.5)
        }
    }

    /// Text from `x` in the middle of `line`, cut so that it ends a point before that does.
    private func text(_ string: String, in line: CGRect, x: CGFloat, on page: Page, isSoft: Bool = false) -> DrawingText
    {
        let size = Self.textSize * page.textScale
        let position = page.point(in: line, x: x, y: line.height / 2 + size * 11 / 30)
        let color = isSoft ? page.theme.softInk : page.theme.ink
        let text = DrawingText(string, at: position, size: size, color: color, anchor: page.leading)
        return text.fitted(toWidth: line.width - x - 1)
    }

    // MARK: Bars

    /// A bar, or for an appointment a dot, and then the time and the title.
    private func drawBar(_ shape: Shape, on page: inout Page) {
        let (scale, place) = (page.textScale, shape.place)
        // A bar that goes on in another row ends in a point.
        let tips = (start: place.continuesBefore ? 4 * scale : 0, end: place.continuesAfter ? 4 * scale : 0)
        let isBar = shape.span.isAllDay || shape.span.days(in: agenda.zone).count > 1 || shape.outline != nil
        if isBar {
            fill(outline(of: shape.frame, tips: tips, on: page), as: .eventBar, of: shape, on: &page)
        } else {
            let center = page.point(in: shape.frame, x: 3.5 * scale, y: shape.frame.height / 2 + 0.05)
            page.fill(.eventDot, DrawingPath(circleAt: center, radius: 2.2 * scale), shape.color)
        }

        let line = shape.frame.divided(atDistance: tips.end, from: page.isRightToLeft ? .minXEdge : .maxXEdge).remainder
        var x = (isBar && !place.continuesBefore ? 4 : 8) * scale
        page.clip(to: shape.frame) { page in
            // In a narrow cell the time would leave no room for the title.
            if case .times(let times) = shape.span, !place.continuesBefore, line.width >= 78 * scale {
                let time = text(
                    locale.clockTime(agenda.zone.wallTime(at: times.start)), in: line, x: x, on: page, isSoft: true)
                page.write(.eventTime, time)
                x += time.estimatedWidth + 2.5 * scale
            }
            page.write(.eventTitle, text(shape.title, in: line, x: x, on: page))
        }
    }

    private func outline(of frame: CGRect, tips: (start: CGFloat, end: CGFloat), on page: Page) -> DrawingPath {
        guard tips != (0, 0) else { return DrawingPath(frame, cornerRadius: 2.5 * page.textScale) }

        let (end, middle) = (frame.width - tips.end, frame.height / 2)
        let corners = [
            (tips.start, 0), (end, 0), (frame.width, middle), (end, frame.height), (tips.start, frame.height),
            (0, middle),
        ]
        return DrawingPath(through: corners.map { page.point(in: frame, x: $0, y: $1) }, isClosed: true)
    }

    // MARK: Blocks

    /// The title stays in view when the top of the block is scrolled above `top`.
    private func drawBlock(_ shape: Shape, below top: CGFloat, on page: inout Page) {
        let scale = page.textScale
        fill(DrawingPath(shape.frame, cornerRadius: 2.5 * scale), as: .eventBlock, of: shape, on: &page)
        let edge = shape.frame.divided(atDistance: 2 * scale, from: page.isRightToLeft ? .maxXEdge : .minXEdge).slice
        page.fill(.eventBlock, DrawingPath(edge, cornerRadius: scale), shape.color)

        let room = shape.frame.divided(atDistance: max(0, top - shape.frame.minY), from: .minYEdge).remainder
        let (indent, leading) = (4.5 * scale, 9.5 * scale)
        let firstLine = room.divided(atDistance: leading + 2 * scale, from: .minYEdge).slice
        let lineCount = max(1, Int((room.height - scale) / leading))

        var title = text("", in: firstLine, x: indent, on: page)
        title.string = shape.title
        let lines = title.wrapped(toWidth: room.width - indent - 1, maxLines: lineCount, leading: leading)
        page.clip(to: shape.frame) { page in
            for line in lines {
                page.write(.eventTitle, line)
            }
            guard lines.count < lineCount else { return }

            let line = firstLine.offsetBy(dx: 0, dy: leading * CGFloat(lines.count))
            let times = locale.shortTitle(of: shape.span, in: agenda.zone)
            var text = text(times, in: line, x: indent, on: page, isSoft: true)
            if text.string != times, case .times(let times) = shape.span {
                text = self.text(
                    locale.clockTime(agenda.zone.wallTime(at: times.start)), in: line, x: indent, on: page, isSoft: true
                )
            }
            page.write(.eventTime, text)
        }
    }
}

extension [CalendarInfo] {
    func color(of name: String) -> CalendarColor {
        (first { $0.name == name } ?? CalendarInfo(name: name)).displayColor
    }
}

extension Page {
    /// The calendars that have occurrences, by name.
    mutating func writeLegend(of agenda: Agenda, calendars: [CalendarInfo]) {
        let maxLabels = 16
        let names = Set(agenda.occurrences.map(\.calendar)).sorted().prefix(maxLabels)
        writeLegend(names.map { LegendLabel(text: $0, color: calendars.color(of: $0)) })
    }
}
