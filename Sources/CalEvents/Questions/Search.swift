import CalDates
import Foundation

extension EventSource {
    /// One occurrence for each series that matches `query`, in order: its next one that matches, or else its last.
    ///
    /// Cancelled events are not found, and an empty query finds nothing.
    public func search(_ query: SearchQuery, at now: Date, in zone: Zone) throws -> [Occurrence] {
        var found: [Occurrence] = []
        try search(query, choosing: .nextOrLast(at: now), in: zone, limit: nil) { found += $0 }
        return found
    }

    /// One occurrence for each series that matches `query` within `span`, in order: its first there that matches.
    public func search(_ query: SearchQuery, during span: DateParser.Span, in zone: Zone) throws -> [Occurrence] {
        var found: [Occurrence] = []
        try search(query, choosing: .first(during: span), in: zone, limit: nil) { found += $0 }
        return found
    }

    /// Calls `receive` with batch after batch of one occurrence for each series that matches, in order.
    package func search(
        _ query: SearchQuery, choosing choice: OccurrenceChoice, in zone: Zone, limit: Int?,
        receiver receive: ([Occurrence]) throws -> Void
    ) throws {
        guard !query.isEmpty else { return }

        var queue = OccurrenceQueue(zone: zone, limit: limit)
        try findCandidates(.matching(query)) { candidates in
            for entry in candidates.entries {
                try queue.advance(to: entry.firstDay, receiver: receive)
                guard !queue.isSatisfied else { return }

                if let occurrence = try candidates.series(entry.key)?.occurrence(matching: query, choice, in: zone) {
                    queue.add(CollectionOfOne(occurrence))
                }
            }
        }
        try queue.finish(receiver: receive)
    }
}

/// Which occurrence stands for a series that a search finds.
package enum OccurrenceChoice {
    case nextOrLast(at: Date)
    case first(during: DateParser.Span)
}

extension EventSeries {
    fileprivate func occurrence(matching query: SearchQuery, _ choice: OccurrenceChoice, in zone: Zone) -> Occurrence? {
        guard events.contains(where: query.matches) else { return nil }
        func isWanted(_ event: Event) -> Bool {
            overrides.isEmpty || query.matches(event)
        }

        switch choice {
        case .nextOrLast(let now):
            return nextOrLastOccurrence(at: now, in: zone, where: isWanted)
        case .first(let span):
            let window = Window(instants: span.clipping(zone.instants(of: span.days)), in: zone)
            return SeriesExpander(self, viewer: zone).expand(window, limit: 1, where: isWanted).occurrences.first
        }
    }
}

extension ToDoSource {
    /// The to-dos that match `query`, open or not, in order. With `days`, only those that are due on one of them.
    public func searchToDos(_ query: SearchQuery, dueOn days: ClosedRange<Day>? = nil, in zone: Zone) throws -> [ToDo] {
        guard !query.isEmpty else { return [] }

        var found = try toDos().filter(query.matches(toDo:))
        if let days {
            found.removeAll { $0.dueDay(in: zone).map(days.contains) != true }
        }
        return found.sorted(in: zone)
    }
}
