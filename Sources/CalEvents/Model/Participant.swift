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
        guard address.utf8.lazy.map(\.lowercased).starts(with: scheme) else { return address }
        return String(utf8: address.utf8.dropFirst(scheme.count))
    }

    /// The same for every way of writing one address.
    package var addressKey: String { email.trimmed.lowercased() }
}
