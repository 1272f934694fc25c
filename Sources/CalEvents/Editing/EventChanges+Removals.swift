extension EventChanges {
    /// The parts of an event that have no empty value to remove them with.
    public struct Removals: OptionSet, Hashable, Sendable {
        /// The status. An event that was cancelled shows again.
        public static let status: Removals = Removals(rawValue: 1 << 0)
        /// The transparency.
        public static let transparency: Removals = Removals(rawValue: 1 << 1)
        /// The organizer.
        public static let organizer: Removals = Removals(rawValue: 1 << 2)
        /// The zone. The event floats from then on, at the time that the editor's clock shows for it.
        public static let zone: Removals = Removals(rawValue: 1 << 3)

        /// One bit for each part.
        public let rawValue: Int

        /// The parts with these bits.
        public init(rawValue: Int) {
            self.rawValue = rawValue
        }

        func apply(to event: inout Event) {
            if contains(.status) {
                event.status = nil
            }
            if contains(.transparency) {
                event.transparency = nil
            }
            if contains(.organizer) {
                event.organizer = nil
            }
        }
    }
}
