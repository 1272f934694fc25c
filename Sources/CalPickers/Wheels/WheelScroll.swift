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

    /// A scroll view that keeps 99.8% of its speed each millisecond goes as far as this many seconds at full speed.
    private static let coastingTime: Double = 0.499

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
        release(towards: offset + velocity * Self.coastingTime)
    }

    /// Lets go where a scroll view proposes to stop at `target`, and returns the row's edge to stop at instead.
    public mutating func release(towards target: Double) -> Double {
        var stop = target
        if stop.isNaN {
            stop = offset
        }

        let row = geometry.row(at: stop, of: wheel)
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
