import CalDates
import CalSupport

/// The digits of a date or time. A date may have a stray `Z`, which means nothing.
package struct TimeSpelling {
    private static let dateLength = "YYYYMMDD".utf8.count
    private static let timeLength = "YYYYMMDDTHHMMSS".utf8.count

    /// `YYYYMMDD` or `YYYYMMDDTHHMMSS`. Whether there is such a day is not checked.
    package let digits: String
    /// Whether it is a time in UTC.
    package let isUTC: Bool

    /// Fails if `written` does not have the shape of a date or time. Stored text may still hold a ``LooseTime``.
    package init?(_ written: String) {
        let bytes = ArraySlice(written.utf8)
        if let digits = Self.digits(ofStandard: bytes) {
            self.digits = String(utf8: digits)
            isUTC = bytes.count > Self.timeLength
        } else if let time = LooseTime(written), time.offset == nil || time.offset == 0 {
            digits = time.digits
            isUTC = time.offset != nil
        } else {
            return nil
        }
    }

    package var isDate: Bool { digits.utf8.count == Self.dateLength }

    /// As RFC 5545 spells it.
    var standard: String { isUTC ? digits + "Z" : digits }

    /// All but the `Z` of a date or time that is spelled as the standard says, or else `nil`.
    static func digits(ofStandard bytes: ArraySlice<UInt8>) -> ArraySlice<UInt8>? {
        let digits = bytes.last == UInt8(ascii: "Z") ? bytes.dropLast() : bytes
        let separator = digits.startIndex + dateLength
        let hasShape = digits.count == dateLength || (digits.count == timeLength && digits[separator] == "T")
        return hasShape && digits.indices.allSatisfy { $0 == separator || digits[$0].isDigit } ? digits : nil
    }
}

/// A date or time as scripts write them: with dashes and colons, in lower case, without seconds, with a fraction of
/// one, or with an offset.
struct LooseTime {
    static let maxLength = 48
    /// The digits that may run on after the seconds: milliseconds, microseconds, ticks or nanoseconds.
    private static let lengthsOfFractions = [0, 3, 6, 7, 9]

    /// `YYYYMMDD`. Whether there is such a day is not checked.
    let date: String
    /// `HHMMSS`, or `nil` for a date.
    private(set) var clock: String?
    /// The seconds east of UTC, if it says.
    private(set) var offset: Int?

    init?(_ written: String) {
        guard written.utf8.count <= Self.maxLength else { return nil }
        var rest = written.utf8.trimmed.map(\.uppercased)[...]

        guard let date = Self.digits(takenFrom: &rest, groups: [4, 2, 2], separator: "-") else { return nil }
        self.date = date
        guard !["", "Z", "T", "TZ"].contains(String(utf8: rest)) else { return }

        if rest.first == UInt8(ascii: "T") || rest.first == .space {
            rest.removeFirst()
        }
        if let clock = Self.digits(takenFrom: &rest, groups: [2, 2, 2], separator: ":") {
            self.clock = clock
            guard Self.skipFraction(in: &rest) else { return nil }
        } else if let hourAndMinute = Self.digits(takenFrom: &rest, groups: [2, 2], separator: ":") {
            clock = hourAndMinute + "00"
        } else {
            return nil
        }

        guard !rest.isEmpty else { return }
        offset = OffsetName.seconds(in: String(utf8: rest))
        guard offset != nil else { return nil }
    }

    /// `YYYYMMDD` or `YYYYMMDDTHHMMSS`, as it is written.
    var digits: String { clock.map { date + "T" + $0 } ?? date }

    /// The time as it is written, or `nil` if it is a date or does not exist.
    var wallTime: WallTime? {
        guard let date = Int(date), let clock = clock.flatMap({ Int($0) }),
            let day = Day(year: date / 10_000, month: date / 100 % 100, day: date % 100)
        else { return nil }
        return WallTime(day, writtenHour: clock / 10_000, minute: clock / 100 % 100, second: clock % 100)
    }

    /// Takes groups of digits, which may have a separator between them, or else nothing.
    private static func digits(takenFrom text: inout ArraySlice<UInt8>, groups: [Int], separator: Unicode.Scalar)
        -> String?
    {
        var rest = text
        var digits: [UInt8] = []
        for length in groups {
            if !digits.isEmpty, rest.first == UInt8(ascii: separator) {
                rest.removeFirst()
            }
            let group = rest.prefix(length)
            guard group.count == length, group.allSatisfy(\.isDigit) else { return nil }
            digits += group
            rest.removeFirst(length)
        }
        text = rest
        return String(utf8: digits)
    }

    private static func skipFraction(in text: inout ArraySlice<UInt8>) -> Bool {
        let hasPoint = text.first == UInt8(ascii: ".")
        if hasPoint {
            text.removeFirst()
        }
        let length = text.prefix(while: \.isDigit).count
        text.removeFirst(length)
        return hasPoint || lengthsOfFractions.contains(length)
    }
}

extension String {
    /// A duration in upper case and without blanks, or `nil` if the text does not start as one does.
    var tidiedAsDuration: String? {
        let maxLength = 63
        guard utf8.count <= maxLength else { return nil }

        let text = trimmed.asciiUppercased
        let firstAfterSign = text.utf8.first { $0 != "+" && $0 != "-" }
        return firstAfterSign == UInt8(ascii: "P") ? text : nil
    }
}
