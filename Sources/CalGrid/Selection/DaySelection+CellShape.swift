extension DaySelection {
    /// How to draw a selected cell. Left and right are the screen's, whichever way time runs.
    public struct CellShape: Hashable, Sendable {
        /// The day's place in the range.
        public let place: Place
        /// Whether the range ends on the cell's left side.
        public let endsOnLeft: Bool
        /// Whether the range ends on the cell's right side.
        public let endsOnRight: Bool
        /// Whether the row shows no day to the left.
        public let isAtLeftEdge: Bool
        /// Whether the row shows no day to the right.
        public let isAtRightEdge: Bool
    }
}
