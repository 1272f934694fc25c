import Foundation

/// A date, a length of time, a zone or a calendar system that could not be understood.
public struct DateError: Error, Hashable, Sendable, CustomStringConvertible, LocalizedError {
    /// The kinds of failure.
    public enum Kind: Hashable, Sendable {
        case unreadable, ambiguous, noSuchDate, unknownZone, unsupportedSystem
    }

    /// What kind of failure it is.
    public let kind: Kind
    /// The cause and the remedy, for a person to read.
    public let description: String

    /// The same text as ``description``.
    public var errorDescription: String? { description }

    init(_ kind: Kind, _ description: String) {
        self.kind = kind
        self.description = description
    }
}
