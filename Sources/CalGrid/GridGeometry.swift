import CalDates
import CalSupport
import Foundation

/// The frames of a grid's header and cells, in points that fall on whole pixels. The origin is at the top left.
public struct GridGeometry: Hashable, Sendable {
    /// The grid.
    public let grid: MonthGrid
    /// The pixels in a point.
    public let scale: CGFloat
    private let header: Range<Int>
    private let columns: PixelAxis
    private let rows: PixelAxis

    /// Lays out `grid` with `spacing` between cells. A length that is negative or not a number counts as 0.
    public init(
        grid: MonthGrid, size: CGSize, insets: GridInsets = .zero, headerHeight: CGFloat = 0, spacing: CGFloat = 0,
        scale: CGFloat = 1
    ) {
        let display = DisplayScale(scale)
        self.grid = grid
        self.scale = display.pixelsPerPoint

        // The size rounds down, so that nothing is drawn outside it.
        let width = display.pixels(within: size.width)
        let height = display.pixels(within: size.height)

        let left = min(display.pixels(nearest: insets.left), width)
        let right = max(left, width - display.pixels(nearest: insets.right))
        let top = min(display.pixels(nearest: insets.top), height)
        let bottom = max(top, height - display.pixels(nearest: insets.bottom))
        let headerBottom = min(top + display.pixels(nearest: headerHeight), bottom)
        let gap = display.pixels(nearest: spacing)

        header = top..<headerBottom
        columns = PixelAxis(start: left, length: right - left, count: WeekGrid.dayCount, spacing: gap)
        rows = PixelAxis(start: headerBottom, length: bottom - headerBottom, count: grid.weeks.count, spacing: gap)
    }

    /// The frame of the whole header.
    public var headerFrame: CGRect { rect(x: columns.whole, y: header) }

    /// The part of the header above a column, which is held to 0...6.
    public func headerFrame(column: Int) -> CGRect {
        rect(x: columns.cell(nearest: column), y: header)
    }

    /// The frame at a row and a column from the left, or of the nearest cell that the grid has.
    public func frame(row: Int, column: Int) -> CGRect {
        rect(x: columns.cell(nearest: column), y: rows.cell(nearest: row))
    }

    /// The frame of a day's cell, if it has one.
    public func frame(of day: Day) -> CGRect? {
        guard let position = grid.position(of: day) else { return nil }
        return frame(row: position.row, column: position.column)
    }

    /// The day under `point`, or `nil` over the header, a margin, the spacing or a blank cell.
    public func day(at point: CGPoint) -> Day? {
        guard let row = index(at: point.y, on: rows), let column = index(at: point.x, on: columns) else { return nil }
        guard let cell = grid.cell(row: row, column: column), !cell.isBlank else { return nil }
        return cell.day
    }

    private func index(at position: CGFloat, on axis: PixelAxis) -> Int? {
        (0..<axis.count).first { index in
            let cell = axis.cell(nearest: index)
            return points(cell.lowerBound) <= position && position < points(cell.upperBound)
        }
    }

    private func points(_ pixels: Int) -> CGFloat {
        CGFloat(pixels) / scale
    }

    private func rect(x: Range<Int>, y: Range<Int>) -> CGRect {
        CGRect(x: points(x.lowerBound), y: points(y.lowerBound), width: points(x.count), height: points(y.count))
    }
}

/// The margins around a grid, in points.
public struct GridInsets: Hashable, Sendable {
    /// No margins.
    public static let zero = GridInsets()

    /// The margin above the header.
    public var top: CGFloat
    /// The margin on the left.
    public var left: CGFloat
    /// The margin below the last row.
    public var bottom: CGFloat
    /// The margin on the right.
    public var right: CGFloat

    /// Margins, which are 0 unless given.
    public init(top: CGFloat = 0, left: CGFloat = 0, bottom: CGFloat = 0, right: CGFloat = 0) {
        self.top = top
        self.left = left
        self.bottom = bottom
        self.right = right
    }
}

/// Turns lengths in points into whole pixels. A length that is negative or not a number has none.
package struct DisplayScale {
    private static let supported: ClosedRange<CGFloat> = 0.001...1000
    /// Lengths are held to this, so that no arithmetic on pixels can overflow.
    private static let maxPixels = 100_000_000
    /// Keeps a whole number of pixels whole when binary rounding leaves it just short.
    private static let roundingSlack = 1e-6

    package let pixelsPerPoint: CGFloat

    /// A scale that is not a positive, finite number counts as 1.
    package init(_ scale: CGFloat) {
        pixelsPerPoint = scale.isFinite && scale > 0 ? scale.clamped(to: Self.supported) : 1
    }

    func pixels(nearest points: CGFloat) -> Int {
        roundedDown(Double(points * pixelsPerPoint) + 0.5)
    }

    func pixels(within points: CGFloat) -> Int {
        roundedDown(Double(points * pixelsPerPoint) + Self.roundingSlack)
    }

    private func roundedDown(_ pixels: Double) -> Int {
        max(0, Int(flooring: pixels, limit: Self.maxPixels))
    }
}

/// A stretch of pixels divided into cells whose lengths differ by one pixel at most.
struct PixelAxis: Hashable, Sendable {
    let start: Int
    let length: Int
    let count: Int
    let spacing: Int

    init(start: Int, length: Int, count: Int, spacing: Int) {
        self.start = start
        self.length = length
        self.count = count

        let gapCount = max(count - 1, 1)
        self.spacing = min(spacing, length / gapCount)
    }

    var whole: Range<Int> { start..<start + length }

    /// The pixels of the cell at `index`, or of the nearest cell that there is.
    func cell(nearest index: Int) -> Range<Int> {
        let index = index.clamped(to: 0...count - 1)
        let roomForCells = length - spacing * (count - 1)
        let offset = start + spacing * index

        let cellStart = offset + roomForCells * index / count
        let cellEnd = offset + roomForCells * (index + 1) / count
        return cellStart..<cellEnd
    }
}
