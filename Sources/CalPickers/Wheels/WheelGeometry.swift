import CalSupport
import Foundation

/// Where the rows of a wheel are. An offset is in points, and is 0 when row 0 is selected.
public struct WheelGeometry: Hashable, Sendable {
    private static let defaultRowHeight: Double = 44
    private static let defaultRadius: Double = 108
    private static let rowHeights: ClosedRange<Double> = 0.001...1e6
    /// The radius is held to this many rows, which bounds how many show at once.
    private static let mostRowsInRadius: Double = 1000

    /// The height of a row.
    public let rowHeight: Double
    /// The radius of the drum, which is half the height of the view.
    public let radius: Double

    /// The defaults are UIKit's. A length that is not positive and finite means its default.
    public init(rowHeight: Double = 44, radius: Double = 108) {
        let rowHeight = Self.length(rowHeight, default: Self.defaultRowHeight)
        let radius = Self.length(radius, default: Self.defaultRadius)

        self.rowHeight = rowHeight.clamped(to: Self.rowHeights)
        self.radius = min(radius, self.rowHeight * Self.mostRowsInRadius)
    }

    /// The offset at which `row` is selected.
    public func offset(ofRow row: Int) -> Double {
        Double(row) * rowHeight
    }

    /// The row of `wheel` that is nearest to `offset`.
    public func row(at offset: Double, of wheel: Wheel) -> Int {
        let row = Int(flooring: offset / rowHeight + 0.5, limit: 2 * Wheel.limit)
        return wheel.nearestRow(to: row)
    }

    /// The rows on the front half of the drum, from the top.
    public func drumRows(at offset: Double, of wheel: Wheel) -> [DrumRow] {
        guard !offset.isNaN else { return drumRows(at: 0, of: wheel) }

        let middle = row(at: offset, of: wheel)
        let rowsToRim = Int(radius * .pi / 2 / rowHeight) + 1
        let candidates = wheel.nearestRow(to: middle - rowsToRim)...wheel.nearestRow(to: middle + rowsToRim)

        return candidates.compactMap { row in
            let angle = (self.offset(ofRow: row) - offset) / radius
            let isOnFront = abs(angle) < .pi / 2
            guard isOnFront else { return nil }

            let scale = cos(angle)
            return DrumRow(row: row, angle: angle, position: radius * sin(angle), scale: scale, opacity: scale * scale)
        }
    }

    private static func length(_ length: Double, default defaultLength: Double) -> Double {
        guard length > 0, length.isFinite else { return defaultLength }
        return length
    }
}
