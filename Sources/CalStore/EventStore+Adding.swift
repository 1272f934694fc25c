import CalDates
import CalEvents
import CalSupport

extension EventStore {
    /// Adds an event, and finds what it overlaps on a second thread meanwhile. If either fails, nothing is added.
    package func add(_ event: Event, to calendar: String, findingConflictsIn zone: Zone) throws
        -> (series: EventSeries, conflicts: [Occurrence])
    {
        // A first read upgrades an old store. The search could not, while the change has the lock and waits for it.
        _ = try file.read { _ in }

        let new = EventSeries(event, calendar: calendar)
        let findConflicts: @Sendable () throws -> [Occurrence] = { try self.conflicts(with: new, in: zone) }
        return try SideJob.run(findConflicts) { search in
            let series = try add(event, to: calendar) { _ = try search.result() }
            return (series, try search.result())
        }
    }
}
