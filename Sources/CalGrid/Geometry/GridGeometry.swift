import CalDates
import CalSupport
import Foundation

#if canImport(CoreGraphics)
    import CoreGraphics
#endif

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
        let scale: CGFloat = scale.isFinite && scale > 0 ? scale.clamped(to: 0.001...1000) : 1
        func pixels(_ points: CGFloat, bias: Double = 0.5) -> Int {
            max(0, Int(flooring: Double(points * scale) + bias, limit: 100_000_000))
        }
        // The size rounds down, so that nothing is drawn outside it.
        let (width, height) = (pixels(size.width, bias: 1e-6), pixels(size.height, bias: 1e-6))
        let (left, top) = (min(pixels(insets.left), width), min(pixels(insets.top), height))
        let (right, bottom) = (max(left, width - pixels(insets.right)), max(top, height - pixels(insets.bottom)))
        let firstRow = min(top + pixels(headerHeight), bottom)
        (self.grid, self.scale) = (grid, scale)
        header = top..<firstRow
        columns = PixelAxis(start: left, length: right - left, count: 7, spacing: pixels(spacing))
        rows = PixelAxis(start: firstRow, length: bottom - firstRow, count: grid.weeks.count, spacing: pixels(spacing))
    }

    /// The frame of the whole header.
    public var headerFrame: CGRect { rect(columns.whole, header) }

    /// The part of the header above a column, which is held to 0...6.
    public func headerFrame(column: Int) -> CGRect { rect(columns[column.clamped(to: 0...6)], header) }

    /// The frame at a row and a column from the left, or of the nearest cell that the grid has.
    public func frame(row: Int, column: Int) -> CGRect {
        rect(columns[column.clamped(to: 0...6)], rows[row.clamped(to: 0...rows.count - 1)])
    }

    /// The frame of a day's cell, if it has one.
    public func frame(of day: Day) -> CGRect? {
        grid.position(of: day).map { frame(row: $0.row, column: $0.column) }
    }

    /// The day under `point`, or `nil` over the header, a margin, the spacing or a blank cell.
    public func day(at point: CGPoint) -> Day? {
        guard let row = index(at: point.y, on: rows), let column = index(at: point.x, on: columns),
            let cell = grid.cell(row: row, column: column), !cell.isBlank
        else { return nil }
        return cell.day
    }

    private func index(at position: CGFloat, on axis: PixelAxis) -> Int? {
        (0..<axis.count).first { points(axis[$0].lowerBound) <= position && position < points(axis[$0].upperBound) }
    }

    private func points(_ pixels: Int) -> CGFloat { CGFloat(pixels) / scale }

    private func rect(_ x: Range<Int>, _ y: Range<Int>) -> CGRect {
        CGRect(x: points(x.lowerBound), y: points(y.lowerBound), width: points(x.count), height: points(y.count))
    }
}
