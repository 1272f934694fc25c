/// A row of digit wheels and separators, and the numbers that it can show.
///
/// Each digit is worth all the values of the digits after it, so `MM:SS` counts seconds: 11:23 is 683.
public struct DigitFormat: Hashable, Sendable {
    /// One wheel.
    public enum Part: Hashable, Sendable {
        case zeroToNine, zeroToFive, colon, decimalPoint

        /// How many rows differ. A separator has one.
        var radix: Int { self == .zeroToNine ? 10 : self == .zeroToFive ? 6 : 1 }

        func title(ofRow row: Int) -> String { self == .colon ? ":" : self == .decimalPoint ? "." : String(row) }
    }

    /// `999.99`.
    public static let decimal: DigitFormat = DigitFormat(
        checked: [.zeroToNine, .zeroToNine, .zeroToNine, .decimalPoint, .zeroToNine, .zeroToNine], units: "")
    /// `MM:SS`, in seconds up to 59:59.
    public static let minutesSeconds: DigitFormat = DigitFormat(checked: sixty + [.colon] + sixty, units: "min:sec")
    /// `HH:MM:SS`, in seconds up to 99:59:59.
    public static let hoursMinutesSeconds: DigitFormat = DigitFormat(
        checked: [.zeroToNine, .zeroToNine, .colon] + minutesSeconds.parts, units: "hr:min:sec")

    private static let sixty: [Part] = [.zeroToFive, .zeroToNine]

    /// The wheels, from the left.
    public let parts: [Part]
    /// The label for the units, such as `min:sec`.
    public var units: String

    /// A format with 1 to 15 digits, which a `Double` holds exactly, and at most one decimal point.
    public init(_ parts: [Part], units: String = "") throws(PickerError) {
        guard (1...15).contains(parts.count { $0.radix > 1 }) else {
            throw PickerError(.invalidFormat, "a format needs from 1 to 15 digits")
        }
        guard parts.drop(while: { $0 != .decimalPoint }).dropFirst().allSatisfy({ $0 == .zeroToNine }) else {
            throw PickerError(.invalidFormat, "only digits from 0 to 9 may follow the decimal point")
        }
        self.init(checked: parts, units: units)
    }

    private init(checked parts: [Part], units: String) {
        (self.parts, self.units) = (parts, units)
    }

    /// The greatest value. The least is 0.
    public var maximum: Double { uncheckedValue(of: parts.map { $0.radix - 1 }) }

    /// The row of each part that shows `value`; 0 for a separator. A value that does not fit is an error.
    public func rows(for value: Double) throws(PickerError) -> [Int] {
        guard value >= 0, value <= maximum else {
            let greatest = text(of: parts.map { $0.radix - 1 })
            throw PickerError(.doesNotFit, "\(value) does not fit the wheels, which run from 0 to \(greatest)")
        }
        var rest = Int((value * scale).rounded())
        // The slack forgives only binary rounding, as in 0.1 + 0.2.
        guard abs(Double(rest) / scale - value) <= 2 * value.ulp else {
            throw PickerError(.doesNotFit, "\(value) has more decimal places than the wheels; round it first")
        }
        var rows: [Int] = []
        for part in parts.reversed() {
            rows.append(rest % part.radix)
            rest /= part.radix
        }
        return rows.reversed()
    }

    /// The value that `rows` show, given one for each part.
    public func value(ofRows rows: [Int]) throws(PickerError) -> Double {
        guard rows.count == parts.count, zip(rows, parts).allSatisfy({ (0..<$1.radix).contains($0) }) else {
            let greatest = parts.map { $0.radix - 1 }
            throw PickerError(.invalidRows, "the rows \(rows) do not fit; give one for each part, up to \(greatest)")
        }
        return uncheckedValue(of: rows)
    }

    func uncheckedValue(of rows: [Int]) -> Double {
        Double(zip(rows, parts).reduce(0) { $0 * $1.1.radix + $1.0 }) / scale
    }

    func text(of rows: [Int]) -> String { zip(rows, parts).map { $1.title(ofRow: $0) }.joined() }

    /// How many steps of the last wheel make 1.
    private var scale: Double { Double(parts.drop { $0 != .decimalPoint }.reduce(1) { $0 * $1.radix }) }
}
