import CalDates

/// What an input did to a selection. It holds ranges, so a selection of centuries costs no more than one of days.
public struct SelectionChange: Hashable, Sendable {
    /// The days that became selected, in order.
    public let added: [ClosedRange<Day>]
    /// The days that are no longer selected, in order.
    public let removed: [ClosedRange<Day>]
    /// The days that stay selected, but have another place in the range.
    public let reshaped: Set<Day>
    /// Why the input selected nothing, or less than it asked for.
    public let refusal: SelectionLimits.Refusal?

    init(from old: DaySelection, to new: DaySelection, refusal: SelectionLimits.Refusal? = nil) {
        self.refusal = refusal
        added = new.ranges(missingFrom: old)
        removed = old.ranges(missingFrom: new)

        // Only a day that is or was an end of the range can have another place in it.
        let candidates = old.rangeEnds + new.rangeEnds
        let staying = candidates.filter { day in old.contains(day) && new.contains(day) }
        reshaped = Set(staying.filter { day in old.place(of: day) != new.place(of: day) })
    }

    /// Whether no cell has to be redrawn.
    public var isEmpty: Bool { added.isEmpty && removed.isEmpty && reshaped.isEmpty }

    /// The days among `visible` that have to be redrawn.
    public func changedDays(in visible: ClosedRange<Day>) -> Set<Day> {
        var days = reshaped.filter { visible.contains($0) }
        for range in added + removed where range.overlaps(visible) {
            days.formUnion(range.clamped(to: visible))
        }
        return days
    }
}

extension DaySelection {
    fileprivate var rangeEnds: [Day] {
        guard let range else { return [] }
        return [range.lowerBound, range.upperBound]
    }

    fileprivate func ranges(missingFrom other: DaySelection) -> [ClosedRange<Day>] {
        guard let range else {
            let missingDays = separateDays.subtracting(other.separateDays).sorted()
            return missingDays.map { day in day...day }
        }
        guard let otherRange = other.range, otherRange.overlaps(range) else { return [range] }

        var parts: [ClosedRange<Day>] = []
        if range.lowerBound < otherRange.lowerBound {
            parts.append(range.lowerBound...(otherRange.lowerBound - 1))
        }
        if range.upperBound > otherRange.upperBound {
            parts.append((otherRange.upperBound + 1)...range.upperBound)
        }
        return parts
    }
}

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
