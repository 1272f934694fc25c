import CalDates
import Foundation

extension EventSource {
    /// One occurrence for each series that matches `query`, in order: its next one that matches, or else its last.
    ///
    /// Cancelled events are not found, and an empty query finds nothing.
    public func search(_ query: SearchQuery, at now: Date, in zone: Zone) throws -> [Occurrence] {
        guard !query.isEmpty else { return [] }

        var found: [Occurrence] = []
        for series in try series(matching: query) where series.events.contains(where: query.matches) {
            if let occurrence = series.nextOrLastOccurrence(at: now, in: zone, where: query.matches) {
                found.append(occurrence)
            }
        }
        return found.sorted()
    }

    /// One occurrence for each series that matches `query` within `span`, in order: its first there that matches.
    public func search(_ query: SearchQuery, during span: DateParser.Span, in zone: Zone) throws -> [Occurrence] {
        guard !query.isEmpty else { return [] }

        let window = Window(instants: span.clipping(zone.instants(of: span.days)), in: zone)
        var found: [Occurrence] = []
        for series in try series(matching: query) where series.events.contains(where: query.matches) {
            let expansion = SeriesExpander(series, viewer: zone).expand(window, limit: 1, where: query.matches)
            found += expansion.occurrences.prefix(1)
        }
        return found.sorted()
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
