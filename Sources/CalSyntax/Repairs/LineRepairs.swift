import CalSupport

/// Repairs the punctuation of one line, before it is added to its component.
enum LineRepairs {
    /// The repaired text, or `nil` if the line does not have this fault.
    private typealias Repair = @Sendable (_ text: [UInt8], _ line: ContentLine?) -> [UInt8]?

    /// Each with its warning. The first that applies is used, and then all are tried again.
    private static let repairs: [(repair: Repair, warning: String)] = [
        (dropEmptyParameters, "has a semicolon with no parameter, which was dropped"),
        (quoteEscapedParameter, "has a backslash before a semicolon in a parameter, which was put in quotes instead"),
        (caretQuotes, "has a backslash before a quote in a name, which was written as ^' instead"),
        (dropBlanksBeforeParameters, "has a space before a parameter, which was dropped"),
        (nameEncoding, "has a parameter with no name, which was taken for its ENCODING"),
        (swapColonAndSemicolon, "has a colon and a semicolon mixed up, which was put right"),
        (quoteZoneName, "has a colon in its TZID, which was put in quotes"),
    ]

    /// Each repair splits the line anew, so a line with endless faults is given up.
    private static let maxRepairsPerLine = 8

    /// Splits a line, repairing it if need be. Returns `nil` if it is no property even then.
    static func contentLine(from text: [UInt8], number: Int, repairCount: Int = 0, log: inout WarningLog)
        -> ContentLine?
    {
        let line = ContentLine(parsing: text, number: number)
        guard repairCount < maxRepairsPerLine, line?.mayNeedRepair ?? true else { return line }

        for (repair, warning) in repairs {
            guard let text = repair(text, line) else { continue }
            guard let repaired = contentLine(from: text, number: number, repairCount: repairCount + 1, log: &log) else {
                return line
            }
            log.add(.unreadableValue, number, "\(repaired.name) \(warning)")

            // A line that is no longer the file's own is written with its names in upper case.
            return repaired.with(value: repaired.value)
        }
        return line
    }

    /// `DTSTART;:20240304`.
    private static func dropEmptyParameters(_ text: [UInt8], line: ContentLine?) -> [UInt8]? {
        var repaired: [UInt8] = []
        var rest = text[...]
        while true {
            var scanner = ParameterScanner(rest)
            scanner.skipAll()
            guard scanner.rest.starts(with: ";;".utf8) || scanner.rest.starts(with: ";:".utf8) else { break }
            repaired += rest[..<scanner.rest.startIndex]
            rest = scanner.rest.dropFirst()
        }
        return rest.count < text.count ? repaired + rest : nil
    }

    /// `CN=Smith\; Jones`, escaped as if it were text.
    private static func quoteEscapedParameter(_ text: [UInt8], line: ContentLine?) -> [UInt8]? {
        var scanner = ParameterScanner(text[...])
        guard line == nil, let written = scanner.skipAll()?.value, written.last == UInt8(ascii: "\\") else {
            return nil
        }

        let start = written.startIndex
        let end = (start..<text.count).first { text[$0].endsParameter && text[$0 - 1] != "\\" }
        guard let end else { return nil }
        let value = text[start..<end].filter { $0 != "\\" && $0 != "\"" }
        return Array(text[..<start]) + "\"".utf8 + value + "\"".utf8 + text[end...]
    }

    /// `CN=Choir \"High Notes\"`, escaped as if it were a string in C.
    private static func caretQuotes(_ text: [UInt8], line: ContentLine?) -> [UInt8]? {
        guard text.starts(withAnyCase: "ORGANIZER;") || text.starts(withAnyCase: "ATTENDEE;") else { return nil }

        // One alone is a name that ends in a backslash, and its closing quote.
        let escapes = text.ranges(of: Array("\\\"".utf8))
        guard escapes.count > 1, escapes.count.isMultiple(of: 2) else { return nil }
        return text.replacing(Array("\\\"".utf8), with: Array("^'".utf8))
    }

    /// `DTSTART; TZID=Europe/Berlin:…`.
    private static func dropBlanksBeforeParameters(_ text: [UInt8], line: ContentLine?) -> [UInt8]? {
        guard line == nil else { return nil }

        var repaired: [UInt8] = []
        var isQuoted = false
        var rest = text[...]
        while let byte = rest.popFirst() {
            repaired.append(byte)
            if byte == "\"" {
                isQuoted.toggle()
            } else if !isQuoted, byte == ":" {
                break
            } else if !isQuoted, byte == ";" {
                let unindented = rest.drop(while: \.isBlank)
                let startsParameter = unindented.drop(while: \.isNameByte).first == UInt8(ascii: "=")
                rest = startsParameter ? unindented : rest
            }
        }
        return repaired.count + rest.count < text.count ? repaired + rest : nil
    }

