import CalEvents
import CalSupport

/// Where text goes: how wide it is, and whether it shows styles.
package struct Screen: Hashable, Sendable {
    private static let supportedColumns = 20...1000

    package let columns: Int
    package let usesColor: Bool

    package init(columns: Int, usesColor: Bool) {
        self.columns = columns.clamped(to: Self.supportedColumns)
        self.usesColor = usesColor
    }

    package func render(_ lines: [Line]) -> String {
        lines.map { $0.rendered(usingColor: usesColor) + "\n" }.joined()
    }
}

/// How text looks on a terminal.
package struct Style: Hashable, Sendable {
    package static let plain = Style()
    static let bold = Style(isBold: true)
    static let dim = Style(isDim: true)
    /// For what is selected or has the focus.
    static let highlighted = Style(isBold: true, isReversed: true)

    var isBold = false
    var isDim = false
    var isUnderlined = false
    var isReversed = false
    var color: CalendarColor?

    /// For a selected day.
    static func selected(isToday: Bool) -> Style {
        Style(isBold: true, isUnderlined: isToday, isReversed: true)
    }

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
