/// Puts the overlapping timed events of a day side by side.
public enum TimeColumns {
    /// Where an event goes.
    public struct Placement: Hashable, Sendable {
        /// The column, from 0.
        public let column: Int
        /// The columns of the event's cluster: the events that overlap it, directly or through others.
        public let columnCount: Int
    }

    private struct Occupant: Comparable {
        let last: Int
        let column: Int

        static func < (first: Occupant, second: Occupant) -> Bool { first.last < second.last }
    }

    /// A placement for each interval, in the same order, in as few columns as possible.
    ///
    /// The unit is the caller's, such as minutes or screen rows. An empty interval counts as one unit.
    ///
    /// - Complexity: O(*n* log *n*).
    public static func arrange(_ intervals: [Range<Int>]) -> [Placement] {
        // The last unit rather than the end, which could lie past Int.max.
        let lasts: [Int] = intervals.map { $0.isEmpty ? $0.lowerBound : $0.upperBound - 1 }
        let order = intervals.indices.sorted {
            (intervals[$0].lowerBound, lasts[$1], $0) < (intervals[$1].lowerBound, lasts[$0], $1)
        }
        var places = [(column: Int, cluster: Int)](repeating: (0, 0), count: intervals.count)
        var widths: [Int] = []
        var (busy, free) = (MinHeap<Occupant>(), MinHeap<Int>())
        for index in order {
            while let occupant = busy.least, occupant.last < intervals[index].lowerBound {
                busy.removeLeast()
                free.insert(occupant.column)
            }
            if busy.least == nil {
                free = MinHeap()
                widths.append(0)
            }
            let cluster = widths.count - 1
            let column = free.removeLeast() ?? widths[cluster]
            widths[cluster] = max(widths[cluster], column + 1)
            busy.insert(Occupant(last: lasts[index], column: column))
            places[index] = (column, cluster)
        }
        return places.map { Placement(column: $0.column, columnCount: widths[$0.cluster]) }
    }
}
