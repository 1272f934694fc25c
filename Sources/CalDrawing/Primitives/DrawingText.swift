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
    private static let maxCharacters = 1000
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

    init(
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

    /// With the middle of the line at the height of `center`.
    init(_ string: String, centeredOn center: CGPoint, size: CGFloat, color: CalendarColor, anchor: Anchor = .center) {
        let baselineDrop: CGFloat = 0.35
        self.init(
            string, at: CGPoint(x: center.x, y: center.y + size * baselineDrop), size: size, color: color,
            anchor: anchor)
    }

    /// About how wide it is in the widest of Helvetica, Arial and DejaVu Sans.
    ///
    /// No font is consulted, so a drawing is the same on every machine.
    var estimatedWidth: CGFloat {
        string.reduce(0) { total, character in total + width(of: character) }
    }

    /// On one line, and cut with an ellipsis to at most `limit`.
    func fitted(toWidth limit: CGFloat) -> DrawingText {
        let line = String(string.prefix(Self.maxCharacters)).printable

        var text = self
        text.string = line.truncated(to: Double(limit)) { character in Double(width(of: character)) }
        return text
    }

    /// Broken between words into lines that are `leading` apart. What is too wide or too much is cut.
    func wrapped(toWidth limit: CGFloat, maxLines: Int, leading: CGFloat) -> [DrawingText] {
        var lines: [DrawingText] = []
        for word in String(string.prefix(Self.maxCharacters)).printable.split(separator: " ") {
            var longer = lines.last ?? self
            longer.string += " " + word
            if !lines.isEmpty, lines.count >= maxLines || longer.estimatedWidth <= limit {
                lines[lines.count - 1] = longer
            } else {
                longer.string = String(word)
                longer.position.y = position.y + leading * CGFloat(lines.count)
                lines.append(longer)
            }
        }
        return lines.map { $0.fitted(toWidth: limit) }
    }

    private func width(of character: Character) -> CGFloat {
        character.widthInEms * size * (isBold ? Self.boldWidening : 1)
    }
}

extension Character {
    /// For the characters from the space to the tilde, in hundredths of the font's size.
    private static let asciiWidths = [
        32, 41, 46, 84, 64, 96, 78, 28, 40, 40, 50, 84, 32, 37, 32, 34, 64, 64, 64, 64, 64, 64, 64, 64, 64, 64, 34, 34,
        84, 84, 84, 56, 102, 69, 69, 73, 78, 67, 62, 78, 76, 30, 50, 67, 56, 87, 75, 79, 67, 79, 73, 67, 62, 74, 69,
        99, 69, 67, 69, 40, 34, 40, 84, 56, 50, 62, 64, 55, 64, 62, 36, 64, 64, 28, 28, 58, 28, 98, 64, 62, 64, 64, 42,
        53, 40, 64, 60, 82, 60, 60, 53, 64, 34, 64, 84,
    ]
    /// The Cyrillic letters from А to я, likewise.
    private static let cyrillicWidths = [
        69, 69, 69, 61, 79, 67, 108, 65, 75, 75, 71, 76, 87, 76, 79, 76, 67, 73, 62, 64, 87, 69, 78, 69, 107, 110, 84,
        89, 69, 72, 108, 73, 62, 62, 59, 53, 70, 62, 91, 54, 65, 65, 61, 64, 76, 66, 62, 66, 64, 55, 59, 60, 86, 60,
        69, 60, 92, 95, 71, 79, 59, 55, 85, 61,
    ]

    /// How wide it is at most, as a share of the font's size.
    ///
    /// A viewer without Helvetica or Arial mostly falls back on DejaVu Sans, which is wider, so the wider one counts.
    fileprivate var widthInEms: CGFloat {
        switch self {
        case _ where isWide && hasEmoji: 1.3
        case _ where isWide: 1.02
        case "…", "—", "→", "←", "æ", "œ", "Æ", "Œ", "™": 1.05
        case "‘", "’", "·": 0.34
        case _ where isUppercase: measuredWidth ?? 0.82
        default: measuredWidth ?? 0.68 * CGFloat(Swift.max(1, columns))
        }
    }

    /// A letter with an accent is as wide as it is without.
    private var measuredWidth: CGFloat? {
        let decomposed = isASCII ? String(self) : String(self).decomposedStringWithCanonicalMapping
        let value = Int(decomposed.unicodeScalars.first?.value ?? 0)
        switch value {
        case 0x20...0x7E: return CGFloat(Self.asciiWidths[value - 0x20]) / 100
        case 0x410...0x44F: return CGFloat(Self.cyrillicWidths[value - 0x410]) / 100
        default: return nil
        }
    }

    private var isWide: Bool { columns == 2 && (unicodeScalars.count == 1 || hasEmoji) }
    private var hasEmoji: Bool { unicodeScalars.contains(where: \.properties.isEmoji) }
}
