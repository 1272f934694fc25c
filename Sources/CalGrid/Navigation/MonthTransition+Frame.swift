extension MonthTransition {
    /// What the view shows at one moment.
    public struct Frame: Hashable, Sendable {
        /// The rows that are at least partly in view, in drawing order: overlays come last.
        public let rows: [Row]
        /// The height of the view in rows, on its way from the old grid's to the new one's.
        public let height: Double
    }
}
