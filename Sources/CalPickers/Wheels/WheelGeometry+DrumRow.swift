extension WheelGeometry {
    /// One row as it looks on a drum.
    public struct DrumRow: Hashable, Sendable {
        /// The row of the wheel.
        public let row: Int
        /// Radians from the front of the drum; later rows are positive.
        public let angle: Double
        /// Points from the middle of the drum to the middle of the row.
        public let position: Double
        /// The share of its height that shows.
        public let scale: Double
        /// 1 at the front, fading to 0 at the rim.
        public let opacity: Double
    }
}
