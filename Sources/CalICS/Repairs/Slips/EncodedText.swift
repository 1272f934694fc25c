import CalSupport

/// A value with vCalendar's `ENCODING=QUOTED-PRINTABLE` or `CHARSET`. It becomes plain UTF-8, and loses them.
enum EncodedText {
    /// Those whose value is one text, in which a comma has to be escaped.
    private static let textNames: Set<String> = ["SUMMARY", "DESCRIPTION", "LOCATION", "COMMENT", "CONTACT"]

    static func mended(_ line: ContentLine, log: inout WarningLog) -> ContentLine? {
        let label = line["CHARSET"]
        let isQuotedPrintable = isQuotedPrintable(line)
        let hasOtherCharset = label.map { !Charset.isUTF8($0) } ?? false
        guard isQuotedPrintable || hasOtherCharset, line.name != "UID" else { return nil }

        var plain = line.setting("CHARSET", to: nil)
        var form = "labelled \((label ?? "").quoted)"
        if isQuotedPrintable {
            plain = plain.setting("ENCODING", to: nil)
            form = "quoted-printable"
        }
        plain.number = line.number
        log.add(.unreadableValue, line.number, "\(line.name) is \(form), and was turned into plain UTF-8")

        let charset = label.flatMap(Charset.init(named:))
        let value = String(utf8: decoded(line.value, isQuotedPrintable: isQuotedPrintable, charset: charset))
        guard textNames.contains(line.name) else { return plain.with(value: value) }
        return plain.with(value: ContentLine(line.name, text: value.unescaped).value)
    }

    static func endsInSoftBreak(_ line: ContentLine) -> Bool {
        line.value.utf8.last == UInt8(ascii: "=") && isQuotedPrintable(line)
    }

    private static func isQuotedPrintable(_ line: ContentLine) -> Bool {
        line["ENCODING"]?.trimmed.asciiUppercased == QuotedPrintable.name
    }

    private static func decoded(_ value: String, isQuotedPrintable: Bool, charset: Charset?) -> [UInt8] {
        func unquoted(_ bytes: [UInt8]) -> [UInt8] {
            guard isQuotedPrintable else { return bytes }
            return QuotedPrintable.decode(bytes[...])
        }

        // Bytes that were taken for Windows-1252 before their label was looked at are had back. Any other letter shows
        // that the text is UTF-8 in spite of its label.
        if let charset, let bytes = Windows1252Bytes.bytes(of: value), let text = charset.decode(unquoted(bytes)) {
            return text
        }
        return LegacyText.decoded(unquoted(Array(value.utf8)))
    }
}
