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
        return occurrences.filter(\.isBusy).map { $0.instants.clamped(to: bounds) }.merged
    }
}

extension Occurrence {
    var blocksTime: Bool { isBusy && !instants.isEmpty }
}

extension [Range<Instant>] {
    /// The same instants in as few ranges as can hold them. The array must be in order of start.
    var merged: [Range<Instant>] {
        var result: [Range<Instant>] = []
        for range in self where !range.isEmpty {
            if let last = result.last, range.lowerBound <= last.upperBound {
                result[result.count - 1] = last.lowerBound..<Swift.max(last.upperBound, range.upperBound)
            } else {
                result.append(range)
            }
        }
        return result
    }
}
