import CalSupport

/// The rows of one wheel, and the row that it rests on. Rows are computed, so the range costs no memory.
public struct Wheel: Hashable, Sendable {
    /// How many rows a cyclic wheel has. Its values repeat along them.
    package static let virtualRowCount = 10_000
    /// Numbers are held to this, so that no arithmetic on rows can overflow.
    static let limit = 1 << 40
    private static let cycleLengths = 1...1000

    /// The values that the rows stand for.
    public let values: ClosedRange<Int>
    /// Whether the first value follows the last.
    public let isCyclic: Bool
    /// The selected row.
    public private(set) var row = 0

    /// A wheel that repeats `0..<length`, resting on `value` in the middle of its rows. `length` is held to 1...1000.
    public init(cycleLength length: Int, value: Int = 0) {
        let length = length.clamped(to: Self.cycleLengths)
        values = 0...length - 1
        isCyclic = true
        row = row(for: value, near: Self.virtualRowCount / 2)
    }

    /// A wheel with one row for each of `values`, resting on the one nearest to `value`.
    public init(values: ClosedRange<Int>, value: Int) {
        self.values = values.lowerBound.limited(to: Self.limit)...values.upperBound.limited(to: Self.limit)
        isCyclic = false
        row = row(for: value)
    }

    /// How many rows there are: 10,000 if it is cyclic.
    public var rowCount: Int { isCyclic ? Self.virtualRowCount : values.count }

    /// The value of the selected row.
    public var value: Int { value(atRow: row) }

    /// The value of a row. Past the ends of a finite wheel it is that of the nearest row.
    public func value(atRow row: Int) -> Int {
        isCyclic ? row.modulo(values.count) : values.lowerBound + nearestRow(to: row)
    }

    /// The row with `value` that the shortest turn reaches.
    public func row(for value: Int) -> Int {
        row(for: value, near: row)
    }

    /// Comes to rest on `row`. A cyclic wheel is recentred on the same value, so it never runs out of rows.
    public mutating func rest(onRow row: Int) {
        self.row = self.row(for: value(atRow: row), near: rowCount / 2)
    }

    /// Turns the short way to `value`.
    public mutating func turn(to value: Int) {
        row = row(for: value)
    }

    /// The nearest row that exists.
    func nearestRow(to row: Int) -> Int {
        row.clamped(to: 0...rowCount - 1)
    }

    /// A cyclic wheel of another length that stands on the same row.
    func resized(to length: Int) -> Wheel {
        var wheel = Wheel(cycleLength: length)
        wheel.row = row
        return wheel
    }

    private func row(for value: Int, near start: Int) -> Int {
        guard isCyclic else { return value.clamped(to: values) - values.lowerBound }

        let length = values.count
        let rowsForward = (value.modulo(length) - start).modulo(length)
        var row = start + rowsForward
        let isShorterBackwards = rowsForward * 2 > length
        if isShorterBackwards {
            row -= length
        }

        // Near an end of the rows, only the long way round may exist.
        if row < 0 {
            row += length
        } else if row >= rowCount {
            row -= length
        }
        return row
    }
}

/// A table view allocates for each row, so a long range is shown a part at a time.
extension Wheel {
    /// The rows that a window keeps on each side of the choice: more than a flick passes.
    private static let windowMargin = 1000

    /// A wheel on as much of `all` as the limit on rows allows, with `value` as near to its middle as can be.
    init(windowOn all: ClosedRange<Int>, around value: Int) {
        let count = min(all.count, Self.virtualRowCount)
        let lastStart = all.upperBound - count + 1
        let start = (value - count / 2).clamped(to: all.lowerBound...lastStart)
        self.init(values: start...start + count - 1, value: value)
    }

    /// Whether the rows hold `value`, and on each side of it either the margin or all that there is.
    func hasRoom(around value: Int, of all: ClosedRange<Int>) -> Bool {
        let wanted = (value - Self.windowMargin...value + Self.windowMargin).clamped(to: all)
        return values.contains(wanted.lowerBound) && values.contains(wanted.upperBound)
    }
}
