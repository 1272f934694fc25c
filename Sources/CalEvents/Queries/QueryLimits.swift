import CalSupport

/// The bounds that keep a query quick, whatever the events say.
public enum QueryLimits {
    /// One series is cut short after this many occurrences in one query.
    public static let occurrencesPerSeries = 100_000
    /// A query with more occurrences than this in all is refused.
    public static let occurrencesPerQuery = 5_000_000
    /// A query with more conflicts than this is refused.
    public static let conflictsPerQuery = 500_000
    /// A query with more reminders than this is refused.
    public static let remindersPerQuery = 1_000_000

    /// How many more days one series' occurrences may cover between them than a query has. Views list each day.
    static let extraDaysPerSeries = 1_000_000
    /// Days and instances that are looked at for one series. It is enough to walk every day until the year 9999.
    static let workPerSeries = 5_000_000
}

extension EventError {
    static func tooMany(_ things: String, limit: Int, remedy: String = "ask for fewer days") -> EventError {
        EventError(.tooManyOccurrences, "those days have over \(limit.grouped) \(things); \(remedy)")
    }
}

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
