import CalDates

/// A source that can name the series for a question before it reads them, so that an answer need not hold them all.
package protocol IndexedSource: EventSource {
    /// Calls `body` once, with candidates that all come from one state of the source and are valid only meanwhile.
    func withCandidates(_ selection: SeriesSelection, _ body: (Candidates) throws -> Void) throws
}

/// The series that a question needs. A source may give more.
package enum SeriesSelection {
    case occurring(in: Window, for: Zone)
    case matching(SearchQuery)
    /// The same series as `matching`, without the work of finding their first days.
    case matchingInAnyOrder(SearchQuery)
}

/// A series that may have a part in an answer.
package struct Candidate {
    /// Names the series to ``Candidates/series``. Keys are in the source's own order.
    package let key: Int
    /// No viewer sees an occurrence of the series start before this day.
    package let firstDay: Day

    package init(key: Int, firstDay: Day) {
        self.key = key
        self.firstDay = firstDay
    }
}

/// Series that are yet to be read.
package struct Candidates {
    /// By their first day.
    let entries: [Candidate]
    /// Reads the series with a key. It gives `nil` for one that turns out not to be wanted.
    let series: (Int) throws -> EventSeries?

    package init(_ entries: [Candidate], series: @escaping (Int) throws -> EventSeries?) {
        self.entries = entries.sorted { $0.firstDay < $1.firstDay }
        self.series = series
    }

    /// For series that are all read before any occurrence is delivered, in the order of `keys`.
    package init(keys: [Int], series: @escaping (Int) throws -> EventSeries?) {
        entries = keys.map { Candidate(key: $0, firstDay: Day(number: -Day.limit)) }
        self.series = series
    }

    /// For series that are read already.
    package init(_ series: [EventSeries]) {
        self.init(keys: Array(series.indices)) { series[$0] }
    }

    func compactMap(_ transform: @escaping (EventSeries) -> EventSeries?) -> Candidates {
        Candidates(entries) { key in try series(key).flatMap(transform) }
    }
}

extension EventSource {
    /// Uses the source's index if it has one, and otherwise asks it for all the series at once.
    func findCandidates(_ selection: SeriesSelection, _ body: (Candidates) throws -> Void) throws {
        if let indexed = self as? any IndexedSource {
            return try indexed.withCandidates(selection, body)
        }

        switch selection {
        case .occurring(let window, _): try body(Candidates(series(touching: window.days)))
        case .matching(let query), .matchingInAnyOrder(let query): try body(Candidates(series(matching: query)))
        }
    }
}
