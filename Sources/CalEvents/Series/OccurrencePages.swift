import CalDates

/// Expands one series a page at a time, so that a long window need not be held in memory.
struct OccurrencePages {
    /// A rule with a `COUNT` is counted from its start for each page. Pages grow so that this costs about so much work
    /// for an occurrence, which keeps the time linear.
    private static let maxWorkPerOccurrence = 64

    let expander: SeriesExpander
    /// The part of the window that is still to come, or `nil` after the last page.
    private(set) var rest: Window?
    /// About how many occurrences the next page has.
    private(set) var pageSize: Int
    /// The work that all pages have taken.
    private(set) var work = 0

    init(_ series: EventSeries, in window: Window?, viewer: Zone, pageSize: Int) {
        expander = SeriesExpander(series, viewer: viewer)
        rest = window
        // Each page looks at all overrides and extra dates, which a larger page makes up for.
        self.pageSize = pageSize + series.overrides.count + (series.main?.extraDates.count ?? 0)
    }

    /// The next occurrences of the events that pass `isWanted`. A page that is incomplete is the last.
    mutating func next(limit: Int = QueryLimits.occurrencesPerQuery, where isWanted: (Event) -> Bool = { _ in true })
        -> Expansion?
    {
        guard let window = rest.take() else { return nil }

        let page = expander.expand(window, limit: min(pageSize, limit), where: isWanted)
        work += page.work
        let isFull = page.isIncomplete && pageSize < limit && page.work <= QueryLimits.workPerSeries
        guard isFull, let last = page.occurrences.last else { return page }

        // A day that a zone skips starts when the next one does, so only the days before that are surely whole.
        let nextDay = last.days.lowerBound - 1
        if nextDay <= window.days.lowerBound {
            pageSize *= 4
            rest = window
            return next(limit: limit, where: isWanted)
        }

        if expander.series.main?.rules.contains(where: { $0.count != nil }) == true {
            pageSize = max(pageSize, page.work / Self.maxWorkPerOccurrence)
        }
        let later = window.starting(from: nextDay, in: expander.viewer)
        rest = later
        return Expansion(occurrences: page.occurrences.filter { !later.contains($0) })
    }

    /// Makes the next page larger, for a reader who has shown that one was not enough.
    mutating func grow(upTo maxSize: Int) {
        pageSize = max(pageSize, min(4 * pageSize, maxSize))
    }
}
