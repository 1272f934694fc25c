extension WheelChange {
    /// One turn of one wheel.
    public struct Move: Hashable, Sendable {
        /// The index of the wheel.
        public let wheel: Int
        /// The row that it stands on.
        public let fromRow: Int
        /// The row to turn it to.
        public let toRow: Int
        /// Whether the turn should be seen. Recentring never is.
        public let isAnimated: Bool

        /// A turn.
        public init(wheel: Int, fromRow: Int, toRow: Int, isAnimated: Bool) {
            self.wheel = wheel
            self.fromRow = fromRow
            self.toRow = toRow
            self.isAnimated = isAnimated
        }
    }
}
