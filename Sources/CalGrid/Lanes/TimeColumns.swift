/// Puts the overlapping timed events of a day side by side.
public enum TimeColumns {
    /// Where an event goes.
    public struct Placement: Hashable, Sendable {
        /// The column, from 0.
        public let column: Int
        /// The columns of the event's cluster: the events that overlap it, directly or through others.
        public let columnCount: Int
    }

    /// An interval by its last unit rather than its end, which for an empty one could lie past `Int.max`.
    private struct Entry {
        let index: Int
        let first: Int
        let last: Int

        init(index: Int, interval: Range<Int>) {
            self.index = index
            first = interval.lowerBound
            if interval.isEmpty {
                last = interval.lowerBound
            } else {
                last = interval.upperBound - 1
            }
        }

        /// Earlier entries go first, and of those the longer.
        func precedes(_ other: Entry) -> Bool {
            guard first == other.first else { return first < other.first }
            guard last == other.last else { return last > other.last }
            return index < other.index
        }
    }

    /// A placement for each interval, in the same order, in as few columns as possible.
    ///
    /// The unit is the caller's, such as minutes or screen rows. An empty interval counts as one unit.
    ///
    /// - Complexity: O(*n* log *n*).
    public static func arrange(_ intervals: [Range<Int>]) -> [Placement] {
        var entries = intervals.enumerated().map { index, interval in Entry(index: index, interval: interval) }
        entries.sort { $0.precedes($1) }

        var clusters: [ColumnCluster] = []
        var current = ColumnCluster()
        for entry in entries {
            current.releaseColumns(endingBefore: entry.first)
            if current.hasEnded {
                clusters.append(current)
                current = ColumnCluster()
            }
            current.add(index: entry.index, until: entry.last)
        }
        clusters.append(current)

        var placements = [Placement](repeating: Placement(column: 0, columnCount: 1), count: intervals.count)
        for cluster in clusters {
            for member in cluster.members {
                placements[member.index] = Placement(column: member.column, columnCount: cluster.columnCount)
            }
        }
        return placements
    }
}
