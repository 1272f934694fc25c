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

/// A binary heap that hands out its least element first.
@usableFromInline
package struct MinHeap<Element: Comparable> {
    @usableFromInline var elements: [Element] = []

    @inlinable package init() {}

    @inlinable package var least: Element? { elements.first }

    @inlinable package mutating func insert(_ element: Element) {
        elements.append(element)

        var child = elements.count - 1
        while child > 0 {
            let parent = (child - 1) / 2
            guard elements[child] < elements[parent] else { break }
            elements.swapAt(child, parent)
            child = parent
        }
    }

    @discardableResult
    @inlinable package mutating func removeLeast() -> Element? {
        guard !elements.isEmpty else { return nil }

        elements.swapAt(0, elements.count - 1)
        let least = elements.removeLast()

        var parent = 0
        while let child = lesserChild(of: parent), elements[child] < elements[parent] {
            elements.swapAt(parent, child)
            parent = child
        }
        return least
    }

    @inlinable func lesserChild(of parent: Int) -> Int? {
        let left = 2 * parent + 1
        let right = left + 1
        guard left < elements.count else { return nil }
        guard right < elements.count, elements[right] < elements[left] else { return left }
        return right
    }
}
