import CalEvents
import CalSupport
import Foundation

/// One line of text in a sans-serif font.
public struct DrawingText: Hashable, Sendable {
    /// Which part of a line stands at its position.
    public enum Anchor: Hashable, Sendable {
        case left, center, right
    }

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
        (self.string, self.position, self.size) = (string, position, size)
        (self.color, self.anchor, self.isBold) = (color, anchor, isBold)
    }

    /// About how wide it is in Helvetica or Arial. No font is consulted, so a drawing is the same on every machine.
    public var estimatedWidth: CGFloat { string.reduce(0) { $0 + width(of: $1) } }

    /// On one line, and cut with an ellipsis to at most `limit`.
    public func fitted(toWidth limit: CGFloat) -> DrawingText {
        var text = self
        text.string = String(string.prefix(1000)).printable.truncated(to: Double(limit)) { Double(width(of: $0)) }
        return text
    }

    private func width(of character: Character) -> CGFloat {
        let ems: CGFloat =
            switch character {
            case "i", "j", "l", "'": 0.24
            case " ", ".", ",", ":", ";", "!", "I", "f", "t", "/", "|": 0.29
            case "r", "-", "(", ")": 0.34
            case "m", "M", "W", "%", "@", "…", "—", "→", "←": 0.98
            case _ where character.columns == 2:
                character.unicodeScalars.contains(where: \.properties.isEmoji) ? 1.3 : 1.02
            case _ where character.isUppercase || character == "w" || character == "&": 0.73
            default: character.isASCII ? 0.56 : 0.62
            }
        return ems * size * (isBold ? 1.08 : 1)
    }
}
