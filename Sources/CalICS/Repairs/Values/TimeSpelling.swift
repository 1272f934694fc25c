import CalSupport

/// A date or time that is spelled loosely: with dashes and colons, in lower case, without seconds, with blanks around
/// it, or as a date with a `Z`. It is read as what it plainly means, without a warning.
struct TimeSpelling {
    private static var dateLength: Int { "YYYYMMDD".utf8.count }
    private static var lengthWithoutSeconds: Int { "YYYYMMDDTHHMM".utf8.count }
    private static var timeLength: Int { "YYYYMMDDTHHMMSS".utf8.count }
    private static var longestSpelling: Int { 32 }

    /// `YYYYMMDD` or `YYYYMMDDTHHMMSS`. Whether there is such a day is not checked.
    let digits: String
    /// Whether it is a time in UTC.
    let isUTC: Bool

    /// Fails if `written` does not have the shape of a date or time.
    init?(_ written: String) {
        guard let spelling = written.withBytes(Self.init(strict:)) ?? Self(loose: written) else { return nil }
        self = spelling
    }

    private init?(strict bytes: ByteView) {
        let hasZ = bytes.last == UInt8(ascii: "Z")
        var body = bytes
        if hasZ {
            body = bytes.view(..<(bytes.count - 1))
        }

        let hasTime = body.count == Self.timeLength && body[Self.dateLength] == "T"
        guard hasTime || body.count == Self.dateLength,
            body.indices.allSatisfy({ $0 == Self.dateLength || body[$0].isDigit })
        else { return nil }

        digits = String(utf8: body)
        isUTC = hasZ && hasTime
    }

    private init?(loose written: String) {
        var bytes = written.utf8.prefix(Self.longestSpelling).trimmed.map(\.uppercased)

        let hasDashAfterYear = bytes.dropFirst("YYYY".count).first == UInt8(ascii: "-")
        if hasDashAfterYear {
            bytes.removeAll { $0 == "-" || $0 == ":" }
        }
        let lengthBeforeZ = bytes.firstIndex { $0 == "Z" } ?? bytes.count
        if lengthBeforeZ == Self.lengthWithoutSeconds {
            bytes.insert(contentsOf: "00".utf8, at: lengthBeforeZ)
        }

        guard let spelling = bytes.withUnsafeBufferPointer(Self.init(strict:)) else { return nil }
        self = spelling
    }

    var isDate: Bool { digits.utf8.count == Self.dateLength }
}
