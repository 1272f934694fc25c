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
        try freeIntervals(on: days, in: zone, atLeast: length, within: hours, skipping: [])
    }

    /// The stretches that ``freeIntervals(on:in:atLeast:within:)`` gives, but none on `daysOff`, such as a weekend.
    ///
    /// Hours that run over midnight belong to the day on which they start, so Friday's night shift stays whole.
    public func freeIntervals(
        on days: ClosedRange<Day>, in zone: Zone, atLeast length: EventDuration = EventDuration(),
        within hours: DailyHours? = nil, skipping daysOff: Set<Weekday>
    ) throws -> Findings<DateInterval> {
        let days = days.clamped(to: Day.supported)
        var reach = days
        if hours?.runPastMidnight == true {
            reach = (days.lowerBound...(days.upperBound + 1)).clamped(to: Day.supported)
        }

        let bounds = zone.instants(of: reach)
        var openings = [bounds]
        if hours != nil || !daysOff.isEmpty {
            let hours = hours ?? DailyHours(start: 0, end: 0)
            let openDays = days.filter { !daysOff.contains($0.weekday) }
            openings = openDays.map { hours.instants(on: $0, in: zone).clamped(to: bounds) }.merged
        }

        let agenda = try agenda(for: reach, in: zone)
        let busy = agenda.busyInstants
        var free: [DateInterval] = []
        for opening in openings {
            for gap in busy.gaps(in: opening) where length.added(to: gap.lowerBound, in: zone) <= gap.upperBound {
                free.append(DateInterval(instants: gap))
            }
        }
        return Findings(free, cutShort: agenda.cutShort)
    }
}
