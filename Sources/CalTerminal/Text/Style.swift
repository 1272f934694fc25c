import CalEvents

/// How text looks on a terminal.
package struct Style: Hashable, Sendable {
    package static let plain: Style = Style()
    static let bold: Style = Style(isBold: true)
    static let dim: Style = Style(isDim: true)

    var isBold: Bool = false
    var isDim: Bool = false
    var isUnderlined: Bool = false
    var isReversed: Bool = false
    var color: CalendarColor?

    /// The escape sequence that turns it on. Colours are the nearest of the 256 that every terminal has.
    var sequence: String {
        var codes = zip([isBold, isDim, isUnderlined, isReversed], ["1", "2", "4", "7"]).filter(\.0).map(\.1)
        if let color {
            let levels = [color.red, color.green, color.blue].map { $0 < 48 ? 0 : max(1, (Int($0) - 35) / 40) }
            codes.append("38;5;\(16 + 36 * levels[0] + 6 * levels[1] + levels[2])")
        }
        return "\u{1B}[" + codes.joined(separator: ";") + "m"
    }
}
