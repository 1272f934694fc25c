import CalEvents
import CalICS
import Foundation

/// How an item is written to a server that schedules, so that people hear only of what the owner did to their meeting.
enum Delivery: Equatable {
    /// As it is. The server has nothing to tell.
    case plain
    /// The server tells these people.
    case notifying([String])
    /// With `SCHEDULE-AGENT=CLIENT`, or as a deletion with `Schedule-Reply: F`.
    case silenced
    /// A deletion that is quiet only if the item is silenced first.
    case silencedFirst
    /// The server would tell these people, and cannot be kept from it.
    case withheld([String])

    /// Why an item is written.
    enum Cause {
        /// The owner has made, edited or deleted it since it was last synced.
        case ownEdit
        /// The owner has asked for its people to be told of it.
        case announcement
        case other
    }

    /// Cyrus cancels nothing that has been over for so long.
    private static let quietAgeOnCyrus: TimeInterval = 7 * 86400

    /// - Parameters:
    ///   - there: The item as the server has it, which is empty for a new one.
    ///   - here: The item to write, which is empty for a deletion.
    init(
        from there: CalendarItem, to here: CalendarItem, for cause: Cause, on server: Scheduling.Server,
        owner: OwnAddresses, at now: Date
    ) throws(ICSError) {
        func change(since base: CalendarItem) -> MeetingChange? {
            MeetingChange(
                from: base.series(id: "", calendar: ""), to: here.series(id: "", calendar: ""), owner: owner, at: now)
        }
        guard let written = change(since: there) else {
            self = .plain
            return
        }

        // Of a meeting that was imported, only what the owner has changed since is news.
        let own = there.isEmpty ? try here.asReceived.flatMap(change(since:)) ?? written : written
        let isOwnEdit = cause == .ownEdit
        if cause == .announcement {
            self = .notifying(written.otherPeople)
        } else if isOwnEdit, !own.recipients.isEmpty {
            self = .notifying(own.recipients)
        } else if here.isEmpty {
            self = Self.quietDeletion(of: there, written, on: server, at: now) ?? .withheld(written.otherPeople)
        } else if there.isEmpty || there.isSilenced {
            self = server == .sogo ? .withheld(written.otherPeople) : .silenced
        } else {
            // To silence a meeting that the server has told people of would cancel it.
            self = written.isVisible && !isOwnEdit ? .withheld(written.otherPeople) : .plain
        }
    }

    /// The item as it is to be sent.
    func prepare(_ item: CalendarItem, replacing there: CalendarItem, owner: OwnAddresses, at now: Date)
        throws(ICSError) -> CalendarItem
    {
        guard case .notifying = self else { return self == .silenced ? try item.silenced(true) : item }

        let unmarked = try item.silenced(false)
        guard item.events.contains(where: { $0.organizer.map(owner.contains) == true }) else { return unmarked }
        guard there.isEmpty || there.isSilenced else { return try unmarked.keepingOverrides(of: there, at: now) }

        // Cyrus numbers its first request 1, whatever it is given. A meeting that comes back must outrank its cancellation.
        return try unmarked.raisingSequences(by: item.events.allSatisfy { $0.sequence == 0 } ? 1 : 2)
    }

    private static func quietDeletion(
        of there: CalendarItem, _ change: MeetingChange, on server: Scheduling.Server, at now: Date
    )
        -> Delivery?
    {
        guard change.isVisible else { return .silenced }
        guard server != .sogo else { return nil }
        guard change.isOwnMeeting, !there.isSilenced else { return .silenced }

        return switch server {
        case .sabre: .silenced
        case .davical: .silencedFirst
        case .cyrus: change.pastEnd.map { now.timeIntervalSince($0) > quietAgeOnCyrus } == true ? .silenced : nil
        case .sogo, .other: nil
        }
    }
}
