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

        /// An item.
        public init(_ role: DrawingRole, _ content: Content) {
            (self.role, self.content) = (role, content)
        }

        /// The path that is filled, stroked or clipped to.
        public var path: DrawingPath? {
            switch content {
            case .fill(let path, _), .stroke(let path, _, _), .clip(let path, _): path
            case .text: nil
            }
        }

        /// The text, if the item is one.
        public var text: DrawingText? {
            if case .text(let text) = content { text } else { nil }
        }
    }

    /// What the drawing shows, for someone who cannot see it.
    public var title: String
    /// The size in points.
    public var size: CGSize
    /// The items from back to front.
    public var items: [Item]

    /// A drawing.
    public init(title: String, size: CGSize, items: [Item] = []) {
        (self.title, self.size, self.items) = (title, size, items)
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
        items.flatMap { if case .clip(_, let inner) = $0.content { [$0] + flattened(inner) } else { [$0] } }
    }

    private static func replay(_ items: [Item], into renderer: inout some DrawingRenderer) {
        for item in items {
            switch item.content {
            case .fill(let path, let paint): renderer.fill(path, with: paint)
            case .stroke(let path, let color, let width): renderer.stroke(path, color: color, width: width)
            case .text(let text): renderer.draw(text)
            case .clip(let path, let inner):
                renderer.pushClip(path)
                replay(inner, into: &renderer)
                renderer.popClip()
            }
        }
    }
}
