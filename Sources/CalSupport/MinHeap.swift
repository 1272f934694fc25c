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
