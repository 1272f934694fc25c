/// The mail addresses by which invitations know the owner of a calendar.
package struct OwnAddresses: Hashable, Sendable {
    package private(set) var keys: Set<String> = []

    package init() {}

    /// Each may be written with or without `mailto:`, in any case.
    package init(_ addresses: some Sequence<String>) {
        keys = Set(addresses.map { Participant(address: $0).addressKey })
    }

    package func contains(_ person: Participant) -> Bool {
        !keys.isEmpty && keys.contains(person.addressKey)
    }

    /// Whether an event with this organizer is someone else's.
    package func isGuest(of organizer: Participant?) -> Bool {
        guard let organizer else { return false }
        return !contains(organizer)
    }
}

extension Event {
    /// Whether the owner of the calendar that it came from has declined it. It is then not busy, and does not remind.
    public var isDeclined: Bool {
        attendees.contains { $0.answer == .declined && origin.owner.contains($0) }
    }
}

extension EventSeries {
    /// Whether someone else organizes it. Its `SEQUENCE` is theirs, and edits here leave that alone.
    package var isInvitation: Bool {
        guard let event = events.first(where: { $0.organizer != nil }) else { return false }
        return event.origin.owner.isGuest(of: event.organizer)
    }

    /// The series as it is for the owner of these addresses.
    package func owned(by owner: OwnAddresses) -> EventSeries {
        guard !owner.keys.isEmpty else { return self }

        var series = self
        series.main?.origin.owner = owner
        for index in overrides.indices {
            series.overrides[index].origin.owner = owner
        }
        return series
    }
}
