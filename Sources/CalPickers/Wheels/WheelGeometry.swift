import CalSupport
import Foundation

/// Where the rows of a wheel are. An offset is in points, and is 0 when row 0 is selected.
public struct WheelGeometry: Hashable, Sendable {
    /// One row as it looks on a drum.
    public struct DrumRow: Hashable, Sendable {
        /// The row of the wheel.
        public let row: Int
        /// Radians from the front of the drum; later rows are positive.
        public let angle: Double
        /// Points from the middle of the drum to the middle of the row.
        public let position: Double
        /// The share of its height that shows.
        public let scale: Double
        /// 1 at the front, fading to 0 at the rim.
        public let opacity: Double
    }

    /// The height of a row.
    public let rowHeight: Double
    /// The radius of the drum, which is half the height of the view.
    public let radius: Double

    /// The defaults are UIKit's. A length that is not positive and finite means its default.
    public init(rowHeight: Double = 44, radius: Double = 108) {
        self.rowHeight = rowHeight > 0 && rowHeight.isFinite ? rowHeight.clamped(to: 0.001...1e6) : 44
        self.radius = min(radius > 0 && radius.isFinite ? radius : 108, self.rowHeight * 1000)
    }

    /// The offset at which `row` is selected.
    public func offset(ofRow row: Int) -> Double { Double(row) * rowHeight }

    /// The row of `wheel` that is nearest to `offset`.
    public func row(at offset: Double, of wheel: Wheel) -> Int {
        wheel.held(Int(flooring: offset / rowHeight + 0.5, limit: 2 * Wheel.limit))
    }

    /// The rows on the front half of the drum, from the top.
    public func drumRows(at offset: Double, of wheel: Wheel) -> [DrumRow] {
        let offset = offset.isNaN ? 0 : offset
        let (middle, reach) = (row(at: offset, of: wheel), Int(radius * .pi / 2 / rowHeight) + 1)
        return (wheel.held(middle - reach)...wheel.held(middle + reach)).compactMap { row in
            let angle = (self.offset(ofRow: row) - offset) / radius
            guard abs(angle) < .pi / 2 else { return nil }
            let scale = cos(angle)
            return DrumRow(row: row, angle: angle, position: radius * sin(angle), scale: scale, opacity: scale * scale)
        }
    }
}
