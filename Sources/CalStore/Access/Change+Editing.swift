import CalEvents
import CalICS

extension Change {
    /// The one series that `name` stands for, and the item that holds it.
    func series(identifiedBy name: String, among calendars: Set<String>) throws -> (HeldItem, EventSeries) {
        guard !name.isEmpty else { throw EventError.noSuchEvent(name) }

        var candidates = try snapshot.revisions(named: name).map(snapshot.wholeItem)
        if !calendars.isEmpty {
            candidates.removeAll { !calendars.contains($0.calendar) }
        }

        let series = try EventList(series: candidates.compactMap(\.series)).series(identifiedBy: name)
        guard let stored = candidates.first(where: { $0.id == series.id }) else { throw EventError.noSuchEvent(name) }
        return (stored, series)
    }

    /// Puts some series, or none, in the place of a stored one. Returns them as they are stored.
    mutating func replace(_ stored: HeldItem, with replacements: [EventSeries]) throws -> [EventSeries] {
        let successor = replacements.firstIndex { $0.uid == stored.item.uid && $0.calendar == stored.calendar }
        if successor == nil {
            try removeEvents(of: stored)
        }

        return try replacements.enumerated().map { index, series in
            guard index == successor else { return try save(series) }
            guard series != stored.series else { return series }
            return try save(series, over: stored)
        }
    }
}
