import CalSupport
import Foundation

/// A line through any points, on axes with round numbers that fit them.
///
/// ```swift
/// let points = [CGPoint(x: 1, y: -2.5), CGPoint(x: 3, y: 11), CGPoint(x: 2, y: 4)]
/// let svg = LineChart(points, title: "Temperature", unit: "°C").drawing().svg
/// ```
public struct LineChart: Hashable, Sendable {
    private static let maxLabelWidth: CGFloat = 160

    /// The values, which are joined in the order of `x`. Greater `y` is higher.
    ///
    /// A `y` that is not finite leaves a gap in the line, and a point whose `x` is not finite is left out. Very many
    /// points are thinned to what can be seen, with every peak kept.
    public var points: [CGPoint]
    /// The heading.
    public var title: String
    /// What follows each number on the vertical axis.
    public var unit: String
    /// Whether the page is mirrored, so that `x` grows to the left.
    public var isRightToLeft: Bool

    /// A chart of `points`.
    public init(_ points: [CGPoint], title: String, unit: String = "", isRightToLeft: Bool = false) {
        self.points = points
        self.title = title
        self.unit = unit
        self.isRightToLeft = isRightToLeft
    }

    /// The chart as a drawing.
    public func drawing(_ style: SheetStyle = SheetStyle()) -> DisplayList {
        var page = Page(title: title, style: style, isRightToLeft: isRightToLeft)

        let ordered = points.filter(\.x.isFinite).sorted { $0.x < $1.x }
        let heights = ordered.map { Double($0.y) }.filter(\.isFinite)
        let xScale = ChartScale(holding: ordered.map { Double($0.x) })
        let yScale = ChartScale(holding: heights)

        let yLabels = yScale.labels.map { measured(withUnit($0), on: page) }
        let xLabels = xScale.labels.map { measured($0, on: page) }
        let overhangs = yLabels.map { $0.estimatedWidth + Plot.labelGap } + xLabels.map { $0.estimatedWidth / 2 }
        let plot = Plot(in: page.body, sideRoom: overhangs.max() ?? 0)
        drawTicks(xLabels, of: plot, on: &page)

        var line = ChartLine()
        for point in ordered {
            guard point.y.isFinite else {
                line.addGap()
                continue
            }

            let x = plot.frame.width * CGFloat(xScale.share(of: Double(point.x)))
            let y = plot.frame.height * CGFloat(1 - yScale.share(of: Double(point.y)))
            line.add(page.point(in: plot.frame, x: x, y: y))
        }

        let levels = Plot.Levels(labels: yLabels.map(\.string), role: .yLabel, base: yScale.baseIndex)
        plot.draw(line.runs, over: levels, withDots: heights.count <= Plot.maxDots, on: &page)
        return page.list
    }

    private func withUnit(_ number: String) -> String {
        unit.isEmpty ? number : "\(number) \(unit)"
    }

    private func measured(_ label: String, on page: Page) -> DrawingText {
        let text = DrawingText(label, at: .zero, size: Plot.labelSize, color: page.theme.softInk)
        return text.fitted(toWidth: Self.maxLabelWidth)
    }

    /// Where long numbers would run together, only some of the ticks get theirs.
    private func drawTicks(_ labels: [DrawingText], of plot: Plot, on page: inout Page) {
        let spacing = plot.frame.width / CGFloat(labels.count - 1)
        let neededWidth = (labels.map(\.estimatedWidth).max() ?? 0) + Plot.labelGap
        let ticksPerLabel = Int((neededWidth / spacing).rounded(.up))

        for (index, label) in labels.enumerated() {
            let x = spacing * CGFloat(index)
            plot.drawTick(x: x, on: &page)
            if index.isMultiple(of: ticksPerLabel) {
                plot.writeBelow(label.string, as: .xLabel, x: x, width: neededWidth, on: &page)
            }
        }
    }
}

/// An axis with round numbers that holds any finite values.
///
/// It counts in steps, and writes its labels from whole numbers, so that not even the greatest `Double` overflows.
private struct ChartScale {
    private static let wantedSteps: Double = 6
    /// Values that differ by less than this share of their size count as equal.
    private static let resolution = 1e-12
    /// Values nearer to 0 than this count as 0.
    private static let minMagnitude = 1e-290
    /// The share of a step by which binary rounding may carry a value past a tick.
    private static let slack = 1e-9
    /// A label that needs more zeros than this has an exponent instead.
    private static let maxZeros = 6

    /// The multiples of the step that have a tick. There are at least two.
    private let ticks: ClosedRange<Int>
    /// The step is this times ten to the ``exponent``.
    private let factor: Int
    private let exponent: Int
    private let step: Double

    init(holding values: [Double]) {
        let range = Self.widenedIfFlat((values.min() ?? 0)...(values.max() ?? 1))
        let minStep = range.upperBound / Self.wantedSteps - range.lowerBound / Self.wantedSteps

        let magnitude = log10(minStep).rounded(.down)
        let power = pow(10, magnitude)
        if let factor = [1, 2, 5].first(where: { Double($0) * power >= minStep }) {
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
        guard size > minMagnitude else { return 0...1 }

        let isFlat = range.upperBound - range.lowerBound < size * resolution
        return isFlat ? min(0, range.lowerBound)...max(0, range.upperBound) : range
    }

    /// `number` times ten to the exponent.
    private func label(of number: Int) -> String {
        guard number != 0 else { return "0" }
        guard number > 0 else { return "-" + label(of: -number) }

        let digits = String(number)
        let digitsBeforePoint = digits.count + exponent
        if (0...Self.maxZeros).contains(exponent) {
            return digits + String(repeating: "0", count: exponent)
        }
        if exponent < 0, digitsBeforePoint > -Self.maxZeros {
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

/// Takes a line's points in the order of `x`, and keeps no more of them than can be told apart.
private struct ChartLine {
    /// Of the points within so narrow a strip, the first, the last, the highest and the lowest are kept.
    private static let stripWidth: CGFloat = 0.5

    private var finishedRuns: [[CGPoint]] = []
    private var run: [CGPoint] = []
    private var strip: [CGPoint] = []
    private var followsGap = false

    /// The parts between the gaps.
    var runs: [[CGPoint]] { strip.isEmpty ? [] : finishedRuns + [run + outlineOfStrip] }

    /// A gap inside one strip is too narrow to see, and is closed.
    mutating func addGap() {
        followsGap = true
    }

    mutating func add(_ point: CGPoint) {
        if let first = strip.first, abs(point.x - first.x) >= Self.stripWidth {
            run += outlineOfStrip
            strip = []
            if followsGap {
                finishedRuns.append(run)
                run = []
            }
        }

        strip.append(point)
        followsGap = false
    }

    private var outlineOfStrip: [CGPoint] {
        let highest = strip.indices.min { strip[$0].y < strip[$1].y } ?? 0
        let lowest = strip.indices.max { strip[$0].y < strip[$1].y } ?? 0
        let kept: Set<Int> = [0, highest, lowest, strip.count - 1]
        return kept.sorted().map { strip[$0] }
    }
}
