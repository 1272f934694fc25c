import CalSupport

/// Gives columns to events that overlap, directly or through others. They are added in order of their starts.
struct ColumnCluster {
    /// An event in its column. The one that ends first is the least.
    struct Member: Comparable {
        let index: Int
        let column: Int
        let last: Int

        static func < (first: Member, second: Member) -> Bool {
            first.last < second.last
        }
    }

    private(set) var members: [Member] = []
    private(set) var columnCount: Int = 0
    private var running: MinHeap<Member> = MinHeap()
    private var freeColumns: MinHeap<Int> = MinHeap()

    /// Whether the cluster has events, and all of them are over.
    var hasEnded: Bool { !members.isEmpty && running.least == nil }

    mutating func releaseColumns(endingBefore unit: Int) {
        while let member = running.least, member.last < unit {
            running.removeLeast()
            freeColumns.insert(member.column)
        }
    }

    /// Puts an event in the first free column, or else in a new one.
    mutating func add(index: Int, until last: Int) {
        let column = freeColumns.removeLeast() ?? columnCount
        columnCount = max(columnCount, column + 1)

        let member = Member(index: index, column: column, last: last)
        members.append(member)
        running.insert(member)
    }
}
