import CalDates
import CalSupport

/// Two busy occurrences that overlap.
public struct Conflict: Hashable, Sendable {
    /// The one that comes first in an agenda.
    public let first: Occurrence
    /// The other, which starts before the first ends.
    public let second: Occurrence
}

extension EventSource {
    /// Each pair of busy occurrences that overlap on `days`, once, in the order in which the overlaps begin.
    ///
    /// Occurrences that only touch do not overlap, and copies of one meeting in several calendars count as one.
    ///
    /// - Throws: ``EventError`` past ``QueryLimits/conflictsPerQuery``, and what ``agenda(for:in:limit:)`` throws.
    public func conflicts(on days: ClosedRange<Day>, in zone: Zone) throws -> Findings<Conflict> {
        let agenda = try agenda(for: days, in: zone)

        var conflicts: [Conflict] = []
        var running: [Occurrence] = []
        for occurrence in agenda.occurrences.busyMeetings {
            running.removeAll { $0.instants.upperBound <= occurrence.instants.lowerBound }
            guard conflicts.count + running.count <= QueryLimits.conflictsPerQuery else {
                throw EventError.tooMany(
                    "conflicts", limit: QueryLimits.conflictsPerQuery, remedy: "ask for fewer days or calendars")
            }

            conflicts += running.map { Conflict(first: $0, second: occurrence) }
            running.append(occurrence)
        }
        return Findings(conflicts, cutShort: agenda.cutShort)
    }

    /// The busy occurrences of other events that `series` overlaps, in order, in the year from its first occurrence on
    /// `day` or later.
    ///
    /// The series need not be in this source. Each series is looked at up to ``QueryLimits/occurrencesPerSeries``.
    public func conflicts(with series: EventSeries, from day: Day = Day.supported.lowerBound, in zone: Zone) throws
        -> [Occurrence]
    {
        guard let first = series.occurrences(from: day, in: zone).first(where: { _ in true }) else { return [] }
        let firstDay = first.days.lowerBound
        let endOfYear = (firstDay.adding(months: 12) - 1).clamped(to: firstDay...(firstDay + 366))
        let year = (firstDay...endOfYear).clamped(to: Day.supported)

        let own = try EventList(series: [series]).agenda(for: year, in: zone).occurrences.filter(\.blocksTime)
        guard let lastDay = own.map(\.days.upperBound).max() else { return [] }
        let taken = own.map(\.instants).merged

        // Asking only for the hours that are taken spares reading most series of a busy day.
        let ownDays = year.clamped(to: firstDay...max(firstDay, lastDay))
        let reach = taken[0].lowerBound..<taken[taken.count - 1].upperBound
        let window = Window(instants: reach.clamped(to: zone.instants(of: ownDays)), in: zone)

        let overlapping = try agenda(of: window, in: zone, limit: nil).occurrences.filter { other in
            other.event.uid != series.uid && !taken.reaching(into: other.instants).isEmpty
        }
        return overlapping.busyMeetings
    }
}

extension Occurrence {
    fileprivate var blocksTime: Bool { isBusy && !instants.isEmpty }
}

extension [Occurrence] {
    /// Those that block time, with one for all that share a `UID` and a start. The array must be in order.
    fileprivate var busyMeetings: [Occurrence] {
        var meetings: [Occurrence] = []
        var uidsAtStart: Set<String> = []

        // Backwards, so that the longest copy stands for the meeting.
        for occurrence in reversed() where occurrence.blocksTime {
            if occurrence.instants.lowerBound != meetings.last?.instants.lowerBound {
                uidsAtStart = []
            }
            if uidsAtStart.insert(occurrence.event.uid).inserted {
                meetings.append(occurrence)
            }
        }
        return meetings.reversed()
    }
}
