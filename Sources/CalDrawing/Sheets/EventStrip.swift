import CalDates
import CalEvents
import CalGrid
import Foundation

/// An occurrence in one lane of a large month: a bar or a dot, and then its time and title.
struct EventStrip {
    static let textSize: CGFloat = 7.5
    static let baseline: CGFloat = 8
    /// Where text begins after a dot or a pointed end.
    static let textIndent: CGFloat = 8
    private static let textIndentInBar: CGFloat = 4
    private static let gapAfterTime: CGFloat = 2.5
    /// How long the point is in which a bar ends if it goes on in another row.
    private static let tipLength: CGFloat = 4

    let occurrence: Occurrence
    let bar: WeekLanes.Bar
    let frame: CGRect
    let color: CalendarColor

    func draw(in zone: Zone, locale: CalendarLocale, on page: inout Page) {
        if occurrence.isBar {
            page.fill(.eventBar, outline(on: page), page.theme.wash(color))
        } else {
            let center = page.point(in: frame, x: 3.5, y: 5.3)
            page.fill(.eventDot, DrawingPath(circleAt: center, radius: 2.2), color)
        }

        var items: [DisplayList.Item] = []
        var x = textStart
        let showsTime = !occurrence.isAllDay && !bar.continuesBefore
        if showsTime {
            let clockTime = locale.clockTime(zone.wallTime(at: occurrence.start))
            let time = text(clockTime, x: x, color: page.theme.softInk, on: page)
            items.append(DisplayList.Item(.eventTime, .text(time)))
            x += time.estimatedWidth + Self.gapAfterTime
        }

        let title = text(occurrence.summary, x: x, color: page.theme.ink, on: page)
        items.append(DisplayList.Item(.eventTitle, .text(title)))
        page.add(.clip, .clip(DrawingPath(frame), items))
    }

    private var textStart: CGFloat {
        let hasRoundedStart = occurrence.isBar && !bar.continuesBefore
        guard hasRoundedStart else { return Self.textIndent }
        return Self.textIndentInBar
    }

    private var leadingTip: CGFloat {
        guard bar.continuesBefore else { return 0 }
        return Self.tipLength
    }

    private var trailingTip: CGFloat {
        guard bar.continuesAfter else { return 0 }
        return Self.tipLength
    }

    /// Text from `x`, cut so that it ends a point before the strip or its tip does.
    private func text(_ string: String, x: CGFloat, color: CalendarColor, on page: Page) -> DrawingText {
        let position = page.point(in: frame, x: x, y: Self.baseline)
        let text = DrawingText(string, at: position, size: Self.textSize, color: color, anchor: page.leading)
        let endMargin = trailingTip + 1
        return text.fitted(toWidth: frame.width - x - endMargin)
    }

    private func outline(on page: Page) -> DrawingPath {
        guard bar.continuesBefore || bar.continuesAfter else { return DrawingPath(frame, cornerRadius: 2.5) }

        let start = leadingTip
        let end = frame.width - trailingTip
        let middle = frame.height / 2
        let corners = [
            page.point(in: frame, x: start, y: 0),
            page.point(in: frame, x: end, y: 0),
            page.point(in: frame, x: frame.width, y: middle),
            page.point(in: frame, x: end, y: frame.height),
            page.point(in: frame, x: start, y: frame.height),
            page.point(in: frame, x: 0, y: middle),
        ]
        return DrawingPath(through: corners, isClosed: true)
    }
}

extension Occurrence {
    /// Whether it is drawn as a bar, rather than after a dot.
    var isBar: Bool { isAllDay || days.count > 1 }
}
