import CalSupport

/// The digits of a date or time. A date may have a stray `Z`, which means nothing.
struct TimeSpelling {
    private static var dateLength: Int { "YYYYMMDD".utf8.count }
    private static var timeLength: Int { "YYYYMMDDTHHMMSS".utf8.count }

    /// `YYYYMMDD` or `YYYYMMDDTHHMMSS`. Whether there is such a day is not checked.
    let digits: String
    /// Whether it is a time in UTC.
    let isUTC: Bool

    /// Fails if `written` does not have the shape of a date or time. Stored text may still hold a ``LooseTime``.
    init?(_ written: ByteView) {
        guard let spelling = Self(strict: written) ?? Self(loose: String(utf8: written)) else { return nil }
        self = spelling
    }

    init?(_ written: String) {
        guard let spelling = written.withBytes({ Self($0) }) else { return nil }
        self = spelling
    }

    private init?(strict bytes: ByteView) {
        guard Self.isStrict(bytes) else { return nil }
        let body = Self.withoutZ(bytes)
        digits = String(utf8: body)
        isUTC = body.count < bytes.count && body.count == Self.timeLength
    }

    private init?(loose written: String) {
        guard let time = LooseTime(written), time.offset == nil || time.offset == 0 else { return nil }
        digits = time.digits
        isUTC = time.offset != nil
    }

    var isDate: Bool { digits.utf8.count == Self.dateLength }

    static func isStrict(_ bytes: ByteView) -> Bool {
        let body = withoutZ(bytes)
        let hasTime = body.count == timeLength && body[dateLength] == "T"
        return (hasTime || body.count == dateLength) && body.indices.allSatisfy { $0 == dateLength || body[$0].isDigit }
    }

    private static func withoutZ(_ bytes: ByteView) -> ByteView {
        guard bytes.last == UInt8(ascii: "Z") else { return bytes }
        return bytes.view(..<(bytes.count - 1))
    }
}
