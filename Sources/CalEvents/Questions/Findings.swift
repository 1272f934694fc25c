/// The answer to a question about a stretch of days: a collection, and the series that it may be wrong about.
public struct Findings<Element: Hashable & Sendable>: Hashable, Sendable, RandomAccessCollection {
    private let elements: [Element]
    /// The series that repeat too often on these days for one query to look at all of them.
    public let cutShort: [EventSeries]

    init(_ elements: [Element], cutShort: [EventSeries]) {
        self.elements = elements
        self.cutShort = cutShort
    }

    /// Zero.
    public var startIndex: Int { elements.startIndex }

    /// The number of elements.
    public var endIndex: Int { elements.endIndex }

    /// The element at `position`.
    public subscript(position: Int) -> Element { elements[position] }
}
