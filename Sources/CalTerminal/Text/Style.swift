import CalEvents

/// How text looks on a terminal.
package struct Style: Hashable, Sendable {
    package static let plain: Style = Style()
    static let bold: Style = Style(isBold: true)
    static let dim: Style = Style(isDim: true)
    /// For what is selected or has the focus.
    static let highlighted: Style = Style(isBold: true, isReversed: true)

    /// The escape sequence that turns any style off.
    static let resetSequence: String = "\u{1B}[0m"

    var isBold: Bool = false
    var isDim: Bool = false
    var isUnderlined: Bool = false
    var isReversed: Bool = false
    var color: CalendarColor?

    /// The escape sequence that turns it on.
    var sequence: String {
        var codes: [String] = []
        if isBold {
            codes.append("1")
        }
        if isDim {
            codes.append("2")
        }
        if isUnderlined {
            codes.append("4")
        }
        if isReversed {
            codes.append("7")
        }
        if let color {
            codes.append("38;5;\(color.terminalIndex)")
        }
        return "\u{1B}[" + codes.joined(separator: ";") + "m"
    }
}
