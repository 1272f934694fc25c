import CalSupport

/// A line that is no property. Inside a component it is kept as text, so that an export is valid and still has it.
enum StrayLine {
    static var holderName: String { "X-CALKIT-UNREADABLE-LINE" }

    /// A line that holds `text`, and that no reader will trip over.
    static func holding(_ text: String) -> ContentLine {
        ContentLine(holderName, text: text)
    }

    /// What takes the place of a stray line in a component. A blank one means nothing.
    static func keep(_ text: String, at line: Int, log: inout WarningLog) -> ContentLine? {
        guard !text.trimmed.isEmpty else { return nil }
        log.add(.strayLine, line, "\(text.quoted) is no property; a long line must go on after a space")
        return holding(text)
    }

    /// What takes the place of a `BEGIN` or `END` that opens or closes nothing.
    static func keep(unmatched line: ContentLine, log: inout WarningLog) -> ContentLine {
        let text = "\(line.name):\(line.value)"
        log.add(.strayLine, line.number, "\(text.quoted) matches no component; remove it")
        return holding(text)
    }

    /// A stray line between components belongs to none, and is not kept.
    static func passOver(_ text: String, at line: Int, log: inout WarningLog) {
        guard !text.trimmed.isEmpty else { return }
        log.add(.strayLine, line, "\(text.quoted) is no property, and was passed over")
    }
}
