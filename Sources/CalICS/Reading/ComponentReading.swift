import CalEvents

/// A component as one file or message gave it: what the reader hands to the merge.
package struct ComponentReading: Sendable {
    package enum Content: Sendable {
        /// An event is large, and merges pass their readings around a lot.
        indirect case event(Event)
        case other(OtherComponent)
    }

    /// What the calendar's `METHOD` makes of a component. Stores keep the numbers.
    package enum Role: Int, Sendable {
        /// Says what the component is.
        case statement
        /// `METHOD:CANCEL`.
        case cancellation
        /// `METHOD:REPLY`.
        case reply
        /// `METHOD:ADD`: one more instance of a series.
        case addition
    }

    package var content: Content
    package var role: Role
    /// Whether it had a `DTSTART`, which a message need not.
    package var hasOwnStart: Bool

    package init(_ content: Content, role: Role = .statement, hasOwnStart: Bool = true) {
        self.content = content
        self.role = role
        self.hasOwnStart = hasOwnStart
    }
}

/// A component that is no event: a to-do, a journal entry or an unknown one.
package struct OtherComponent: Sendable {
    /// Its name and recurrence ID: what its versions share.
    package let slot: String
    package let sequence: Int
    /// When it was last changed, in seconds since 1970.
    package let changed: Int
    package let source: SourceText

    package init(slot: String, sequence: Int, changed: Int, source: SourceText) {
        self.slot = slot
        self.sequence = sequence
        self.changed = changed
        self.source = source
    }
}
