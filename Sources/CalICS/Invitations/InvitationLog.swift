import CalDates
import CalEvents
import Foundation

/// What the owner has written to people about one meeting. A store keeps it as JSON, which is part of its format.
package struct InvitationLog: Codable, Sendable {
    /// Stands for the whole series, among the names of instances.
    private static let wholeSeries = ""

    /// The lowest `SEQUENCE` that the next request may have, and likewise the next cancellation.
    package private(set) var minRequestSequence = 0
    private var minCancellationSequence = 0
    /// By address: the instances that someone was invited to, and has had no cancellation of.
    private var invitees: [String: Set<String>] = [:]
    /// The instances that any message has named.
    private var instances: Set<String> = []

    /// For a meeting that nothing was written about yet. The attendees of one that was imported know of it already.
    package init(knownFrom received: CalendarItem? = nil) {
        noteInvitees(of: received?.events ?? [])
    }

    /// The one message for the attendees of the main event, or of the occurrence that `message` names.
    package func invitation(
        _ message: MeetingMessage, about series: EventSeries, now: Date, in zone: Zone, zones: ZoneDatabase
    ) throws -> Invitation {
        let events = try events(for: message, about: series, in: zone)
        let method: CoverLetter.Method = message.isCancellation ? .cancel : .request
        return try Invitation(method, events, of: series, from: message.sender, now: now, zones: zones)
    }

    /// A message for each group of people who are invited to the same occurrences, and for each who no longer is.
    package func invitations(
        _ message: MeetingMessage, about series: EventSeries, now: Date, in zone: Zone, zones: ZoneDatabase
    ) throws -> [Invitation] {
        let events = try events(for: message, about: series, in: zone)
        let organizer = series.organizer ?? message.sender.map { Participant(address: $0) }
        let isOfOne = try Self.occurrence(for: message, of: series, in: zone) != nil
        func make(_ method: CoverLetter.Method, _ events: [Event], to people: [Participant]?) throws -> Invitation {
            try Invitation(method, events, of: series, from: message.sender, to: people, now: now, zones: zones)
        }

        var guests: [String: (person: Participant, events: IndexSet)] = [:]
        for (index, event) in events.enumerated() {
            for person in event.attendees where person.addressKey != organizer?.addressKey {
                guests[person.addressKey, default: (person, [])].events.insert(index)
            }
        }

        var messages: [Invitation] = []
        for (address, known) in invitees.sorted(by: { $0.key < $1.key }) where !isOfOne {
            let kept = Set(guests[address]?.events.map { Self.name(of: events[$0]) } ?? [])
            guard address != organizer?.addressKey, !kept.contains(Self.wholeSeries) else { continue }

            let person = Participant(address: address)
            let lost = known.contains(Self.wholeSeries) ? [Self.wholeSeries] : known.subtracting(kept).sorted()
            let withdrawn = withdrawals(of: lost, from: person, in: series)
            messages += withdrawn.isEmpty ? [] : [try make(.cancel, withdrawn, to: [person])]
        }

        let groups = Dictionary(grouping: guests.sorted { $0.key < $1.key }.map(\.value), by: \.events)
        for (indices, group) in groups.sorted(by: { $0.key.lexicographicallyPrecedes($1.key) }) {
            var theirs = indices.map { events[$0] }
            if theirs[0].recurrenceID == nil {
                let others = events.indices.filter { !indices.contains($0) }
                theirs[0].excludedDates += others.compactMap { events[$0].recurrenceID?.time }
            }
            messages.append(try make(message.isCancellation ? .cancel : .request, theirs, to: group.map(\.person)))
        }

        // With nobody to write to, this throws the error that says so.
        return messages.isEmpty ? [try make(.request, events, to: nil)] : messages
    }

    /// The events for a reply, which it notes. One for all takes back each earlier answer for one occurrence.
    package mutating func events(answering target: Change.Target, of series: EventSeries, in zone: Zone) throws
        -> [Event]
    {
        guard series.repeats, target.scope != .all, let occurrence = try target.occurrence(of: series, in: zone) else {
            return withNamedInstances(series).events
        }

        let event = series.event(for: occurrence, viewer: zone)
        instances.insert(Self.name(of: event))
        return [event]
    }

    /// Notes a message that is about to go out. Should it fail to, later ones are only numbered higher than needed.
    package mutating func noteSending(of invitation: Invitation) {
        let sequences = invitation.events.map(\.sequence)
        let (lowest, highest) = (sequences.min() ?? 0, sequences.max() ?? 0)
        instances.formUnion(invitation.events.map(Self.name).filter { $0 != Self.wholeSeries })

        if !invitation.isCancellation {
            let isWhole = invitation.events[0].recurrenceID == nil
            minRequestSequence = max(minRequestSequence, isWhole ? lowest : 0)
            minCancellationSequence = max(minCancellationSequence, isWhole ? highest + 1 : 0)
            noteInvitees(of: invitation.events, among: Set(invitation.recipients.map(\.addressKey)))
        } else if invitation.events[0].status == .cancelled {
            minRequestSequence = max(minRequestSequence, highest + 1)
            minCancellationSequence = max(minCancellationSequence, highest)
        }
    }

    /// Notes that a message has gone out. Until then, a cancellation is owed.
    package mutating func noteDelivery(of invitation: Invitation) {
        guard invitation.isCancellation else { return }

        let names = Set(invitation.events.map(Self.name))
        for address in invitation.recipients.map(\.addressKey) {
            invitees[address]?.subtract(names)
            if invitees[address]?.isEmpty == true {
                invitees[address] = nil
            }
        }
    }

    /// The occurrence that a message names. One that is called off may have been deleted already.
    package static func occurrence(for message: MeetingMessage, of series: EventSeries, in zone: Zone) throws
        -> Occurrence?
    {
        let target = message.target
        guard target.scope != .all else { return nil }
        guard message.isCancellation else { return try target.occurrence(of: series, in: zone) }
        return try (try? target.occurrence(of: series, in: zone))
            ?? target.occurrence(of: series.withNothingLeftOut, in: zone)
    }

    private func events(for message: MeetingMessage, about series: EventSeries, in zone: Zone) throws -> [Event] {
        let occurrence = try Self.occurrence(for: message, of: series, in: zone)
        guard message.isCancellation else {
            return try Invitation.requested(of: withNamedInstances(series), at: occurrence, in: zone)
        }

        return Invitation.cancelled(of: series, at: occurrence, in: zone).map { event in
            var event = event
            event.sequence = max(event.sequence, minCancellationSequence)
            return event
        }
    }

    private func withNamedInstances(_ series: EventSeries) -> EventSeries {
        series.spellingOut(instances.sorted().compactMap(EventTime.init(written:)))
    }

    /// The events of a cancellation that takes one person off the list. They have no status, since the meeting goes on.
    private func withdrawals(of names: [String], from person: Participant, in series: EventSeries) -> [Event] {
        guard !names.isEmpty, var whole = series.events.first else { return [] }
        whole.sequence = series.events.map(\.sequence).reduce(minRequestSequence, max)
        whole.lastModified = series.latestChange
        (whole.recurrenceID, whole.attendees, whole.status) = (nil, [person], nil)

        return names.map { name in
            guard let written = EventTime(written: name) else { return whole }

            var event = whole
            let time = whole.start.conforming(written, viewer: .utc)
            event.recurrenceID = Event.RecurrenceID(time)
            (event.start, event.end, event.rules) = (time, .duration(whole.length(for: .utc)), [])
            return event
        }
    }

    private mutating func noteInvitees(of events: [Event], among addresses: Set<String>? = nil) {
        for event in events {
            for address in event.attendees.map(\.addressKey) where addresses?.contains(address) != false {
                var known = invitees[address, default: []]
                known.insert(Self.name(of: event))
                invitees[address] = known.contains(Self.wholeSeries) ? [Self.wholeSeries] : known
            }
        }
    }

    /// The value of its `RECURRENCE-ID`, in UTC unless it is a date or floats.
    private static func name(of event: Event) -> String {
        guard let time = event.recurrenceID?.time else { return wholeSeries }
        let plain = time.zone == nil ? time : EventTime(time.date(for: .utc), in: .utc)
        return ContentLine("RECURRENCE-ID", time: plain).value
    }
}
