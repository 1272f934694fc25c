import CalEvents
import CalSupport
import Foundation

/// One line of text in a sans-serif font.
public struct DrawingText: Hashable, Sendable {
    /// Which part of a line stands at its position.
    public enum Anchor: Hashable, Sendable {
        case left, center, right
    }

    /// More characters than fit on any page. Cutting there first bounds the work for a huge title.
    private static let mostCharacters: Int = 1000
    /// How much wider bold text is.
    private static let boldWidening: CGFloat = 1.16

    /// The characters.
    public var string: String
    /// A point on the baseline.
    public var position: CGPoint
    /// The size of the font in points.
    public var size: CGFloat
    /// The colour.
    public var color: CalendarColor
    /// Which part of the line stands at ``position``.
    public var anchor: Anchor
    /// Whether it is bold.
    public var isBold: Bool

    /// A line of text.
    public init(
        _ string: String, at position: CGPoint, size: CGFloat, color: CalendarColor, anchor: Anchor = .left,
        isBold: Bool = false
    ) {
        self.string = string
        self.position = position
        self.size = size
        self.color = color
        self.anchor = anchor
        self.isBold = isBold
    }

    /// About how wide it is in the widest of Helvetica, Arial and DejaVu Sans.
    ///
    /// No font is consulted, so a drawing is the same on every machine.
    public var estimatedWidth: CGFloat {
        string.reduce(0) { total, character in total + width(of: character) }
    }

    /// On one line, and cut with an ellipsis to at most `limit`.
    public func fitted(toWidth limit: CGFloat) -> DrawingText {
        let line = String(string.prefix(Self.mostCharacters)).printable

        var text = self
        text.string = line.truncated(to: Double(limit)) { character in Double(width(of: character)) }
        return text
    }

    private func width(of character: Character) -> CGFloat {
        let regularWidth = character.widthInEms * size
        guard isBold else { return regularWidth }
        return regularWidth * Self.boldWidening
    }
}
