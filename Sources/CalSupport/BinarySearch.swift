extension RandomAccessCollection {
    /// The first index whose element passes `test`, where all that fail stand before all that pass.
    @inlinable package func partitionPoint(where test: (Element) -> Bool) -> Index {
        var low = startIndex
        var high = endIndex
        while low < high {
            let middle = index(low, offsetBy: distance(from: low, to: high) / 2)
            if test(self[middle]) {
                high = middle
            } else {
                low = index(after: middle)
            }
        }
        return low
    }
}

extension RandomAccessCollection where Element: Comparable {
    /// `contains`, for elements that are in order.
    @inlinable package func containsSorted(_ element: Element) -> Bool {
        let index = partitionPoint { $0 >= element }
        return index < endIndex && self[index] == element
    }
}
