import CalDates
import Foundation

extension EventSource {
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
