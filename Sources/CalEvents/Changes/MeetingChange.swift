import CalDates
import Foundation

/// What a change of the owner's means to the other people of a meeting.
package struct MeetingChange {
    private let before: [Event]
    private let after: [Event]
    private let owner: OwnAddresses
    /// The end of the last occurrence of either version, if that has passed.
    package let pastEnd: Date?

    /// Gives `nil` if neither version is a meeting. A version is `nil` where the series does not exist.
    package init?(from old: EventSeries?, to new: EventSeries?, owner: OwnAddresses, at now: Date) {
        before = old?.events ?? []
        after = new?.events ?? []
        self.owner = owner
        guard (before + after).contains(where: { $0.organizer != nil && !$0.attendees.isEmpty }) else { return nil }

        let ends = [old, new].compactMap { $0?.withNothingCancelled.nextOrLastOccurrence(at: now, in: .utc)?.end }
        pastEnd = ends.max().flatMap { $0 < now ? $0 : nil }
    }

    package var isOwnMeeting: Bool { organizer.map(owner.contains) == true }

    /// Whether others would see a difference: as the organizer in anything that they share, and else in the answer.
    package var isVisible: Bool { isOwnMeeting ? shared(before) != shared(after) : answers(before) != answers(after) }

    /// Everyone whom a server would tell of a visible change, sorted.
    package var otherPeople: [String] {
        let people = isOwnMeeting ? (before + after).flatMap(\.attendees) : organizer.map { [$0] } ?? []
        return Set(people.filter { !owner.contains($0) }.map(\.addressKey)).sorted()
    }

    /// Those who should hear of it. Nobody needs to hear of a meeting that is over.
    package var recipients: [String] { isVisible && pastEnd == nil ? otherPeople : [] }

    private var organizer: Participant? { (after + before).lazy.compactMap(\.organizer).first }

    private func shared(_ events: [Event]) -> Set<[AnyHashable]> {
        let main = events.first { $0.recurrenceID == nil }
        return Set(events.filter { !$0.saysNothingNew(beside: main) }.map { $0.sharedValues(owner: owner) })
    }

    /// A guest who deletes a meeting or one of its occurrences declines it.
    private func answers(_ events: [Event]) -> Set<[AnyHashable]> {
        let isDeleted = events.isEmpty && after.isEmpty
        var answers: Set<[AnyHashable]> = []
        for event in isDeleted ? before : events where event.status != .cancelled {
            guard let own = event.attendees.first(where: owner.contains) else { continue }

            let answer = isDeleted ? .declined : own.answer
            let seriesAnswer = events.first { $0.recurrenceID == nil }?.attendees.first(where: owner.contains)?.answer
            if answer != (event.recurrenceID == nil ? .needsAction : seriesAnswer ?? .needsAction) {
                answers.insert([event.recurrenceID, answer])
            }
            answers.formUnion(event.excludedDates.map { [$0] })
        }
        return answers
    }
}

extension Event {
    /// Whether it is an override that shows guests what its series does, as one that was made for an alarm or an answer.
    package func saysNothingNew(beside main: Event?) -> Bool {
        guard let id = recurrenceID, main?.recurrenceID == nil else { return false }
        let nobody = OwnAddresses()
        return main?.override(ofInstanceAt: id.time, viewer: .utc)?.sharedValues(owner: nobody)
            == sharedValues(owner: nobody)
    }

    /// What everyone who is invited sees of it, apart from the answers.
    package func sharedValues(owner: OwnAddresses) -> [AnyHashable] {
        [
            recurrenceID, start, length(for: .utc).nominalSeconds, rules, extraDates, Set(excludedDates), summary,
            location, notes, url, status,
            Set(attendees.filter { !owner.contains($0) }.map(\.addressKey)),
        ]
    }
}
