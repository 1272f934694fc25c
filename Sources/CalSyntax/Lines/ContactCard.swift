import CalSupport

/// The lines of a vCard (RFC 6350, and the versions 2.1 and 3.0) that a calendar has a use for.
package struct ContactCard {
    private static let wantedNames: Set = [
        "UID", "FN", "N", "ORG", "BDAY", "ANNIVERSARY", "X-ANNIVERSARY", "X-EVOLUTION-ANNIVERSARY", "X-ABDATE",
        "X-ABLABEL",
    ]

    /// Each with its group: the `item1` of `item1.X-ABDATE`.
    package private(set) var lines: [(group: String, line: ContentLine)] = []

    package subscript(name: String) -> ContentLine? { lines.first { $0.line.name == name }?.line }

    /// The cards of a file, or `nil` if it does not begin with one.
    package static func cards(in file: TextFile, log: inout WarningLog) throws(ICSError) -> [ContactCard]? {
        let head = file.bytes.dropFirst(file.bytes.lengthOfByteOrderMark).drop { $0 <= .space }
        guard head.starts(withAnyCase: "BEGIN:VCARD") else { return nil }

        var reader = LineReader(file.bytes)
        var cards: [ContactCard] = []
        var openingLine: Int?
        while let line = reader.next() {
            let text = reader.text(of: line)[...].trimmed
            let dot = text.prefix { $0 != ":" && $0 != ";" }.lastIndex(of: UInt8(ascii: "."))
            let ungrouped = text[(dot.map { $0 + 1 } ?? text.startIndex)...]
            if text.starts(withAnyCase: "BEGIN:VCARD") {
                cards.append(ContactCard())
                openingLine = line.number
            } else if text.starts(withAnyCase: "END:VCARD") {
                openingLine = nil
            } else if let content = ContentLine(parsing: Array(ungrouped), number: line.number),
                wantedNames.contains(content.name), !cards.isEmpty
            {
                if let number = reader.lineNumberOfInvalidText(in: line) {
                    throw ICSError(
                        .invalidEncoding, file: file.name, line: number,
                        "the text is not valid UTF-8; name its encoding")
                }
                var ignored = WarningLog()
                let group = String(utf8: text[..<ungrouped.startIndex]).lowercased()
                cards[cards.count - 1].lines.append((group, content.decodingText(log: &ignored) ?? content))
            }
        }

        if let openingLine {
            log.add(.cutOff, openingLine, "the file ends in the middle of this card; export the contacts again")
        }
        return cards
    }
}
