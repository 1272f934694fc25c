import CalEvents

/// An item in which both sides changed a property, and differently. Their value shows, and yours is kept.
public struct SyncConflict: Hashable, Sendable, Identifiable {
    /// Whose values are to count.
    public enum Side: String, Hashable, Sendable {
        case mine
        case theirs
    }

    /// One property, as each side has it.
    public struct Difference: Hashable, Sendable {
        /// The iCalendar name. `DTSTART` stands for the start, the end and the rule.
        public let property: String
        /// The `RECURRENCE-ID` as it is written, if the difference is in one occurrence only.
        public let occurrence: String?
        /// Your value as text, a line for each part. It is empty if you removed the property.
        public let mine: [String]
        /// Their value, likewise.
        public let theirs: [String]
        /// The event that has your value, to show it in a form of your own. It is `nil` for a to-do.
        public let myEvent: Event?
        /// The event that has their value, likewise.
        public let theirEvent: Event?
        /// The to-do that has your value. It is `nil` for an event.
        public let myToDo: ToDo?
        /// The to-do that has their value, likewise.
        public let theirToDo: ToDo?
    }

    /// The item's ID.
    public let id: String
    /// The item's `UID`.
    public let uid: String
    /// The name of its calendar.
    public let calendar: String
    /// Its title, as it shows.
    public let summary: String
    /// The iCalendar names of the properties, in order.
    public let properties: [String]
    /// What choosing ``Side/mine`` would change.
    public let differences: [Difference]
}
