/// Values that are still to be placed, in their order. One value may be among them several times.
struct Unplaced<Element: Hashable> {
    private let elements: [Element]
    private var counts: [Element: Int] = [:]
    /// All elements before this index are placed.
    private var firstOpen: Int = 0

    init(_ elements: [Element]) {
        self.elements = elements
        for element in elements {
            counts[element, default: 0] += 1
        }
    }

    var remaining: [Element] {
        var rest = self
        return elements.filter { rest.remove($0) }
    }

    /// Removes a value once, and tells whether it was there.
    mutating func remove(_ value: Element) -> Bool {
        guard let count = counts[value], count > 0 else { return false }
        counts[value] = count - 1
        return true
    }

    /// Removes the values if all of them are there, and tells whether they were.
    mutating func removeAll(_ values: [Element]) -> Bool {
        let needed = Unplaced(values).counts
        guard needed.allSatisfy({ counts[$0.key, default: 0] >= $0.value }) else { return false }
        counts.merge(needed, uniquingKeysWith: -)
        return true
    }

    mutating func removeFirst(where test: (Element) -> Bool) -> Element? {
        while firstOpen < elements.count, counts[elements[firstOpen]] == 0 {
            firstOpen += 1
        }

        guard let found = elements[firstOpen...].first(where: { test($0) && counts[$0] != 0 }) else { return nil }
        counts[found, default: 1] -= 1
        return found
    }
}
