import CalDates
import CalSupport
import Foundation

extension EventSource {
    /// The longest stretches on `days` in which nothing is busy, in order.
    ///
    /// - Parameters:
    ///   - days: Whole days in `zone`.
    ///   - zone: The viewer's zone.
    ///   - length: Leave out stretches that are shorter than this.
    ///   - hours: Look only at these hours of each day. Hours that run over midnight belong to the day on which they
    ///     start. Without any, a stretch can last several days.
    /// - Returns: The stretches, and the series that had to be cut short and so may be busy in them.
    /// - Throws: What ``agenda(for:in:limit:)`` throws.
    public func freeIntervals(
        on days: ClosedRange<Day>, in zone: Zone, atLeast length: EventDuration = EventDuration(),
        within hours: DailyHours? = nil
    ) throws -> Findings<DateInterval> {
        let days = days.clamped(to: Day.supported)
        let isOvernight = hours.map { (1...max(1, $0.start)).contains($0.end) } ?? false
        let reach = (days.lowerBound...(days.upperBound + (isOvernight ? 1 : 0))).clamped(to: Day.supported)
        let agenda = try agenda(for: reach, in: zone)
        let (busy, bounds) = (agenda.busyInstants, zone.instants(of: reach))
        let openings = hours.map { hours in days.map { hours.instants(on: $0, in: zone).clamped(to: bounds) }.merged }

        var free: [DateInterval] = []
        func offer(from start: Instant, to end: Instant) {
            guard start < end, length.added(to: start, in: zone) <= end else { return }
            free.append(DateInterval(instants: start..<end))
        }
        for opening in openings ?? [bounds] {
            var start = opening.lowerBound
            let first = busy.partitionPoint { $0.upperBound > opening.lowerBound }
            for taken in busy[first...].prefix(while: { $0.lowerBound < opening.upperBound }) {
                offer(from: start, to: taken.lowerBound)
                start = taken.upperBound
            }
            offer(from: start, to: opening.upperBound)
        }
        return Findings(free, cutShort: agenda.cutShort)
    }
}
