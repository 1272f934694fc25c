import CalDates

extension DaySelection {
    /// A selected day's place in its range, in order of time.
    public enum Place: String, Hashable, Codable, Sendable {
        case first, middle, last, only
    }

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

    /// The place of `day`, or `nil` if it is not selected. Outside range mode every day stands alone.
    public func place(of day: Day) -> Place? {
        guard contains(day) else { return nil }
        guard let range, range.lowerBound != range.upperBound else { return .only }
        return day == range.lowerBound ? .first : day == range.upperBound ? .last : .middle
    }

    /// How to draw `day` in `week`, or `nil` if it is not selected or not shown there.
    public func shape(of day: Day, in week: WeekGrid) -> CellShape? {
        guard let place = place(of: day), let shown = week.shownDays, shown.contains(day) else { return nil }
        let (left, right): (Place, Place) = week.isRightToLeft ? (.last, .first) : (.first, .last)
        return CellShape(
            place: place, endsOnLeft: place == left || place == .only, endsOnRight: place == right || place == .only,
            isAtLeftEdge: day == (week.isRightToLeft ? shown.upperBound : shown.lowerBound),
            isAtRightEdge: day == (week.isRightToLeft ? shown.lowerBound : shown.upperBound))
    }
}
