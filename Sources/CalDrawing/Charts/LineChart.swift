import Foundation

/// A line through any points, on axes with round numbers that fit them.
///
/// ```swift
/// let points = [CGPoint(x: 1, y: -2.5), CGPoint(x: 3, y: 11), CGPoint(x: 2, y: 4)]
/// let svg = LineChart(points, title: "Temperature", unit: "°C").drawing().svg
/// ```
public struct LineChart: Hashable, Sendable {
    private static let widestLabel: CGFloat = 160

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
        plot.draw(line.runs, over: levels, withDots: heights.count <= Plot.mostDots, on: &page)
        return page.list
    }

    private func withUnit(_ number: String) -> String {
        guard !unit.isEmpty else { return number }
        return "\(number) \(unit)"
    }

    private func measured(_ label: String, on page: Page) -> DrawingText {
        let text = DrawingText(label, at: .zero, size: Plot.labelSize, color: page.theme.softInk)
        return text.fitted(toWidth: Self.widestLabel)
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
