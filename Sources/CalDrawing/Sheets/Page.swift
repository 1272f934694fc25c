import CalEvents
import Foundation

/// A sheet while it is being drawn: paper, a header, and room below it.
struct Page {
    private static let margin: CGFloat = 28
    private static let headerHeight: CGFloat = 46
    private static let gapBelowHeader: CGFloat = 6
    private static let titleIndent: CGFloat = 16
    /// The part of the header's width that neither the title nor the legend may use.
    private static let headerPadding: CGFloat = 56
    /// The room that an entry of the legend takes beside its label, for its dot and the gap to the next.
    private static let legendPadding: CGFloat = 22

    let theme: SheetStyle.Theme
    let pixels: PixelGrid
    let isRightToLeft: Bool
    private(set) var list: DisplayList
    private let header: CGRect
    private var titleWidth: CGFloat = 0

    init(title: String, style: SheetStyle, isRightToLeft: Bool) {
        self.isRightToLeft = isRightToLeft
        theme = style.theme
        pixels = PixelGrid(scale: style.scale)
        list = DisplayList(title: title, size: style.paper.size)

        let headerWidth = list.size.width.rounded(.down) - 2 * Self.margin
        header = CGRect(x: Self.margin, y: Self.margin, width: headerWidth, height: Self.headerHeight)

        fill(.background, DrawingPath(CGRect(origin: .zero, size: list.size)), theme.paper)
        drawHeaderBand()

        let heading = heading(title)
        titleWidth = heading.estimatedWidth
        write(.title, heading)
    }

    // MARK: Places

    /// The room below the header.
    var body: CGRect {
        let top = header.maxY + Self.gapBelowHeader
        let bottom = list.size.height.rounded(.down) - Self.margin
        return CGRect(x: header.minX, y: top, width: header.width, height: bottom - top)
    }

    /// The anchor of text at the side where lines begin.
    var leading: DrawingText.Anchor {
        guard isRightToLeft else { return .left }
        return .right
    }

    /// The anchor of text at the side where lines end.
    var trailing: DrawingText.Anchor {
        guard isRightToLeft else { return .right }
        return .left
    }

    /// The point that is `x` from the side of `rect` where lines begin, and `y` from its top.
    func point(in rect: CGRect, x: CGFloat, y: CGFloat) -> CGPoint {
        if isRightToLeft {
            return CGPoint(x: rect.maxX - x, y: rect.minY + y)
        }
        return CGPoint(x: rect.minX + x, y: rect.minY + y)
    }

    // MARK: Drawing

    mutating func add(_ role: DrawingRole, _ content: DisplayList.Content) {
        list.items.append(DisplayList.Item(role, content))
    }

    mutating func fill(_ role: DrawingRole, _ path: DrawingPath, _ color: CalendarColor) {
        add(role, .fill(path, .color(color)))
    }

    /// With no `width`, the line is a hairline.
    mutating func stroke(_ role: DrawingRole, _ path: DrawingPath, _ color: CalendarColor, width: CGFloat? = nil) {
        add(role, .stroke(path, color, width: width ?? pixels.hairline))
    }

    mutating func write(_ role: DrawingRole, _ text: DrawingText) {
        add(role, .text(text))
    }

    // MARK: The header

    /// Small text after the title. The legend gets what room is left.
    mutating func writeSubtitle(_ string: String, as role: DrawingRole) {
        let gap: CGFloat = 10
        let x = Self.titleIndent + titleWidth + gap
        let text = DrawingText(
            string, at: point(in: header, x: x, y: 31), size: 11, color: theme.softInk, anchor: leading)

        let subtitle = text.fitted(toWidth: header.width - x - Self.titleIndent)
        titleWidth += gap + subtitle.estimatedWidth
        write(role, subtitle)
    }

    /// Entries at the far end of the header, as many as fit beside the title.
    mutating func writeLegend(_ entries: [LegendEntry]) {
        let labels = legendLabels(thatFit: entries)
        let legendWidth = labels.reduce(0) { width, label in width + label.estimatedWidth + Self.legendPadding }

        var x = header.width - 4 - legendWidth
        for (entry, label) in zip(entries, labels) {
            if let color = entry.color {
                let center = point(in: header, x: x + 3, y: 24)
                fill(.legend, DrawingPath(circleAt: center, radius: 3), color)
            }

            var placed = label
            placed.position = point(in: header, x: x + 10, y: 27)
            write(.legend, placed)
            x += label.estimatedWidth + Self.legendPadding
        }
    }

    /// The labels of the first entries, measured but not yet placed.
    private func legendLabels(thatFit entries: [LegendEntry]) -> [DrawingText] {
        var labels: [DrawingText] = []
        var room = header.width - titleWidth - Self.headerPadding
        for entry in entries {
            let text = DrawingText(entry.label, at: .zero, size: 9, color: theme.softInk, anchor: leading)
            let label = text.fitted(toWidth: entry.maximumWidth)

            room -= label.estimatedWidth + Self.legendPadding
            guard room >= 0 else { break }
            labels.append(label)
        }
        return labels
    }

    private mutating func drawHeaderBand() {
        let fade = DisplayList.Paint.gradient(
            from: theme.wash(theme.accent, strength: 0.2),
            to: theme.wash(theme.accent, strength: 0.04),
            start: point(in: header, x: 0, y: 0),
            end: point(in: header, x: header.width, y: 0))
        add(.header, .fill(DrawingPath(header, cornerRadius: 8), fade))
    }

    private func heading(_ title: String) -> DrawingText {
        let position = point(in: header, x: Self.titleIndent, y: 31)
        let text = DrawingText(title, at: position, size: 23, color: theme.ink, anchor: leading, isBold: true)
        return text.fitted(toWidth: header.width - 2 * Self.titleIndent)
    }
}
