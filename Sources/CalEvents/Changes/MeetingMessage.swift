/// Something that a person wants the other people of a meeting to be told (RFC 5546).
///
/// It names the meeting, or one occurrence of it, and says what the store has at the time that it is sent.
public enum MeetingMessage: Hashable, Sendable {
    /// Invites the attendees, or tells them of a change. A meeting that has no organizer gets `from`.
    case request(Change.Target, from: String? = nil)
    /// Calls the meeting off. It may be in the trash.
    case cancellation(Change.Target, from: String? = nil)
    /// Tells the organizer the answer of the attendee with that address.
    case reply(Change.Target, from: String, comment: String? = nil)

    /// What it is about.
    public var target: Change.Target {
        switch self {
        case .request(let target, _), .cancellation(let target, _), .reply(let target, _, _): target
        }
    }

    /// The address that it is from, if it names one.
    public var sender: String? {
        switch self {
        case .request(_, let address), .cancellation(_, let address): address
        case .reply(_, let address, _): address
        }
    }

    /// Whether it calls a meeting off.
    public var isCancellation: Bool {
        if case .cancellation = self { true } else { false }
    }
}
