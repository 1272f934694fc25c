import CalDates
import Foundation

extension EventSource {
    /// One occurrence for each series that matches `query`, in order: its next one that matches, or else its last.
    ///
    /// Cancelled events are not found, and an empty query finds nothing.
    public func search(_ query: SearchQuery, at now: Date, in zone: Zone) throws -> [Occurrence] {
        guard !query.isEmpty else { return [] }
        return try series(matching: query).filter { $0.events.contains(where: query.matches) }
            .compactMap { $0.nextOrLastOccurrence(at: now, in: zone, where: query.matches) }.sorted()
    }
}

extension SearchQuery {
    /// Whether there is nothing to look for, once white space and accents are taken away.
    public var isEmpty: Bool { folded.isEmpty }
}
