import Foundation

/// A rule, a query or an edit that cannot be carried out.
public struct EventError: Error, Hashable, Sendable, CustomStringConvertible, LocalizedError {
    /// The kinds of failure.
    public enum Kind: Hashable, Sendable {
        case unreadableRule, tooManyOccurrences, noSuchEvent, ambiguousEvent, noSuchOccurrence, ambiguousOccurrence
        case endBeforeStart, invalidEdit, notInvited
        /// The event repeats, and the change does not say which occurrences it is for.
        case needsScope
        /// The scope counts from one occurrence, and the change names none.
        case needsOccurrence
        /// A new rule would drop occurrences that were edited singly, or bring back deleted ones.
        case losesExceptions
        /// A series that has begun would move by more than a week, with its past.
        case movesThePast
        /// The change cannot be made without doing more, or less, than its scope says.
        case outOfScope
        /// The item cannot go to that calendar.
        case unsuitableCalendar
        /// An ``EventFilter`` cannot be read.
        case unreadableFilter
    }

    /// What kind of failure it is.
    public let kind: Kind
    /// The cause and the remedy, for a person to read.
    public let description: String

    /// Whether the change may be what the person wants, so that ``ChangeOptions/forces`` lets it pass.
    public var canBeForced: Bool { kind == .losesExceptions || kind == .movesThePast }

    /// The same text as ``description``.
    public var errorDescription: String? { description }

    package init(_ kind: Kind, _ description: String) {
        self.kind = kind
        self.description = description
    }
}
