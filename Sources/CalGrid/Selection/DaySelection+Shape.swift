import CalDates

extension DaySelection {
    /// A selected day's place in its range, in order of time.
    public enum Place: String, Hashable, Codable, Sendable {
        case first, middle, last, only
    }

    /// The place of `day`, or `nil` if it is not selected. Outside range mode every day stands alone.
    public func place(of day: Day) -> Place? {
        guard contains(day) else { return nil }
        guard let range, range.lowerBound != range.upperBound else { return .only }

        switch day {
        case range.lowerBound: return .first
        case range.upperBound: return .last
        default: return .middle
        }
    }

    /// How to draw `day` in `week`, or `nil` if it is not selected or not shown there.
    public func shape(of day: Day, in week: WeekGrid) -> CellShape? {
        guard let place = place(of: day) else { return nil }
        guard let shownDays = week.shownDays, shownDays.contains(day) else { return nil }

        let startsRange = place == .first || place == .only
        let endsRange = place == .last || place == .only
        let startsRow = day == shownDays.lowerBound
        let endsRow = day == shownDays.upperBound

        if week.isRightToLeft {
            return CellShape(
                place: place, endsOnLeft: endsRange, endsOnRight: startsRange,
                isAtLeftEdge: endsRow, isAtRightEdge: startsRow)
        }
        return CellShape(
            place: place, endsOnLeft: startsRange, endsOnRight: endsRange,
            isAtLeftEdge: startsRow, isAtRightEdge: endsRow)
    }
}
