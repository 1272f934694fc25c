import CalSupport

/// The organizer of an event, or someone who is invited to it.
public struct Participant: Hashable, Codable, Sendable {
    /// An answer to an invitation: `PARTSTAT`.
    public enum Answer: String, CaseIterable, Hashable, Codable, Sendable {
        case needsAction = "needs-action"
        case accepted, declined, tentative, delegated
    }

    /// Why someone is invited: `ROLE`.
    public enum Role: String, CaseIterable, Hashable, Codable, Sendable {
        case chair
        case required = "req-participant"
        case optional = "opt-participant"
        case observer = "non-participant"
    }

    /// The address, usually a `mailto:` URI.
    public var address: String
    /// The name to show.
    public var name: String?
    /// The answer so far.
    public var answer: Answer
    /// The role.
    public var role: Role
    /// Where to write, if ``address`` is no mail address: the `EMAIL` parameter.
    public var alternativeEmail: String?
    /// What an attendee has written beside their answer.
    public var comment: String?
    /// What a server has said of its last message to them, such as `3.7`: the `SCHEDULE-STATUS`. It is never written.
    public package(set) var deliveryStatus: String?

    /// Whether a server could not get its last message to them.
    public var isUnreached: Bool { deliveryStatus?.first.map("35".contains) == true }

    /// A participant. An address with no scheme gains `mailto:`.
    public init(address: String, name: String? = nil, answer: Answer = .needsAction, role: Role = .required) {
        self.address = address.utf8.contains(UInt8(ascii: ":")) ? address : "mailto:" + address
        self.name = name
        self.answer = answer
        self.role = role
    }

    /// Reads `ann@example.org`, `mailto:ann@example.org` or `Ann Lee <ann@example.org>`.
    ///
    /// - Throws: ``EventError`` if that is not one mail address.
    public init(parsing text: String) throws(EventError) {
        var address = text.trimmed
        var name = ""
        if address.hasSuffix(">"), let opening = address.lastIndex(of: "<") {
            name = String(address[..<opening].filter { $0 != "\"" }).printable.trimmed
            address = String(address[opening...].dropFirst().dropLast())
        }
        self.init(address: address)
        if !name.isEmpty {
            self.name = name
        }

        let parts = email.utf8.split(separator: UInt8(ascii: "@"), omittingEmptySubsequences: false)
        let hasStrayCharacter = email.unicodeScalars.contains { scalar in
            scalar.isControl || scalar.properties.isWhitespace || ",;:<>\"".unicodeScalars.contains(scalar)
        }
        guard parts.count == 2, !parts.contains(where: \.isEmpty), !hasStrayCharacter, !name.contains("<") else {
            throw EventError(
                .invalidEdit,
                "\(text.quoted) is not one mail address; write it like ann@example.org or \"Ann <ann@example.org>\"")
        }
    }

    /// The address without `mailto:`.
    public var email: String {
        let scheme = "mailto:".utf8
        guard address.utf8.starts(with: scheme, by: { $0.lowercased == $1 }) else {
            return alternativeEmail ?? address
        }
        return String(decoding: address.utf8.dropFirst(scheme.count), as: UTF8.self)
    }

    /// The same for every way of writing one address.
    package var addressKey: String { email.trimmed.lowercased() }
}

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
    /// The attendee who is the owner of the calendar that it came from.
    public var ownAttendee: Participant? { attendees.first(where: origin.owner.contains) }

    /// What the owner has answered, or `nil` if they are not a guest of it.
    public var ownAnswer: Participant.Answer? {
        organizer.map(origin.owner.contains) == true ? nil : ownAttendee?.answer
    }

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
