import Foundation

/// A digit format that cannot work, or a value that a format cannot show.
public struct PickerError: Error, Hashable, Sendable, CustomStringConvertible, LocalizedError {
    /// The kinds of failure.
    public enum Kind: Hashable, Sendable {
        case invalidFormat, doesNotFit, invalidRows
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
