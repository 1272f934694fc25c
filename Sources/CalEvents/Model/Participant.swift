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

    /// A participant. An address with no scheme gains `mailto:`.
    public init(address: String, name: String? = nil, answer: Answer = .needsAction, role: Role = .required) {
        let hasScheme = address.utf8.contains { $0 == ":" }
        if hasScheme {
            self.address = address
        } else {
            self.address = "mailto:" + address
        }
        self.name = name
        self.answer = answer
        self.role = role
    }

    /// The address without `mailto:`.
    public var email: String {
        let scheme = "mailto:".utf8
        var address = address
        let rest: String? = address.withUTF8 { bytes in
            guard bytes.starts(with: scheme, by: { $0.lowercased == $1 }) else { return nil }
            return String(utf8: UnsafeBufferPointer(rebasing: bytes[scheme.count...]))
        }
        return rest ?? address
    }

    /// The same for every way of writing one address.
    package var addressKey: String { email.trimmed.lowercased() }
}
