import CalEvents
import CalSupport

/// A rule with quotes or backslashes in it, or with a ``MisspelledTime`` as its `UNTIL`.
///
/// One that is unreadable even without them keeps its text.
enum MisspelledRule {
    private static var until: String { "UNTIL=" }

    static func mended(_ line: ContentLine) -> ContentLine? {
        var rule = line.value
        if rule.containsByte(where: isQuoteOrBackslash) {
            rule = String(utf8: rule.utf8.filter { !isQuoteOrBackslash($0) })
        }
        if rule.containsByte(where: { $0.uppercased == "U" }) {
            rule = rule.fields(separatedBy: ";").map(withPlainEnd).joined(separator: ";")
        }

        guard rule.asciiUppercased != line.value.asciiUppercased, RecurrenceRule(rule) != nil else { return nil }
        return line.with(value: rule)
    }

    private static func isQuoteOrBackslash(_ byte: UInt8) -> Bool {
        byte == "\"" || byte == "'" || byte == "\\"
    }

    private static func withPlainEnd(_ part: String) -> String {
        guard part.utf8.starts(withAnyCase: until) else { return part }
        let written = String(utf8: part.utf8.dropFirst(until.utf8.count))

        // Blanks in a rule are tolerated as they are.
        guard let end = MisspelledTime.respelled(written.trimmed) else { return part }
        return until + end
    }
}
