import CalDates
import Foundation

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
        let onDay = occurrences.filter { $0.days.contains(day) }
        return onDay.filter(\.isAllDay) + onDay.filter { !$0.isAllDay }
    }

    /// The occurrences on each of `days` that has any, all-day ones first. One that lasts several days is under each.
    package func occurrencesByDay(in days: ClosedRange<Day>) -> [Day: [Occurrence]] {
        occurrences.byDay(in: days)
    }
}

extension [Occurrence] {
    /// Those on each of `days` that has any, all-day ones first. One that lasts several days is under each.
    package func byDay(in days: ClosedRange<Day>) -> [Day: [Occurrence]] {
        var table: [Day: [Occurrence]] = [:]
        for isAllDay in [true, false] {
            for occurrence in self where occurrence.isAllDay == isAllDay && occurrence.days.overlaps(days) {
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
        // All of it is kept, so pages would save nothing.
        var sweep = AgendaSweep(window, in: zone, limit: limit, pageSize: QueryLimits.occurrencesPerSeries)
        var occurrences: [Occurrence] = []
        try sweep.run(over: self, where: isWanted) { occurrences += $0 }
        return Agenda(days: window.days, zone: zone, occurrences: occurrences, cutShort: sweep.cutShort)
    }

    /// The occurrences on one day for someone in `zone`, all-day ones first.
    public func occurrences(on day: Day, in zone: Zone) throws -> [Occurrence] {
        try agenda(for: day...day, in: zone).occurrences(on: day)
    }

    /// What is under way at `now` or comes next, in order. Declined events are left out.
    ///
    /// - Parameters:
    ///   - now: The present.
    ///   - reach: How far to look ahead. What starts just then is included.
    ///   - zone: The viewer's zone.
    ///   - includingAllDay: Whether all-day events count.
    ///   - limit: Give only the first so many.
    /// - Returns: The occurrences, and the series that had to be cut short.
    /// - Throws: What ``agenda(for:in:limit:)`` throws.
    public func upcoming(
        at now: Date, within reach: EventDuration = EventDuration(days: 7), in zone: Zone,
        includingAllDay: Bool = false, limit: Int? = nil
    ) throws -> Findings<Occurrence> {
        let first = Instant(now)
        let last = max(first, reach.added(to: first, in: zone))
        let window = Window(instants: (first..<(last + 1)).clamped(to: zone.instants(of: Day.supported)), in: zone)

        let agenda = try agenda(of: window, in: zone, limit: limit) { event in
            !event.isDeclined && (includingAllDay || !event.isAllDay)
        }
        return Findings(agenda.occurrences, cutShort: agenda.cutShort)
    }
}
