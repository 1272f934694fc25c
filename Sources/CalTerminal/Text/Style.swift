import CalEvents

/// How text looks on a terminal.
package struct Style: Hashable, Sendable {
    package static let plain: Style = Style()
    static let bold: Style = Style(isBold: true)
    static let dim: Style = Style(isDim: true)
    /// For what is selected or has the focus.
    static let highlighted: Style = Style(isBold: true, isReversed: true)

    var isBold: Bool = false
    var isDim: Bool = false
    var isUnderlined: Bool = false
    var isReversed: Bool = false
    var color: CalendarColor?

    /// `text` between the escape sequences that turn the style on and off.
    func applied(to text: String) -> String {
        guard self != .plain else { return text }

        let attributes = [(isBold, "1"), (isDim, "2"), (isUnderlined, "4"), (isReversed, "7")]
        var codes = attributes.compactMap { isOn, code in isOn ? code : nil }
        if let color {
            codes.append("38;5;\(color.terminalIndex)")
        }
        return "\u{1B}[\(codes.joined(separator: ";"))m\(text)\u{1B}[0m"
    }
}
