import CalSupport

/// Puts the overlapping timed events of a day side by side.
public enum TimeColumns {
    /// Where an event goes.
    public struct Placement: Hashable, Sendable {
        /// The column, from 0.
        public let column: Int
        /// The columns of the event's cluster: the events that overlap it, directly or through others.
        public let columnCount: Int
    }

    /// An interval in its column. The one that ends first is the least.
    private struct Member: Comparable {
        let index: Int
        let column: Int
        let last: Int

        static func < (first: Member, second: Member) -> Bool {
            first.last < second.last
        }
    }

    /// A placement for each interval, in the same order, in as few columns as possible.
    ///
    /// The unit is the caller's, such as minutes or screen rows. An empty interval counts as one unit.
    ///
    /// - Complexity: O(*n* log *n*).
    public static func arrange(_ intervals: [Range<Int>]) -> [Placement] {
        // The last unit stands for the end, which for an empty interval could lie past `Int.max`.
        let firsts = intervals.map(\.lowerBound)
        let lasts = intervals.map { $0.last ?? $0.lowerBound }
        // Earlier intervals go first, and of those the longer.
        let order = intervals.indices.sorted { (firsts[$0], lasts[$1], $0) < (firsts[$1], lasts[$0], $1) }

        var clusters: [[Member]] = []
        var running = MinHeap<Member>()
        var freeColumns = MinHeap<Int>()
        var columnCount = 0
        for index in order {
            while let member = running.least, member.last < firsts[index] {
                running.removeLeast()
                freeColumns.insert(member.column)
            }
            if running.least == nil {
                clusters.append([])
                freeColumns = MinHeap()
                columnCount = 0
            }

            let member = Member(index: index, column: freeColumns.removeLeast() ?? columnCount, last: lasts[index])
            columnCount = max(columnCount, member.column + 1)
            running.insert(member)
            clusters[clusters.count - 1].append(member)
        }
        return placements(of: clusters)
    }

    /// In the order of the members' indices.
    private static func placements(of clusters: [[Member]]) -> [Placement] {
        let indexed = clusters.flatMap { members in
            let columnCount = members.map(\.column).reduce(0, max) + 1
            return members.map { (index: $0.index, placement: Placement(column: $0.column, columnCount: columnCount)) }
        }
        return indexed.sorted { $0.index < $1.index }.map(\.placement)
    }
}
