import CalSupport

/// Walks the lines of a text, whichever way they end, and unfolds them.
struct LineReader {
    struct Line {
        /// From its first byte to the end of its last continuation.
        var range: Range<Int>
        let number: Int
        var isFolded = false
        /// Whether it is quoted-printable, and one of its pieces ends in `=`.
        var hasSoftBreaks = false
    }

    let bytes: [UInt8]
    /// Whether the text is valid as it stands. If not, it may yet be once it is unfolded.
    private let isValidUTF8: Bool
    /// Where the next line starts, and its number.
    private var position: Int
    private var number: Int

    /// Starts after any byte-order mark and blanks.
    init(_ bytes: [UInt8], firstNumber: Int = 1) {
        self.bytes = bytes
        isValidUTF8 = bytes[...].isValidUTF8
        position = bytes.dropFirst(bytes.lengthOfByteOrderMark).drop(while: \.isBlank).startIndex
        number = firstNumber
        skipLineEnds()
    }

    mutating func next() -> Line? {
        guard position < bytes.count else { return nil }
        var line = Line(range: position..<position, number: number)

        appendPhysicalLine(to: &line)
        while position < bytes.count, isContinued(&line) {
            appendPhysicalLine(to: &line)
            line.isFolded = true
        }
        return line
    }

    /// The line as a property, or `nil` if it is none.
    func contentLine(_ line: Line) -> ContentLine? {
        if isValidUTF8, !line.isFolded {
            return ContentLine(parsing: line.range, of: bytes, number: line.number)
        }
        return ContentLine(parsing: text(of: line), number: line.number)
    }

    /// The line unfolded, and as valid UTF-8 even if it comes from a damaged store.
    func text(of line: Line) -> [UInt8] {
        isValidUTF8 ? unfolded(line) : Array(String(utf8: unfolded(line)).utf8)
    }

    /// The number of the line in which the first character starts that is not valid UTF-8, even when unfolded.
    func lineNumberOfInvalidText(in line: Line) -> Int? {
        guard !isValidUTF8 else { return nil }
        let text = unfolded(line)
        guard !text[...].isValidUTF8 else { return nil }

        // Unfolding removes only ASCII, so the other bytes can be counted off in the line as it is written.
        let validPart = zip(text, String(utf8: text).utf8).prefix { $0 == $1 }
        let offsets = line.range.filter { !UTF8.isASCII(bytes[$0]) }
        let offset = offsets.dropFirst(validPart.count { !UTF8.isASCII($0.0) }).first ?? line.range.upperBound
        return line.number + bytes[line.range.lowerBound..<offset].lineEndCount
    }

    private func unfolded(_ line: Line) -> [UInt8] {
        line.hasSoftBreaks ? bytes[line.range].withoutSoftBreaks : bytes[line.range].unfolded
    }

    private func isContinued(_ line: inout Line) -> Bool {
        let isFold = bytes[position].isBlank
        let endsInEquals = bytes[line.range.upperBound - 1] == "="
        guard endsInEquals, line.hasSoftBreaks || bytes[line.range].isQuotedPrintableLine else { return isFold }
        line.hasSoftBreaks = true

        // Some programs end the last line with `=` too, so the next property is not taken for more of the value.
        let next = bytes[position...].prefix(StandardNames.maxLength).prefix { !$0.isLineEnd }
        return isFold || !(next.isDelimiter || next.startsWithPropertyName)
    }

    /// Moves on to the start of the next line that is not empty.
    private mutating func appendPhysicalLine(to line: inout Line) {
        position = bytes[position...].withUnsafeBufferPointer { position + $0.prefix { !$0.isLineEnd }.count }
        line.range = line.range.lowerBound..<position
        skipLineEnds()
    }

    private mutating func skipLineEnds() {
        while position < bytes.count, bytes[position].isLineEnd {
            let isPair =
                bytes[position] == .carriageReturn && position + 1 < bytes.count && bytes[position + 1] == .lineFeed
            position += isPair ? 2 : 1
            number += 1
        }
    }
}

// MARK: - Folds and soft line breaks

extension ArraySlice<UInt8> {
    /// One line without its line ends, and without the blank that follows each.
    var unfolded: [UInt8] {
        var text: [UInt8] = []
        text.reserveCapacity(count)

        var rest = self
        while let piece = rest.popLine() {
            text += piece
            rest = rest.drop(while: \.isLineEnd).dropFirst()
        }
        return text
    }

