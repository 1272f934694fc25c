import CalDates

/// Expands a series one stretch of days at a time, choosing stretches that hold a modest number of occurrences.
struct OccurrencePages: Sequence, IteratorProtocol {
    private static let pageSize: Int = 4096

    private let expander: SeriesExpander
    private let lastDay: Day
    private var nextDay: Day
    private var daysPerPage: Int = 16
    private var page: IndexingIterator<[Occurrence]> = [].makeIterator()

    init(series: EventSeries, from day: Day, zone: Zone) {
        let span = series.span
        expander = SeriesExpander(series, viewer: zone)
        nextDay = Swift.max(day, span.lowerBound)
        lastDay = span.upperBound
    }

    mutating func next() -> Occurrence? {
        // A rule whose every instance is excluded would otherwise be searched until the year 9999.
        var budget = 4 * QueryLimits.workPerSeries
        while budget > 0 {
            if let occurrence = page.next() {
                return occurrence
            }
            guard nextDay <= lastDay else { return nil }
            turnPage(budget: &budget)
        }
        return page.next()
    }

    /// Loads the next page, or, if that would be too full, makes pages shorter for the next try.
    private mutating func turnPage(budget: inout Int) {
        let days = nextDay...Swift.min(nextDay + (daysPerPage - 1), lastDay)
        let canShrink = daysPerPage > 1
        var limit = Int.max
        if canShrink {
            limit = Self.pageSize
        }

        let expansion = expander.expand(Window(days, in: expander.viewer, byStart: true), limit: limit)
        budget -= expansion.work

        if expansion.isIncomplete, canShrink {
            daysPerPage = Swift.max(1, daysPerPage / 16)
            return
        }

        page = expansion.occurrences.makeIterator()
        nextDay = days.upperBound + 1
        let isSparse = expansion.occurrences.count < Self.pageSize / 8
        if isSparse {
            daysPerPage *= 2
        }
    }
}
