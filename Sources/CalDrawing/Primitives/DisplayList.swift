import CalEvents
import Foundation

/// A drawing as a value: what is drawn, in order, and what each part is for.
///
/// ```swift
/// let drawing = MonthSheet(grid, agenda: agenda).drawing()
/// drawing.items(withRole: .gridLine).count  // 14
/// try drawing.svg.write(to: url, atomically: true, encoding: .utf8)
/// ```
public struct DisplayList: Hashable, Sendable {
    /// What fills a path.
    public enum Paint: Hashable, Sendable {
        case color(CalendarColor)
        /// Fades from one colour at `start` to another at `end`.
        case gradient(from: CalendarColor, to: CalendarColor, start: CGPoint, end: CGPoint)
    }

    /// One thing that is drawn.
    public enum Content: Hashable, Sendable {
        case fill(DrawingPath, Paint)
        case stroke(DrawingPath, CalendarColor, width: CGFloat)
        case text(DrawingText)
        /// Items that show only inside the path.
        case clip(DrawingPath, [Item])
    }

    /// Something drawn, and what it is for.
    public struct Item: Hashable, Sendable {
        /// What it is for.
        public var role: DrawingRole
        /// What is drawn.
        public var content: Content
    }

    /// What the drawing shows, for someone who cannot see it.
    public var title: String
    /// The size in points.
    public var size: CGSize
    /// The items from back to front.
    public var items: [Item] = []

    /// The items with a role, in order, those inside clips too.
    public func items(withRole role: DrawingRole) -> [Item] {
        Self.flattened(items).filter { $0.role == role }
    }

    /// Draws everything with `renderer`.
    public func replay(into renderer: inout some DrawingRenderer) {
        Self.replay(items, into: &renderer)
    }

    private static func flattened(_ items: [Item]) -> [Item] {
        items.flatMap { item in
            if case .clip(_, let inner) = item.content { [item] + flattened(inner) } else { [item] }
        }
    }

    private static func replay(_ items: [Item], into renderer: inout some DrawingRenderer) {
        for item in items {
            switch item.content {
            case .fill(let path, let paint):
                renderer.fill(path, with: paint)
            case .stroke(let path, let color, let width):
                renderer.stroke(path, color: color, width: width)
            case .text(let text):
                renderer.draw(text)
            case .clip(let path, let inner):
                renderer.pushClip(path)
                replay(inner, into: &renderer)
                renderer.popClip()
            }
        }
    }
}

/// What a back end such as Core Graphics or Cairo has to do to show a ``DisplayList``.
public protocol DrawingRenderer {
    /// Fills a path.
    mutating func fill(_ path: DrawingPath, with paint: DisplayList.Paint)
    /// Strokes a path, with round joins and flat ends.
    mutating func stroke(_ path: DrawingPath, color: CalendarColor, width: CGFloat)
    /// Draws a line of text.
    mutating func draw(_ text: DrawingText)
    /// Confines what follows to a path, within any clip that is in force.
    mutating func pushClip(_ path: DrawingPath)
    /// Ends the latest clip.
    mutating func popClip()
}

/// What an item of a drawing is for.
public enum DrawingRole: String, Hashable, Codable, Sendable {
    /// The paper, and the shading of weekends.
    case background
    /// The band behind the title.
    case header
    /// The title of a sheet, or of a small month.
    case title
    /// The calendars' names and colours, or a chart's total.
    case legend
    /// The name above a column.
    case weekday
    /// The number beside a row.
    case weekNumber
    /// A line between cells, or across a chart.
    case gridLine
    /// The number of a day of the month.
    case dayNumber
    /// The grey number of a day of another month.
    case adjacentDayNumber
    /// A Gregorian date in a grid of another system.
    case gregorianDate
    /// The disc behind today's number.
    case today
    /// The outline of a selected day.
    case selection
    /// The bar of an event that is all-day or lasts several days.
    case eventBar
    /// The block of an event among a timeline's hours.
    case eventBlock
    /// Where a dragged event would go.
    case dragPreview
    /// The line across today's column.
    case now
    /// The shading of an hour that a day does not have.
    case gap
    /// A dot in a calendar's colour.
    case eventDot
    /// The time before a title.
    case eventTime
    /// The title of an event.
    case eventTitle
    /// "+N more".
    case overflow
    /// What keeps text in its place if the font is wider than was reckoned.
    case clip
    /// An axis of a chart.
    case axis
    /// A mark on a chart's horizontal axis.
    case tick
    /// A label on the axis of days.
    case dayLabel
    /// A label on the axis of hours.
    case hourLabel
    /// A number on a line chart's horizontal axis.
    case xLabel
    /// A number on a line chart's vertical axis.
    case yLabel
    /// The line through a chart's values.
    case chartLine
    /// The area under that line.
    case chartArea
    /// The dot on one value.
    case chartPoint
}