    /// Such a line goes on in the next, with no blank before that, if it ends in `=` (RFC 2045).
    fileprivate var isQuotedPrintableLine: Bool {
        let maxHeadLength = 256
        let head = prefix(maxHeadLength).prefix { $0 != ":" }.filter { $0 > .space }
        return head.split { $0 == ";" || $0 == "=" }.dropFirst().contains { $0.starts(withAnyCase: "QUOTED-PRINTABLE") }
    }

    /// A quoted-printable line with neither soft breaks nor folds.
    fileprivate var withoutSoftBreaks: [UInt8] {
        var joined: [UInt8] = []
        for var piece in split(whereSeparator: \.isLineEnd) {
            // A fold may fall inside an escape, between the `=` and its digits.
            let isFold = piece.first?.isBlank == true
            let digits = piece.dropFirst().prefix(2)
            let completesEscape = isFold && UInt8(hexDigits: digits) != nil && digits.allSatisfy { $0 == $0.uppercased }
            let followsBreak = joined.last == UInt8(ascii: "=") && !completesEscape

            if followsBreak {
                joined.removeLast()
            }
            // After a soft break, a space is part of the text.
            if isFold, !followsBreak || piece.first == .tab {
                piece = piece.dropFirst()
            }
            joined += piece
        }
        return joined
    }
}

extension [UInt8] {
    /// Appends a line with CRLF, folded at 75 octets and never inside a character.
    mutating func append(folding line: ArraySlice<UInt8>) {
        let maxLength = 75
        var rest = line
        var room = maxLength
        while rest.count > room {
            let end = rest.prefix(room + 1).lastIndex { !$0.isUTF8Continuation } ?? rest.endIndex
            self += rest[..<end]
            append(utf8: "\r\n ")
            rest = rest[end...]
            room = maxLength - 1
        }

        self += rest
        append(.carriageReturn)
        append(.lineFeed)
    }
}

// MARK: - Telling a property from the rest of one

extension ArraySlice<UInt8> {
    /// Whether it is the whole `BEGIN` or `END` line of a standard component, but for blanks around it.
    var isDelimiter: Bool {
        let line = trimmed
        return line.count <= "BEGIN:VCALENDAR".utf8.count
            && StandardNames.delimiters.contains(String(utf8: line).asciiUppercased)
    }

    /// Whether it starts with the name of a standard or `X-` property, in the upper case that prose does not have.
    var startsWithPropertyName: Bool {
        let name = prefix(while: \.isNameByte)
        guard let next = self[name.endIndex...].first, next == ":" || next == ";" else { return false }
        return name.starts(with: "X-".utf8) || StandardNames.properties.contains(String(utf8: name))
    }
}

enum StandardNames {
    /// How much of a line is searched for the end of a name.
    static let maxLength = 80

    static let delimiters = Set(
        ["VCALENDAR", "VEVENT", "VTODO", "VJOURNAL", "VFREEBUSY", "VALARM", "VTIMEZONE", "STANDARD", "DAYLIGHT"]
            .flatMap { ["BEGIN:" + $0, "END:" + $0] })

    static let properties: Set<String> = [
        "ACTION", "ATTACH", "ATTENDEE", "CALSCALE", "CATEGORIES", "CLASS", "COLOR", "COMMENT", "COMPLETED",
        "CONFERENCE", "CONTACT", "CREATED", "DESCRIPTION", "DTEND", "DTSTAMP", "DTSTART", "DUE", "DURATION", "EXDATE",
        "EXRULE", "GEO", "IMAGE", "LAST-MODIFIED", "LOCATION", "METHOD", "NAME", "ORGANIZER", "PERCENT-COMPLETE",
        "PRIORITY", "PRODID", "RDATE", "RECURRENCE-ID", "RELATED-TO", "REPEAT", "RESOURCES", "RRULE", "SEQUENCE",
        "STATUS", "SUMMARY", "TRANSP", "TRIGGER", "TZID", "TZNAME", "TZOFFSETFROM", "TZOFFSETTO", "TZURL", "UID", "URL",
        "VERSION",
    ]
}
