import CalDates
import Foundation

extension EventSource {
    /// The meetings still to come that the owner has not answered, in order. A series gives its next such occurrence.
    public func unansweredInvitations(at now: Date, in zone: Zone) throws -> [Occurrence] {
        let today = Day(now, in: zone).clamped(to: Day.supported)
        let isUnanswered = { (event: Event) in event.organizer != nil && event.ownAnswer == .needsAction }

        let waiting = try series(touching: today...Day.supported.upperBound).filter {
            $0.events.contains(where: isUnanswered)
        }
        let next = waiting.compactMap { $0.nextOrLastOccurrence(at: now, in: zone, where: isUnanswered) }
        return next.filter { $0.end >= now }.sorted()
    }
}
