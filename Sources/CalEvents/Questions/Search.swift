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

    /// What ``search(_:at:in:)`` finds, or of very many results at least `enough` that occur near `now`.
    package func search(_ query: SearchQuery, near now: Date, enough: Int, in zone: Zone) throws
        -> (occurrences: [Occurrence], isAll: Bool)
    {
        var matchCount = 0
        try findCandidates(.matchingInAnyOrder(query)) { matchCount = $0.entries.count }

        // Ever more days are read, as long as that is less work than reading every match.
        let today = Day(now, in: zone)
        var isWorthwhile = matchCount > 4 * enough
        for reach in [3, 14, 60, 240, 960] where isWorthwhile {
            var found: [Occurrence] = []
            let days = ((today - reach)...(today + reach)).clamped(to: Day.supported)
            try findCandidates(.occurring(in: Window(instants: zone.instants(of: days), in: zone), for: zone)) { near in
                isWorthwhile = near.entries.count < matchCount / 2
                guard isWorthwhile else { return }
                found = try near.entries.compactMap {
                    try near.series($0.key)?.occurrence(matching: query, .nextOrLast(at: now), in: zone)
                }
            }
            if found.count >= enough {
                return (found.sorted(), false)
            }
        }
        return (try search(query, at: now, in: zone), true)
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