    /// `SUMMARY;QUOTED-PRINTABLE:…`, as vCalendar allowed.
    private static func nameEncoding(_ text: [UInt8], line: ContentLine?) -> [UInt8]? {
        var scanner = ParameterScanner(text[...])
        scanner.skipAll()
        guard scanner.rest.starts(withAnyCase: ";QUOTED-PRINTABLE") else { return nil }

        var repaired = text
        repaired.insert(contentsOf: "ENCODING=".utf8, at: scanner.rest.startIndex + 1)
        return repaired
    }

    /// `DTSTART:TZID=Europe/Berlin:…`, or `RRULE;FREQ=DAILY`.
    private static func swapColonAndSemicolon(_ text: [UInt8], line: ContentLine?) -> [UInt8]? {
        var repaired = text
        if let value = line?.valueBytes {
            let parameters = ["TZID=", "VALUE=", "RANGE=", "RELATED="]
            guard parameters.contains(where: value.starts(withAnyCase:)) else { return nil }
            repaired[value.startIndex - 1] = UInt8(ascii: ";")
        } else {
            guard text.starts(withAnyCase: "RRULE;FREQ=") else { return nil }
            repaired["RRULE".utf8.count] = UInt8(ascii: ":")
        }
        return repaired
    }

    /// Outlook's `TZID=(UTC+01:00) Amsterdam:20140902T090000`. The time follows the last colon that is not its own.
    private static func quoteZoneName(_ text: [UInt8], line: ContentLine?) -> [UInt8]? {
        guard let line, ContentLine.timeNames.contains(line.name), let zone = line.parameters.last, zone.name == "TZID"
        else { return nil }

        let firstColon = line.valueBytes.startIndex - 1
        let colons = text[firstColon...].indices.lazy.filter { text[$0] == ":" }
        guard let lastColon = colons.first(where: { startsWithTime(text[($0 + 1)...]) }) ?? colons.last,
            lastColon > firstColon
        else { return nil }

        let nameStart = firstColon - zone.value.utf8.count
        guard !text[nameStart..<lastColon].contains(where: { $0 == "\"" }) else { return nil }
        let nameEnd = (firstColon..<lastColon).first { text[$0] == ";" && text[$0 - 1] != "\\" } ?? lastColon

        var repaired = text
        repaired.insert(UInt8(ascii: "\""), at: nameEnd)
        repaired.insert(UInt8(ascii: "\""), at: nameStart)
        return repaired
    }

    /// A time may have colons of its own: `2014-09-02T09:00:00`.
    private static func startsWithTime(_ value: ArraySlice<UInt8>) -> Bool {
        let firstItem = value.prefix(LooseTime.maxLength + 1).prefix { $0 != "," && $0 != "/" }
        return LooseTime(String(utf8: firstItem)) != nil
    }
}

extension LineReader {
    /// The line as a property, or `nil` if it is none and no repair makes it one.
    func repairedLine(_ line: Line, log: inout WarningLog) -> ContentLine? {
        if let property = contentLine(line), !property.mayNeedRepair {
            return property
        }
        return LineRepairs.contentLine(from: text(of: line), number: line.number, log: &log)
    }
}

extension ContentLine {
    /// The property that keeps the text of an unreadable line, so that an export is valid and still has it.
    static let unreadableName = "X-CALKIT-UNREADABLE-LINE"

    /// A line that holds `text`, and that no reader will trip over.
    package init(unreadable text: String) {
        self.init(wellFormed: Self.unreadableName, value: text.escaped)
    }

    /// Of the lines that split well, only one with a time and a second colon can need a repair.
    fileprivate var mayNeedRepair: Bool {
        if name == "ORGANIZER" || name == "ATTENDEE" {
            return head.contains(UInt8(ascii: "\\"))
        }

        let maxZoneNameLength = 256
        return (Self.timeNames.contains(name) || name == "TRIGGER")
            && valueBytes.prefix(maxZoneNameLength).contains { $0 == ":" }
    }
}
