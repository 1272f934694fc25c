import CalEvents
import Foundation

/// The paper and the colours of a sheet.
public struct SheetStyle: Hashable, Sendable {
    /// A size of paper, turned on its side.
    public enum Paper: String, CaseIterable, Hashable, Codable, Sendable {
        case a4, letter

        /// The size in points.
        public var size: CGSize {
            switch self {
            case .a4: CGSize(width: 841.89, height: 595.276)
            case .letter: CGSize(width: 792, height: 612)
            }
        }
    }

    /// Dark on light, or light on dark.
    public enum Theme: String, CaseIterable, Hashable, Codable, Sendable {
        case light, dark
    }

    /// The paper.
    public var paper: Paper
    /// The colours.
    public var theme: Theme
    /// The pixels in a point, to which lines are aligned.
    public var scale: CGFloat

    /// A style.
    public init(paper: Paper = .a4, theme: Theme = .light, scale: CGFloat = 2) {
        self.paper = paper
        self.theme = theme
        self.scale = scale
    }
}

extension SheetStyle.Theme {
    /// A colour shows less on dark paper, so a wash takes this many times as much of it there.
    private static let darkWashFactor = 1.5

    /// The background.
    public var paper: CalendarColor { color(light: 0xFFFFFF, dark: 0x16181D) }
    /// Titles and numbers.
    public var ink: CalendarColor { color(light: 0x1D2330, dark: 0xE8EAF0) }
    /// Times and labels.
    public var softInk: CalendarColor { color(light: 0x687083, dark: 0x9BA3B4) }
    /// The days of other months.
    public var faintInk: CalendarColor { color(light: 0xA9AFBC, dark: 0x5C6370) }
    /// The lines of a grid.
    public var rule: CalendarColor { color(light: 0xCDD2DC, dark: 0x383D49) }
    /// The background of a weekend.
    public var weekend: CalendarColor { color(light: 0xF6F7FA, dark: 0x1C1F26) }
    /// Today and the selection.
    public var accent: CalendarColor { color(light: 0x2F66C8, dark: 0x7AA7F5) }
    /// The line for now.
    public var now: CalendarColor { color(light: 0xD93A3A, dark: 0xFF6B6B) }

    /// A colour thinned with the paper's, on which ink can be read whatever the colour is.
    func wash(_ color: CalendarColor, strength: Double = 0.26) -> CalendarColor {
        switch self {
        case .light: paper.mixed(with: color, fraction: strength)
        case .dark: paper.mixed(with: color, fraction: strength * Self.darkWashFactor)
        }
    }

    private func color(light: Int, dark: Int) -> CalendarColor {
        switch self {
        case .light: CalendarColor(hex: light)
        case .dark: CalendarColor(hex: dark)
        }
    }
}

/// A sheet while it is being drawn: paper, a header, and room below it.
struct Page {
    /// A calendar's name after a dot in its colour, or a note with no dot.
    struct LegendLabel {
        let text: String
        let color: CalendarColor?

        /// Names share the header, while a note has it to itself.
        var maxWidth: CGFloat { color == nil ? 300 : 110 }
    }

    private static let margin: CGFloat = 28
    private static let headerHeight: CGFloat = 46
    private static let gapBelowHeader: CGFloat = 6
    private static let titleIndent: CGFloat = 16
    /// The part of the header's width that neither the title nor the legend may use.
    private static let headerPadding: CGFloat = 56
    /// The room that a label of the legend takes beside its text, for its dot and the gap to the next.
    private static let legendPadding: CGFloat = 22

    let theme: SheetStyle.Theme
    let pixels: PixelGrid
    let isRightToLeft: Bool
    /// How much larger text is than on paper.
    let textScale: CGFloat
    private(set) var list: DisplayList
    private let header: CGRect
    private var titleWidth: CGFloat = 0

    /// With a `viewSize` it is a view on a screen: it has no header, and its text is larger.
    init(title: String, style: SheetStyle, isRightToLeft: Bool, viewSize: CGSize? = nil) {
        self.isRightToLeft = isRightToLeft
        theme = style.theme
        pixels = PixelGrid(scale: style.scale)
        textScale = viewSize == nil ? 1 : 1.5
        list = DisplayList(title: title, size: viewSize ?? style.paper.size)

        let headerWidth = list.size.width.rounded(.down) - 2 * Self.margin
        header = CGRect(x: Self.margin, y: Self.margin, width: headerWidth, height: Self.headerHeight)

        fill(.background, DrawingPath(CGRect(origin: .zero, size: list.size)), theme.paper)
        guard viewSize == nil else { return }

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
    var leading: DrawingText.Anchor { isRightToLeft ? .right : .left }

    /// The anchor of text at the side where lines end.
    var trailing: DrawingText.Anchor { isRightToLeft ? .left : .right }

    /// The point that is `x` from the side of `rect` where lines begin, and `y` from its top.
    func point(in rect: CGRect, x: CGFloat, y: CGFloat) -> CGPoint {
        CGPoint(x: isRightToLeft ? rect.maxX - x : rect.minX + x, y: rect.minY + y)
    }

    // MARK: Drawing

    mutating func add(_ role: DrawingRole, _ content: DisplayList.Content) {
        list.items.append(DisplayList.Item(role: role, content: content))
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

    /// What `draw` adds shows only inside `rect`.
    mutating func clip(to rect: CGRect, _ draw: (inout Page) -> Void) {
        let count = list.items.count
        draw(&self)
        let items = Array(list.items[count...])
        list.items.removeLast(items.count)
        add(.clip, .clip(DrawingPath(rect), items))
    }

    /// A day's number around `center`, on a disc if it is today.
    mutating func writeNumber(_ number: Int, at center: CGPoint, size: CGFloat, isToday: Bool, isInMonth: Bool = true) {
        var text = DrawingText(
            String(number), centeredOn: center, size: size, color: isInMonth ? theme.ink : theme.faintInk)
        if isToday {
            fill(.today, DrawingPath(circleAt: center, radius: size * 0.78), theme.accent)
            text.color = theme.paper
            text.isBold = true
        }
        write(isInMonth ? .dayNumber : .adjacentDayNumber, text)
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

    /// Labels at the far end of the header, as many as fit beside the title.
    mutating func writeLegend(_ labels: [LegendLabel]) {
        let texts = legendTexts(thatFit: labels)
        let legendWidth = texts.reduce(0) { width, text in width + text.estimatedWidth + Self.legendPadding }

        var x = header.width - 4 - legendWidth
        for (label, var text) in zip(labels, texts) {
            if let color = label.color {
                let center = point(in: header, x: x + 3, y: 24)
                fill(.legend, DrawingPath(circleAt: center, radius: 3), color)
            }

            text.position = point(in: header, x: x + 10, y: 27)
            write(.legend, text)
            x += text.estimatedWidth + Self.legendPadding
        }
    }

    /// The texts of the first labels, measured but not yet placed.
    private func legendTexts(thatFit labels: [LegendLabel]) -> [DrawingText] {
        var texts: [DrawingText] = []
        var room = header.width - titleWidth - Self.headerPadding
        for label in labels {
            let whole = DrawingText(label.text, at: .zero, size: 9, color: theme.softInk, anchor: leading)
            let text = whole.fitted(toWidth: label.maxWidth)

            room -= text.estimatedWidth + Self.legendPadding
            guard room >= 0 else { break }
            texts.append(text)
        }
        return texts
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
