/// Hands back cells that have left the view, so that paging makes no new ones.
///
/// ```swift
/// var pool = ReusePool<DayView>()
/// let view = pool.dequeue { DayView() }
/// pool.recycle(view)
/// ```
public struct ReusePool<Cell> {
    private var spare: [Cell] = []
    /// How many cells have been made.
    public private(set) var createdCount = 0

    /// An empty pool.
    public init() {}

    /// How many cells wait to be used again.
    public var spareCount: Int { spare.count }

    /// A spare cell as it was left, or else a new one from `make`.
    public mutating func dequeue(orMake make: () throws -> Cell) rethrows -> Cell {
        if let cell = spare.popLast() {
            return cell
        }

        let cell = try make()
        createdCount += 1
        return cell
    }

    /// Takes back a cell that has left the view.
    public mutating func recycle(_ cell: Cell) {
        spare.append(cell)
    }

    /// Takes back cells that have left the view.
    public mutating func recycle(contentsOf cells: some Sequence<Cell>) {
        spare.append(contentsOf: cells)
    }

    /// Lets go of the spare cells, as when memory is short.
    public mutating func removeAll() {
        spare.removeAll()
    }
}

extension ReusePool: Sendable where Cell: Sendable {}
