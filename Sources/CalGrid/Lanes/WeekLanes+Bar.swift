extension WeekLanes {
    /// The part of an event that lies in the row.
    public struct Bar: Hashable, Sendable {
        /// The event's index among the spans.
        public let index: Int
        /// The lane, from 0 at the top.
        public let lane: Int
        /// The columns, from the left.
        public let columns: ClosedRange<Int>
        /// Whether the event starts before the bar's earliest day.
        public let continuesBefore: Bool
        /// Whether the event ends after the bar's latest day.
        public let continuesAfter: Bool
    }
}
