extension MonthTransition {
    /// A week on its way.
    public struct Row: Hashable, Sendable {
        /// The cells.
        public let week: WeekGrid
        /// The distance from the top of the view, in rows.
        public let position: Double
        /// The opacity, from 0 to 1.
        public let alpha: Double
    }
}
