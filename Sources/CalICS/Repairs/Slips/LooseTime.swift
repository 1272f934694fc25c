import CalDates
import CalSupport

/// A date or time as scripts write them: with dashes and colons, in lower case, without seconds, with a fraction of
/// one, or with an offset.
struct LooseTime {
    static var longestSpelling: Int { 48 }
    /// The digits that may run on after the seconds: milliseconds, microseconds, ticks or nanoseconds.
    private static let lengthsOfFractions: [Int] = [0, 3, 6, 7, 9]

    /// `YYYYMMDD`. Whether there is such a day is not checked.
    let date: String
    /// `HHMMSS`, or `nil` for a date.
    private(set) var clock: String?
    /// The seconds east of UTC, if it says.
    private(set) var offset: Int?

    init?(_ written: String) {
        guard written.utf8.count <= Self.longestSpelling else { return nil }
        var rest = written.utf8.trimmed.map(\.uppercased)[...]

        guard let date = Self.digits(takenFrom: &rest, groups: [4, 2, 2], separator: "-") else { return nil }
        self.date = date
        guard !rest.isEmpty, !rest.elementsEqual("Z".utf8) else { return }

        if rest.first == UInt8(ascii: "T") || rest.first == .space {
            rest.removeFirst()
        }
        if let clock = Self.digits(takenFrom: &rest, groups: [2, 2, 2], separator: ":") {
            self.clock = clock
            guard Self.passFraction(in: &rest) else { return nil }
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
    var digits: String {
        guard let clock else { return date }
        return date + "T" + clock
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

    private static func passFraction(in text: inout ArraySlice<UInt8>) -> Bool {
        let hasPoint = text.first == UInt8(ascii: ".")
        if hasPoint {
            text.removeFirst()
        }
        let length = text.prefix(while: \.isDigit).count
        text.removeFirst(length)
        return hasPoint || lengthsOfFractions.contains(length)
    }
}
