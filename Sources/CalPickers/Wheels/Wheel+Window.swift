import CalSupport

/// A table view allocates for each row, so a long range is shown a part at a time.
extension Wheel {
    /// The rows that a window keeps on each side of the choice: more than a flick passes.
    private static let windowMargin: Int = 1000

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
