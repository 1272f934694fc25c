import CalSupport
import Foundation

/// An axis with round numbers that holds any finite values.
///
/// It counts in steps, and writes its labels from whole numbers, so that not even the greatest `Double` overflows.
struct ChartScale {
    private static let wantedSteps: Double = 6
    /// Values that differ by less than this share of their size count as equal.
    private static let resolution: Double = 1e-12
    /// Values nearer to 0 than this count as 0.
    private static let tiniest: Double = 1e-290
    /// The share of a step by which binary rounding may carry a value past a tick.
    private static let slack: Double = 1e-9
    /// A label that needs more zeros than this has an exponent instead.
    private static let mostZeros: Int = 6

    /// The multiples of the step that have a tick. There are at least two.
    private let ticks: ClosedRange<Int>
    /// The step is this times ten to the ``exponent``.
    private let factor: Int
    private let exponent: Int
    private let step: Double

    init(holding values: [Double]) {
        let range = Self.widenedIfFlat((values.min() ?? 0)...(values.max() ?? 1))
        let leastStep = range.upperBound / Self.wantedSteps - range.lowerBound / Self.wantedSteps

        let magnitude = log10(leastStep).rounded(.down)
        let power = pow(10, magnitude)
        if let factor = [1, 2, 5].first(where: { Double($0) * power >= leastStep }) {
            self.factor = factor
            exponent = Int(magnitude)
        } else {
            factor = 1
            exponent = Int(magnitude) + 1
        }
        step = Double(factor) * pow(10, Double(exponent))

        let first = (range.lowerBound / step + Self.slack).rounded(.down)
        let last = (range.upperBound / step - Self.slack).rounded(.up)
        ticks = Int(first)...Int(last)
    }

    /// The numbers at the ticks, from the least.
    var labels: [String] { ticks.map { label(of: $0 * factor) } }

    /// The index of the tick that is nearest to 0.
    var baseIndex: Int { 0.clamped(to: ticks) - ticks.lowerBound }

    /// Where a value lies, from 0 at the first tick to 1 at the last.
    func share(of value: Double) -> Double {
        let steps = value / step - Double(ticks.lowerBound)
        return (steps / Double(ticks.count - 1)).clamped(to: 0...1)
    }

    private static func widenedIfFlat(_ range: ClosedRange<Double>) -> ClosedRange<Double> {
        let size = max(abs(range.lowerBound), abs(range.upperBound))
        guard size > tiniest else { return 0...1 }

        let isFlat = range.upperBound - range.lowerBound < size * resolution
        guard isFlat else { return range }
        return min(0, range.lowerBound)...max(0, range.upperBound)
    }

    /// `number` times ten to the exponent.
    private func label(of number: Int) -> String {
        guard number != 0 else { return "0" }
        guard number > 0 else { return "-" + label(of: -number) }

        let digits = String(number)
        let digitsBeforePoint = digits.count + exponent
        if (0...Self.mostZeros).contains(exponent) {
            return digits + String(repeating: "0", count: exponent)
        }
        if exponent < 0, digitsBeforePoint > -Self.mostZeros {
            let padded = String(repeating: "0", count: max(0, 1 - digitsBeforePoint)) + digits
            return padded.dropLast(-exponent) + "." + padded.suffix(-exponent)
        }

        var mantissa = digits
        while mantissa.hasSuffix("0") {
            mantissa.removeLast()
        }
        if mantissa.count > 1 {
            mantissa.insert(".", at: mantissa.index(after: mantissa.startIndex))
        }
        return "\(mantissa)e\(digitsBeforePoint - 1)"
    }
}
