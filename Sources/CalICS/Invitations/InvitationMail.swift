import CalContainers
import CalDates
import CalEvents
import CalSupport
import Foundation

/// An invitation, a cancellation or a reply as a whole mail (RFC 6047), for `sendmail -t`.
public struct InvitationMail: Hashable, Sendable {
    /// The headers and the body, in ASCII. Lines end in a line feed, as `sendmail` expects.
    public let text: String
    /// The recipients that are left out because they have no plain mail address, such as rooms.
    public let unreachable: [Participant]

    /// The mail from the organizer to the attendees, dated in `zone`.
    ///
    /// - Throws: `EventError` if the organizer, or every attendee, has no plain mail address; or if the package was
    ///   built without its trait `Mail`.
    public init(_ invitation: Invitation, in zone: Zone) throws(EventError) {
        try self.init(invitation.text, cover: invitation.cover, in: zone)
    }

    /// The mail from the attendee to the organizer, dated in `zone`.
    ///
    /// - Throws: `EventError` if either is missing, or has no plain mail address.
    public init(_ reply: InvitationReply, in zone: Zone) throws(EventError) {
        guard let cover = reply.cover else {
            throw EventError(.notInvited, "the reply holds no answer; make it for one of the attendees")
        }
        try self.init(reply.text, cover: cover, in: zone)
    }

    private init(_ calendar: String, cover: CoverLetter, in zone: Zone) throws(EventError) {
        guard let sender = Mailbox(cover.sender) else { throw Self.noAddress(of: cover.sender) }
        let recipients = cover.recipients.compactMap(Mailbox.init)
        guard !recipients.isEmpty else { throw Self.noAddress(of: cover.recipients.first) }
        unreachable = cover.recipients.filter { Mailbox($0) == nil }

        let mail = OutgoingMail(
            from: sender, to: recipients, subject: cover.subject, date: cover.date,
            secondsFromUTC: zone.secondsFromUTC(at: cover.date))
        do {
            text = try mail.text(body: cover.body(in: zone), calendar: calendar, method: cover.method.rawValue)
        } catch {
            throw Self.failure("CalKit was built without its trait Mail")
        }
    }

    private static func noAddress(of person: Participant?) -> EventError {
        guard let person else { return failure("the event names no organizer to write to") }
        return failure("\(person.email.quoted) is no plain mail address")
    }

    private static func failure(_ cause: String) -> EventError {
        EventError(.notInvited, "\(cause); attach the message to a mail of your own instead")
    }
}

extension Mailbox {
    private static let maxNameWidth = 60

    fileprivate init?(_ person: Participant) {
        let name = (person.name ?? "").printable.trimmed.truncated(toColumns: Self.maxNameWidth)
        self.init(name: name, address: person.email.trimmed)
    }
}

/// The subject and text of a mail, for those whose mail program does not show the iCalendar message in it.
struct CoverLetter: Hashable, Sendable {
    enum Method: String {
        case request = "REQUEST"
        case cancel = "CANCEL"
        case reply = "REPLY"
    }

    private static let maxTitleWidth = 200

    let method: Method
    let event: Event
    let sender: Participant
    let recipients: [Participant]
    let date: Date

    var subject: String {
        "\(wording.label): \(event.summary.printable.truncated(toColumns: Self.maxTitleWidth))"
    }

    func body(in zone: Zone) -> String {
        let title = "\"\(event.summary.printable)\""
        let what = event.recurrenceID == nil ? title : "one occurrence of " + title

        var lines = [
            "\((sender.name ?? sender.email).printable) \(wording.verb) \(what).", "", "When: " + when(in: zone),
        ]
        lines += event.rules.map { "Repeats: " + event.phrase(of: $0, for: zone) }
        if let location = event.location {
            lines.append("Where: " + location.printable)
        }

        if method == .reply, let comment = sender.comment {
            lines += ["", comment.printable]
        }
        guard method == .request else { return lines.joined(separator: "\n") }
        if let url = event.url {
            lines.append("Link: " + url.printable)
        }
        if let notes = event.notes {
            let paragraphs = notes.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
            lines += [""] + paragraphs.map { String($0).printable }
        }
        return lines.joined(separator: "\n")
    }

    private var wording: (label: String, verb: String) {
        switch (method, sender.answer) {
        case (.request, _): ("Invitation", "invites you to")
        case (.cancel, _): ("Cancelled", "has cancelled")
        case (.reply, .accepted): ("Accepted", "has accepted")
        case (.reply, .declined): ("Declined", "has declined")
        case (.reply, .tentative): ("Tentative", "may come to")
        case (.reply, .delegated): ("Delegated", "sends someone else to")
        case (.reply, .needsAction): ("Undecided", "has not decided on")
        }
    }

    /// The reader may be anywhere, so a time comes with its zone.
    private func when(in zone: Zone) -> String {
        let clock = event.start.zone ?? zone
        guard let occurrence = EventSeries(nil, overrides: [event]).nominalOccurrence(in: clock) else { return "" }

        let english = CalendarLocale.posix
        if occurrence.isAllDay {
            let days = Set([occurrence.days.lowerBound, occurrence.days.upperBound]).sorted()
            return days.map { english.title(of: $0) }.joined(separator: " to ")
        }

        let start = clock.wallTime(at: occurrence.start)
        let end = clock.wallTime(at: occurrence.end)
        var text = "\(english.title(of: start.day)), \(english.clockTime(start))"
        if end.day != start.day {
            text += " to \(english.title(of: end.day)), \(english.clockTime(end))"
        } else if end != start {
            text += "-" + english.clockTime(end)
        }

        return event.start.zone == nil ? text : "\(text) (\(clock.identifier.printable))"
    }
}
