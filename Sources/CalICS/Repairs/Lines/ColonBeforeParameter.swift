import CalSupport

/// `DTSTART:TZID=Europe/Berlin:…`, or `RRULE;FREQ=DAILY`. The colon and the semicolon each get their right place.
enum ColonBeforeParameter: LineRepair {
    private static let parameters: [String] = ["TZID=", "VALUE=", "RANGE=", "RELATED="]

    static var warning: String { "has a colon and a semicolon mixed up, which was put right" }

    static func mended(_ text: ByteView, splitAs line: ContentLine?) -> [UInt8]? {
        guard let line else { return withColonBeforeRule(text) }

        // Of all lines, only those with a time have a value that cannot start so.
        let valueStart = text.count - line.value.utf8.count
        guard valueStart < text.count, mayStartParameter(text[valueStart].uppercased),
            ContentLine.timeNames.contains(line.name) || line.name == "TRIGGER"
        else { return nil }

        let value = text[valueStart...]
        guard parameters.contains(where: value.starts(withAnyCase:)), value.contains(UInt8(ascii: ":")) else {
            return nil
        }
        var mended = Array(text)
        mended[valueStart - 1] = UInt8(ascii: ";")
        return mended
    }

    private static func mayStartParameter(_ letter: UInt8) -> Bool {
        letter == "T" || letter == "V" || letter == "R"
    }

    private static func withColonBeforeRule(_ text: ByteView) -> [UInt8]? {
        guard text.starts(withAnyCase: "RRULE;FREQ=") else { return nil }
        var mended = Array(text)
        mended["RRULE".utf8.count] = UInt8(ascii: ":")
        return mended
    }
}
