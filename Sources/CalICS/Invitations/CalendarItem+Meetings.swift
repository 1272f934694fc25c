import CalDates
import CalEvents
import Foundation

/// What keeps a meeting the same for its organizer and its guests.
extension CalendarItem {
    /// One of its events without the guest's own edits, but with the answers that it has now.
    package func asOrganizerHasIt(_ event: Event) -> Event {
        let stated = (received ?? components).filter { $0.role == .statement }.compactMap(\.event)
        let implied = event.recurrenceID.flatMap { id in
            stated.first { $0.recurrenceID == nil }?.override(ofInstanceAt: id.time, viewer: .utc)
        }
        guard var original = stated.first(where: { $0.recurrenceID == event.recurrenceID }) ?? implied else {
            return event
        }

        original.attendees = event.attendees
        original.lastModified = event.lastModified
        return original
    }

    /// This earlier version of a meeting that the owner organizes, ranked above the `later` one that it replaces.
    ///
    /// Guests ignore a message whose `SEQUENCE` is lower than one that they have had.
    package func outranking(_ later: CalendarItem, owner: OwnAddresses, at now: Date) throws(ICSError) -> CalendarItem {
        let isOwnMeeting = (events + later.events).contains { event in
            !event.attendees.isEmpty && event.organizer.map(owner.contains) == true
        }
        guard isOwnMeeting, var series = series(id: "", calendar: "") else { return self }

        let laterEvents = Dictionary(later.events.map { ($0.recurrenceID, $0) }) { first, _ in first }
        let showsTheSame = events.allSatisfy { $0.showsGuestsTheSame(as: laterEvents[$0.recurrenceID]) }
        guard !showsTheSame || events.count != later.events.count else { return self }

        let highest = (events + later.events).map(\.sequence).max() ?? 0
        func raised(_ event: Event) -> Event {
            var event = event
            event.sequence = highest + 1
            event.touch(at: now)
            return event
        }
        series.main = series.main.map(raised)
        series.overrides = series.overrides.map(raised)
        return try replacingEvents(with: series, at: now)
    }
}
