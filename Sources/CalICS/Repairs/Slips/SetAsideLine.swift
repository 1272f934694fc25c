import CalSupport

/// A line that an earlier reader kept as text, in a store or an export. If a repair can read it, it is a line again.
enum SetAsideLine {
    static func restoreAll(in component: inout Component, _ surroundings: Slips.Surroundings, log: inout WarningLog) {
        var lines: [ContentLine] = []
        var rest = component.properties[...]
        while let line = rest.popFirst() {
            if EncodedText.endsInSoftBreak(line) {
                let whole = joined(line, withLinesFrom: &rest)
                lines.append(EncodedText.mended(whole, log: &log) ?? whole)
            } else if line.name == StrayLine.holderName {
                lines.append(restored(line, in: surroundings, log: &log) ?? line)
            } else {
                lines.append(line)
            }
        }
        component.properties = lines
    }

    private static func joined(_ line: ContentLine, withLinesFrom rest: inout ArraySlice<ContentLine>) -> ContentLine {
        var value = Array(line.value.utf8)
        while value.last == UInt8(ascii: "="), rest.first?.name == StrayLine.holderName {
            value.removeLast()
            value += rest.removeFirst().text.utf8
        }
        return line.with(value: String(utf8: value))
    }

    private static func restored(_ holder: ContentLine, in surroundings: Slips.Surroundings, log: inout WarningLog)
        -> ContentLine?
    {
        let text = holder.text
        guard !text.containsByte(where: \.isLineEnd) else { return nil }

        var repairs = WarningLog(file: "")
        let line = Repairs.contentLine(from: Array(text.utf8), number: holder.number, log: &repairs)
        guard let line, !["BEGIN", "END", "UID"].contains(line.name) else { return nil }
        let mended = Slips.mended(line, in: surroundings, log: &repairs) ?? line

        guard !repairs.warnings.isEmpty else { return nil }
        for warning in repairs.warnings {
            log.add(warning.kind, warning.line, warning.message)
        }
        return mended
    }
}
