import CalDates
import CalEvents
import CalSupport

/// Applies cancellations and replies (RFC 5546) to the events that they are about.
enum Messages {
    /// The events that these versions amount to, the main one first. Versions are in the order they were read.
    static func settle(_ versions: [EventVersion], keys: InstanceKeys) -> [Event] {
        let byInstance = Dictionary(grouping: versions) { keys[$0.event] }
        let knowsSeries = versions.contains { $0.role == .statement && $0.event.recurrenceID == nil }
        var main: Event?
        return byInstance.keys.sorted().compactMap { key in
            let event = settle(byInstance[key] ?? [], inSeries: knowsSeries ? main : nil)
            if key == InstanceKeys.main { main = event }
            return event
        }
    }

    private static func settle(_ versions: [EventVersion], inSeries main: Event?) -> Event? {
        let statement = versions.firstIndex { $0.role == .statement }
        let cancellation = versions.firstIndex { $0.role == .cancellation }
        let replies = versions.filter { $0.role == .reply }.sorted {
            $0.respondent?.addressKey ?? "" < $1.respondent?.addressKey ?? ""
        }
        guard let statement else {
            return cancellation.map { versions[$0].event } ?? event(knownOnlyBy: replies, inSeries: main)
        }
        let stated = versions[statement].event
        var event = answering(stated, with: replies)
        if let cancellation, case let message = versions[cancellation].event,
            (stated.revision.sequence, stated.revision.time, statement) < (
                message.revision.sequence, message.revision.time, cancellation
            )
        {
            (event.status, event.sequence, event.stamp) = (.cancelled, message.sequence, message.stamp)
            event.lastModified = message.lastModified ?? event.lastModified.flatMap { _ in message.stamp }
            event.recurrenceID?.includesFuture = message.recurrenceID?.includesFuture ?? false
        }
        return event == stated ? stated : (try? EventWriter.rewritten(event)) ?? stated
    }

    private static func event(knownOnlyBy replies: [EventVersion], inSeries main: Event?) -> Event? {
        if let main, let id = replies.first?.event.recurrenceID {
            // An answer for one occurrence needs an override to stand in.
            guard let occurrence = main.override(ofInstanceAt: id.time, viewer: .utc) else { return nil }
            let answered = answering(occurrence, with: replies)
            return answered == occurrence ? nil : try? EventWriter.rewritten(answered)
        }
        guard var event = replies.filter(\.hasOwnStart).max(by: { $0.event.revision < $1.event.revision })?.event else {
            return nil
        }
        let listed = Set(event.attendees.map(\.addressKey))
        let unlisted = replies.compactMap(\.respondent).filter { !listed.contains($0.addressKey) }
        event.attendees += unlisted
        return unlisted.isEmpty ? event : try? EventWriter.rewritten(event)
    }

    private static func answering(_ event: Event, with replies: [EventVersion]) -> Event {
        guard !replies.isEmpty else { return event }
        let answers = Dictionary(replies.compactMap { reply in reply.respondent.map { ($0.addressKey, reply) } }) {
            first, _ in first
        }
        var answered = event
        for (index, attendee) in event.attendees.enumerated() {
            // An answer to an earlier SEQUENCE is void, and one that the event itself gives more recently stands.
            guard let reply = answers[attendee.addressKey], reply.event.sequence >= event.sequence,
                attendee.answer == .needsAction || reply.event.revision >= event.revision
            else { continue }
            answered.attendees[index].answer = reply.respondent?.answer ?? attendee.answer
        }
        return answered
    }
}
