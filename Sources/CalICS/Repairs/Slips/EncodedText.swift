import CalSupport
import Foundation

/// A value with vCalendar's `ENCODING=QUOTED-PRINTABLE` or `CHARSET`. It becomes plain UTF-8, and loses them.
enum EncodedText {
    /// Those whose value is one text, in which a comma has to be escaped.
    private static let textNames: Set<String> = ["SUMMARY", "DESCRIPTION", "LOCATION", "COMMENT", "CONTACT"]

    static func mended(_ line: ContentLine, log: inout WarningLog) -> ContentLine? {
        guard line.name != "UID" else { return nil }

        if isQuotedPrintable(line) {
            guard let value = decodedValue(of: line) else {
                let charset = line["CHARSET"] ?? "UTF-8"
                let fault = "\(line.name) is not quoted-printable text in \(charset.quoted)"
                log.add(.unreadableValue, line.number, "\(fault), and was kept as it is written")
                return nil
            }
            log.add(.unreadableValue, line.number, "\(line.name) is quoted-printable, and was turned into plain UTF-8")
            return plain(line.setting("ENCODING", to: nil), value: value, number: line.number)
        }

        // The file has been decoded as a whole, so the label is outdated.
        guard let label = line["CHARSET"], encoding(of: line) != .utf8 else { return nil }
        let message = "\(line.name) is labelled \(label.quoted), and was turned into plain UTF-8"
        log.add(.unreadableValue, line.number, message)
        return plain(line, value: line.value, number: line.number)
    }

    /// Stores of format 1 hold a value that has a `CHARSET` as its bytes read in Windows-1252. This decodes it.
    static func recodingStoredValue(of line: ContentLine) -> ContentLine {
        guard line["CHARSET"] != nil, !isQuotedPrintable(line), line.name != "UID",
            let encoding = encoding(of: line), encoding != .utf8,
            let bytes = Windows1252Bytes.bytes(of: line.value), let value = encoding.string(from: bytes)
        else { return line }
        return line.with(value: value)
    }

    static func endsInSoftBreak(_ line: ContentLine) -> Bool {
        line.value.utf8.last == UInt8(ascii: "=") && isQuotedPrintable(line)
    }

    static func isQuotedPrintable(_ line: ContentLine) -> Bool {
        line["ENCODING"]?.trimmed.asciiUppercased == QuotedPrintable.name
    }

    private static func encoding(of line: ContentLine) -> TextEncoding? {
        guard let label = line["CHARSET"] else { return .utf8 }
        return try? TextEncoding(named: label)
    }

    /// Characters beyond ASCII were decoded with the file, and stay as they are.
    private static func decodedValue(of line: ContentLine) -> String? {
        guard let encoding = encoding(of: line) else { return nil }

        var value = ""
        var rest = Array(line.value.utf8)[...]
        while !rest.isEmpty {
            let encoded = rest.prefix(while: UTF8.isASCII)
            let literal = rest[encoded.endIndex...].prefix { !UTF8.isASCII($0) }
            guard let decoded = encoding.string(from: QuotedPrintable.decode(encoded)) else { return nil }
            value += decoded + String(utf8: literal)
            rest = rest[literal.endIndex...]
        }
        return value
    }

    private static func plain(_ line: ContentLine, value: String, number: Int) -> ContentLine {
        var plain = line.setting("CHARSET", to: nil)
        plain.number = number
        guard textNames.contains(line.name) else { return plain.with(value: value) }
        return plain.with(value: ContentLine(line.name, text: value.unescaped).value)
    }
}
