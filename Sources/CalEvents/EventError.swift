import Foundation

/// A rule, a query or an edit that cannot be carried out.
public struct EventError: Error, Hashable, Sendable, CustomStringConvertible, LocalizedError {
    /// The kinds of failure.
    public enum Kind: Hashable, Sendable {
        case unreadableRule, tooManyOccurrences, noSuchEvent, ambiguousEvent, noSuchOccurrence, ambiguousOccurrence
        case endBeforeStart, invalidEdit, notInvited
    }

    /// What kind of failure it is.
    public let kind: Kind
    /// The cause and the remedy, for a person to read.
    public let description: String

    /// The same text as ``description``.
    public var errorDescription: String? { description }

    package init(_ kind: Kind, _ description: String) {
        self.kind = kind
        self.description = description
    }
}
