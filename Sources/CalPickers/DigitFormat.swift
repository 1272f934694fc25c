import Foundation

/// A row of digit wheels and separators, and the numbers that it can show.
///
/// Each digit is worth all the values of the digits after it, so `MM:SS` counts seconds: 11:23 is 683.
public struct DigitFormat: Hashable, Sendable {
    /// One wheel.
    public enum Part: Hashable, Sendable {
        case zeroToNine, zeroToFive, colon, decimalPoint

        /// How many rows differ. A separator has one.
        var radix: Int {
            switch self {
            case .zeroToNine: 10
            case .zeroToFive: 6
            case .colon, .decimalPoint: 1
            }
        }

        var isDigit: Bool { radix > 1 }

        func title(ofRow row: Int) -> String {
            switch self {
            case .zeroToNine, .zeroToFive: String(row)
            case .colon: ":"
            case .decimalPoint: "."
            }
        }
    }

    /// `999.99`.
    public static let decimal = DigitFormat(
        checked: [.zeroToNine, .zeroToNine, .zeroToNine, .decimalPoint, .zeroToNine, .zeroToNine], units: "")
    /// `MM:SS`, in seconds up to 59:59.
    public static let minutesSeconds = DigitFormat(checked: sixty + [.colon] + sixty, units: "min:sec")
    /// `HH:MM:SS`, in seconds up to 99:59:59.
    public static let hoursMinutesSeconds = DigitFormat(
        checked: [.zeroToNine, .zeroToNine, .colon] + minutesSeconds.parts, units: "hr:min:sec")

    private static let sixty: [Part] = [.zeroToFive, .zeroToNine]
    private static let maxDigits = 15

    /// The wheels, from the left.
    public let parts: [Part]
    /// The label for the units, such as `min:sec`.
    public var units: String

    /// A format with 1 to 15 digits, which a `Double` holds exactly, and at most one decimal point.
    public init(_ parts: [Part], units: String = "") throws(PickerError) {
        let digitCount = parts.count(where: \.isDigit)
        guard (1...Self.maxDigits).contains(digitCount) else {
            throw PickerError(.invalidFormat, "a format needs from 1 to \(Self.maxDigits) digits")
        }
        guard Self.decimalPlaces(of: parts).allSatisfy({ $0 == .zeroToNine }) else {
            throw PickerError(.invalidFormat, "only digits from 0 to 9 may follow the decimal point")
        }

        self.init(checked: parts, units: units)
    }

    private init(checked parts: [Part], units: String) {
        self.parts = parts
        self.units = units
    }

    /// The greatest value. The least is 0.
    public var maximum: Double { uncheckedValue(of: greatestRows) }

    /// The row of each part that shows `value`; 0 for a separator. A value that does not fit is an error.
    public func rows(for value: Double) throws(PickerError) -> [Int] {
        guard value >= 0, value <= maximum else {
            let greatest = text(of: greatestRows)
            throw PickerError(.doesNotFit, "\(value) does not fit the wheels, which run from 0 to \(greatest)")
        }

        guard let steps = wholeSteps(in: value) else {
            throw PickerError(.doesNotFit, "\(value) has more decimal places than the wheels; round it first")
        }
        return rows(ofSteps: steps)
    }

    /// A value that the wheels can show: rounded to the last digit, and held to the range from 0 to ``maximum``.
    ///
    /// Not-a-number gives 0. A value counts as the decimal that it is written as, so 1.005 is halfway to 1.01.
    public func rounded(_ value: Double, rule: FloatingPointRoundingRule = .toNearestOrAwayFromZero) -> Double {
        uncheckedValue(of: rows(rounding: value, rule: rule))
    }

    func rows(rounding value: Double, rule: FloatingPointRoundingRule) -> [Int] {
        guard value > 0 else { return rows(ofSteps: 0) }
        guard value < maximum else { return greatestRows }
        if let steps = wholeSteps(in: value) {
            return rows(ofSteps: steps)
        }

        let halfway = (value * stepsPerUnit).rounded(.down) + 0.5
        let steps = halfway / stepsPerUnit == value ? halfway : value * stepsPerUnit
        return rows(ofSteps: Int(steps.rounded(rule)))
    }

    /// The steps of the last wheel that make a value within the range, unless it lies between two.
    private func wholeSteps(in value: Double) -> Int? {
        let steps = (value * stepsPerUnit).rounded()
        // The slack forgives only binary rounding, as in 0.1 + 0.2.
        guard abs(steps / stepsPerUnit - value) <= 2 * value.ulp else { return nil }
        return Int(steps)
    }

    private func rows(ofSteps steps: Int) -> [Int] {
        var rows: [Int] = []
        var rest = steps
        for part in parts.reversed() {
            rows.append(rest % part.radix)
            rest /= part.radix
        }
        return rows.reversed()
    }

    /// The value that `rows` show, given one for each part.
    public func value(ofRows rows: [Int]) throws(PickerError) -> Double {
        let rowsExist = zip(rows, parts).allSatisfy { row, part in (0..<part.radix).contains(row) }
        guard rows.count == parts.count, rowsExist else {
            let message = "the rows \(rows) do not fit; give one for each part, up to \(greatestRows)"
            throw PickerError(.invalidRows, message)
        }
        return uncheckedValue(of: rows)
    }

    func uncheckedValue(of rows: [Int]) -> Double {
        var steps = 0
        for (row, part) in zip(rows, parts) {
            steps = steps * part.radix + row
        }
        return Double(steps) / stepsPerUnit
    }

    func text(of rows: [Int]) -> String {
        zip(rows, parts).map { row, part in part.title(ofRow: row) }.joined()
    }

    private var greatestRows: [Int] { parts.map { $0.radix - 1 } }

    /// How many steps of the last wheel make 1.
    private var stepsPerUnit: Double { Double(Self.decimalPlaces(of: parts).map(\.radix).reduce(1, *)) }

    /// The parts after the first decimal point.
    private static func decimalPlaces(of parts: [Part]) -> ArraySlice<Part> {
        parts.drop { $0 != .decimalPoint }.dropFirst()
    }
}

/// A digit format that cannot work, or a value that a format cannot show.
public struct PickerError: Error, Hashable, Sendable, CustomStringConvertible, LocalizedError {
    /// The kinds of failure.
    public enum Kind: Hashable, Sendable {
        case invalidFormat, doesNotFit, invalidRows
    }

    /// What kind of failure it is.
    public let kind: Kind
    /// The cause and the remedy, for a person to read.
    public let description: String

    /// The same text as ``description``.
    public var errorDescription: String? { description }

    init(_ kind: Kind, _ description: String) {
        self.kind = kind
        self.description = description
    }
}
