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

    /// What the drawing shows, for someone who cannot see it.
    public var title: String
    /// The size in points.
    public var size: CGSize
    /// The items from back to front.
    public var items: [Item]

    /// A drawing.
    public init(title: String, size: CGSize, items: [Item] = []) {
        self.title = title
        self.size = size
        self.items = items
    }

    /// The items with a role, in order, those inside clips too.
    public func items(withRole role: DrawingRole) -> [Item] {
        Self.flattened(items).filter { $0.role == role }
    }

    /// Draws everything with `renderer`.
    public func replay(into renderer: inout some DrawingRenderer) {
        Self.replay(items, into: &renderer)
    }

    private static func flattened(_ items: [Item]) -> [Item] {
        var all: [Item] = []
        for item in items {
            all.append(item)
            if case .clip(_, let inner) = item.content {
                all += flattened(inner)
            }
        }
        return all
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
