import CalDates
import CalEvents
import CalSupport
import Foundation

/// The `METHOD:REPLY` message (RFC 5546) that tells an organizer an attendee's answer.
public struct InvitationReply: Hashable, Sendable {
    /// What identifies the event and helps a person to recognise it. A reply must carry no alarms.
    private static let copiedNames: Set<String> = [
        "UID", "RECURRENCE-ID", "DTSTART", "DTEND", "DURATION", "SUMMARY", "ORGANIZER", "SEQUENCE",
    ]

    /// The message as iCalendar text.
    public let text: String
    /// What a mail says about it, if anyone has answered.
    let cover: MessageCover?

    /// The reply that gives the answer which `events` hold for `address`. Events without that attendee are left out.
    public init(for events: [Event], from address: String, now: Date, zones: ZoneDatabase = ZoneDatabase())
        throws(ICSError)
    {
        let key = Participant(address: address).addressKey
        var message = CalendarText(method: "REPLY")
        var cover: MessageCover?
        for event in events {
            guard let attendee = event.attendees.first(where: { $0.addressKey == key }) else { continue }
            let day = event.start.wallTime.day
            message.add(try Self.reply(to: event, from: attendee, now: now), on: day...day)

            if cover == nil {
                let organizer = events.lazy.compactMap(\.organizer).prefix(1)
                cover = MessageCover(.answer, about: event, from: attendee, to: Array(organizer), at: now)
            }
        }

        text = message.text(zones: zones)
        self.cover = cover
    }

    private static func reply(to event: Event, from attendee: Participant, now: Date) throws(ICSError) -> SourceText {
        let source = try EventWriter.rewritten(event).source
        // The organizer keeps the latest answer, so this one must not seem older than the event that it answers.
        let stamp = max(now, event.lastModified ?? event.stamp ?? now)

        var reply = Component(name: "VEVENT")
        reply.properties = Component(text: source.bytes).properties.filter { copiedNames.contains($0.name) }
        reply.properties.append(ContentLine("DTSTAMP", date: stamp))
        reply.properties.append(ContentLine("ATTENDEE", participant: attendee))
        return SourceText(reply.text, usage: source.usage)
    }
}
