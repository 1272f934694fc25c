import CalDates
import Foundation

extension EventSource {
    /// The busy time on `days`, in order and cut to those days. Occurrences that overlap or touch make one interval.
    public func busyIntervals(on days: ClosedRange<Day>, in zone: Zone) throws -> Findings<DateInterval> {
        let agenda = try agenda(for: days, in: zone)
        return Findings(agenda.busyIntervals, cutShort: agenda.cutShort)
    }
}

extension Agenda {
    /// The busy time, in order and cut to the agenda's days. Occurrences that overlap or touch make one interval.
    public var busyIntervals: [DateInterval] { busyInstants.map(DateInterval.init(instants:)) }

    var busyInstants: [Range<Instant>] {
        let bounds = zone.instants(of: days)
        let busy = occurrences.filter(\.isBusy).map { $0.instants.clamped(to: bounds) }
        return busy.merged
    }
}
