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

    private static let defaultRowHeight: Double = 44
    private static let defaultRadius: Double = 108
    private static let rowHeights: ClosedRange<Double> = 0.001...1e6
    /// The radius is held to this many rows, which bounds how many show at once.
    private static let maxRowsInRadius: Double = 1000

    /// The height of a row.
    public let rowHeight: Double
    /// The radius of the drum, which is half the height of the view.
    public let radius: Double

    /// The defaults are UIKit's. A length that is not positive and finite means its default.
    public init(rowHeight: Double = 44, radius: Double = 108) {
        let rowHeight = Self.length(rowHeight, default: Self.defaultRowHeight)
        let radius = Self.length(radius, default: Self.defaultRadius)

        self.rowHeight = rowHeight.clamped(to: Self.rowHeights)
        self.radius = min(radius, self.rowHeight * Self.maxRowsInRadius)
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
        length > 0 && length.isFinite ? length : defaultLength
    }
}

/// Sticky scrolling: one gesture on a wheel, from the first touch until it settles on a row.
///
/// ```swift
/// var scroll = WheelScroll(picker.wheels[0])
/// scroll.drag(to: offset)
/// let target = scroll.release(velocity: 300)  // Animate to this offset, and then:
/// if let row = scroll.settle() { picker.settle(wheel: 0, onRow: row) }
/// ```
public struct WheelScroll: Hashable, Sendable {
    private enum Phase: Hashable {
        case resting, dragging
        case coasting(toRow: Int)
    }

    /// Where the rows are.
    public let geometry: WheelGeometry
    /// How far the wheel is scrolled.
    public private(set) var offset: Double
    private let wheel: Wheel
    private var phase: Phase = .resting

    /// Starts at rest on the wheel's selected row.
    public init(_ wheel: Wheel, geometry: WheelGeometry = WheelGeometry()) {
        self.wheel = wheel
        self.geometry = geometry
        offset = geometry.offset(ofRow: wheel.row)
    }

    /// The rows that show at the present offset.
    public var drumRows: [WheelGeometry.DrumRow] { geometry.drumRows(at: offset, of: wheel) }

    /// Follows a finger, which also catches a coasting wheel. Nothing is selected yet.
    public mutating func drag(to offset: Double) {
        if offset.isFinite {
            self.offset = offset
        }
        phase = .dragging
    }

    /// Lets go at `velocity` points a second, and returns the offset to coast to: always a row's edge.
    public mutating func release(velocity: Double = 0) -> Double {
        release(towards: offset.coasted(at: velocity))
    }

    /// Lets go where a scroll view proposes to stop at `target`, and returns the row's edge to stop at instead.
    public mutating func release(towards target: Double) -> Double {
        let row = geometry.row(at: target.isNaN ? offset : target, of: wheel)
        phase = .coasting(toRow: row)
        return geometry.offset(ofRow: row)
    }

    /// Ends the coasting. Returns the selected row once for each release, and otherwise `nil`.
    public mutating func settle() -> Int? {
        guard case .coasting(let row) = phase else { return nil }

        offset = geometry.offset(ofRow: row)
        phase = .resting
        return row
    }
}
