import CalDates
import CalSupport

/// The occurrences on a stretch of days, for someone in one zone.
public struct Agenda: Hashable, Sendable {
    /// The days that were asked for.
    public let days: ClosedRange<Day>
    /// The viewer's zone.
    public let zone: Zone
    /// The occurrences that overlap the days, in order.
    public let occurrences: [Occurrence]
    /// The series that have more occurrences on these days than one query gives.
    public let cutShort: [EventSeries]

    /// The occurrences on one day, all-day ones first.
    public func occurrences(on day: Day) -> [Occurrence] {
        occurrencesByDay(in: day...day)[day] ?? []
    }

    /// The occurrences on each of `days` that has any, all-day ones first. One that lasts several days is under each.
    public func occurrencesByDay(in days: ClosedRange<Day>) -> [Day: [Occurrence]] {
        var table: [Day: [Occurrence]] = [:]
        for isAllDay in [true, false] {
            for occurrence in occurrences where occurrence.isAllDay == isAllDay && occurrence.days.overlaps(days) {
                for day in occurrence.days.clamped(to: days) {
                    table[day, default: []].append(occurrence)
                }
            }
        }
        return table
    }
}

extension EventSource {
    /// The occurrences on `days` for someone in `zone`, repeating and continuing ones included.
    ///
    /// - Parameters:
    ///   - days: Whole days in `zone`.
    ///   - zone: The viewer's zone.
    ///   - limit: Give only the first so many.
    /// - Returns: The occurrences, and the series that had to be cut short.
    /// - Throws: ``EventError`` past ``QueryLimits/occurrencesPerQuery``, and what the source throws.
    public func agenda(for days: ClosedRange<Day>, in zone: Zone, limit: Int? = nil) throws -> Agenda {
        try agenda(of: Window(days, in: zone), in: zone, limit: limit)
    }

    func agenda(of window: Window, in zone: Zone, limit: Int?, where isWanted: (Event) -> Bool = { _ in true }) throws
        -> Agenda
    {
        let days = window.days
        let wanted = (limit ?? .max).clamped(to: 0...(QueryLimits.occurrencesPerQuery + 1))
        let limitPerSeries = min(wanted, QueryLimits.occurrencesPerSeries)
        // Sorting after every series would be slow, and never sorting would hold on to all that a limit leaves out.
        let mostHeld = 2 * wanted + 1024

        var occurrences: [Occurrence] = []
        var cutShort: [EventSeries] = []
        for series in try series(touching: days) {
            try Cancellation.check()
            var expansion = SeriesExpander(series, viewer: zone).expand(window, limit: limitPerSeries, where: isWanted)
            expansion.cut(toCover: QueryLimits.extraDaysPerSeries + days.count, of: days)
            if expansion.isIncomplete, expansion.occurrences.count < wanted {
                cutShort.append(series)
            }

            occurrences += expansion.occurrences
            if occurrences.count > mostHeld {
                occurrences.keepEarliest(wanted)
            }
            guard min(occurrences.count, wanted) <= QueryLimits.occurrencesPerQuery else {
                let most = QueryLimits.occurrencesPerQuery.grouped
                throw EventError(.tooManyOccurrences, "those days have over \(most) occurrences; ask for fewer days")
            }
        }

        occurrences.keepEarliest(wanted)
        return Agenda(days: days, zone: zone, occurrences: occurrences, cutShort: cutShort)
    }

    /// The occurrences on one day for someone in `zone`, all-day ones first.
    public func occurrences(on day: Day, in zone: Zone) throws -> [Occurrence] {
        try agenda(for: day...day, in: zone).occurrences(on: day)
    }
}
