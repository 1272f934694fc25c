import CalDates
import CalEvents
import CalSupport

/// An invitation, a cancellation or a reply as a whole mail (RFC 6047), for `sendmail -t`.
public struct InvitationMail: Hashable, Sendable {
    /// Neither quoted-printable nor Base64 can give `=_`, so no text can end a part.
    private static let boundary: String = "=_calkit"

    /// The headers and the body, in ASCII. Lines end in a line feed, as `sendmail` expects.
    public let text: String
    /// The recipients that are left out because they have no plain mail address, such as rooms.
    public let unreachable: [Participant]

    /// The mail from the organizer to the attendees, dated in `zone`.
    ///
    /// - Throws: `EventError` if the organizer, or every attendee, has no plain mail address.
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

    private init(_ calendar: String, cover: MessageCover, in zone: Zone) throws(EventError) {
        guard let sender = MailEncoding.mailbox(of: cover.sender) else { throw Self.noAddress(of: cover.sender) }
        let recipients = cover.recipients.compactMap(MailEncoding.mailbox(of:))
        guard !recipients.isEmpty else { throw Self.noAddress(of: cover.recipients.first) }
        unreachable = cover.recipients.filter { MailEncoding.mailbox(of: $0) == nil }

        text = """
            From: \(sender)
            To: \(recipients.joined(separator: ",\n "))
            Subject: \(MailEncoding.subject(cover.subject))
            Date: \(MailEncoding.date(cover.date, in: zone))
            MIME-Version: 1.0
            Content-Type: multipart/alternative; boundary="\(Self.boundary)"

            --\(Self.boundary)
            Content-Type: text/plain; charset=UTF-8
            Content-Transfer-Encoding: quoted-printable

            \(MailEncoding.quotedPrintable(cover.body(in: zone)))

            --\(Self.boundary)
            Content-Type: text/calendar; charset=UTF-8; method=\(cover.purpose.method)
            Content-Transfer-Encoding: base64

            \(MailEncoding.base64(calendar))
            --\(Self.boundary)--

            """
    }

    private static func noAddress(of person: Participant?) -> EventError {
        var problem = "the event names no organizer to write to"
        if let person {
            problem = "\(person.email.quoted) is no plain mail address"
        }
        return EventError(.notInvited, "\(problem); attach the message to a mail of your own instead")
    }
}
