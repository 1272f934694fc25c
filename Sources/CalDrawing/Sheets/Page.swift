import CalEvents
import Foundation

/// A sheet while it is being drawn: paper, a header, and room below it.
struct Page {
    private static let margin: CGFloat = 28
    private static let headerHeight: CGFloat = 46

    let theme: SheetStyle.Theme
    let pixels: PixelGrid
    let isRightToLeft: Bool
    var list: DisplayList
    private let header: CGRect
    private var titleWidth: CGFloat = 0

    init(title: String, style: SheetStyle, isRightToLeft: Bool) {
        (theme, pixels, self.isRightToLeft) = (style.theme, PixelGrid(scale: style.scale), isRightToLeft)
        list = DisplayList(title: title, size: style.paper.size)
        header = CGRect(
            x: Self.margin, y: Self.margin, width: list.size.width.rounded(.down) - 2 * Self.margin,
            height: Self.headerHeight)
        fill(.background, DrawingPath(CGRect(origin: .zero, size: list.size)), theme.paper)
        let fade = DisplayList.Paint.gradient(
            from: theme.wash(theme.accent, strength: 0.2), to: theme.wash(theme.accent, strength: 0.04),
            start: point(in: header, x: 0, y: 0), end: point(in: header, x: header.width, y: 0))
        list.items.append(.init(.header, .fill(DrawingPath(header, cornerRadius: 8), fade)))
        let text = DrawingText(
            title, at: point(in: header, x: 16, y: 31), size: 23, color: theme.ink, anchor: leading, isBold: true
        )
        .fitted(toWidth: header.width - 32)
        titleWidth = text.estimatedWidth
        write(.title, text)
    }

    /// The room below the header.
    var body: CGRect {
        CGRect(
            x: header.minX, y: header.maxY + 6, width: header.width,
            height: list.size.height.rounded(.down) - Self.margin - header.maxY - 6)
    }

    /// The anchors of text at the side where lines begin, and at the other.
    var leading: DrawingText.Anchor { isRightToLeft ? .right : .left }
    var trailing: DrawingText.Anchor { isRightToLeft ? .left : .right }

    /// The point that is `x` from the side of `rect` where lines begin, and `y` from its top.
    func point(in rect: CGRect, x: CGFloat, y: CGFloat) -> CGPoint {
        CGPoint(x: isRightToLeft ? rect.maxX - x : rect.minX + x, y: rect.minY + y)
    }

    mutating func fill(_ role: DrawingRole, _ path: DrawingPath, _ color: CalendarColor) {
        list.items.append(.init(role, .fill(path, .color(color))))
    }

    mutating func stroke(_ role: DrawingRole, _ path: DrawingPath, _ color: CalendarColor, width: CGFloat? = nil) {
        list.items.append(.init(role, .stroke(path, color, width: width ?? pixels.hairline)))
    }

    mutating func write(_ role: DrawingRole, _ text: DrawingText) {
        list.items.append(.init(role, .text(text)))
    }

    /// Entries at the far end of the header, as many as fit beside the title.
    mutating func writeLegend(_ entries: [(label: String, color: CalendarColor?)]) {
        let texts = entries.map {
            DrawingText($0.label, at: .zero, size: 9, color: theme.softInk, anchor: leading).fitted(
                toWidth: $0.color == nil ? 300 : 110)
        }
        var room = header.width - titleWidth - 56
        let fitting = texts.prefix { text in
            room -= text.estimatedWidth + 22
            return room >= 0
        }
        var x = header.width - 4 - fitting.reduce(0) { $0 + $1.estimatedWidth + 22 }
        for (var text, entry) in zip(fitting, entries) {
            if let color = entry.color {
                fill(.legend, DrawingPath(circleAt: point(in: header, x: x + 3, y: 24), radius: 3), color)
            }
            text.position = point(in: header, x: x + 10, y: 27)
            write(.legend, text)
            x += text.estimatedWidth + 22
        }
    }
}
