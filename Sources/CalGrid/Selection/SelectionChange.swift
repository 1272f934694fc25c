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
        let ends = [old.range, new.range].compactMap { $0 }.flatMap { [$0.lowerBound, $0.upperBound] }
        reshaped = Set(ends.filter { old.contains($0) && new.contains($0) && old.place(of: $0) != new.place(of: $0) })
    }

    /// Whether no cell has to be redrawn.
    public var isEmpty: Bool { added.isEmpty && removed.isEmpty && reshaped.isEmpty }

    /// The days among `visible` that have to be redrawn.
    public func changedDays(in visible: ClosedRange<Day>) -> Set<Day> {
        let days = (added + removed).filter { $0.overlaps(visible) }.flatMap { $0.clamped(to: visible) }
        return reshaped.filter { visible.contains($0) }.union(days)
    }
}

extension DaySelection {
    fileprivate func ranges(missingFrom other: DaySelection) -> [ClosedRange<Day>] {
        guard let range else { return separateDays.subtracting(other.separateDays).sorted().map { $0...$0 } }
        guard let cut = other.range, cut.overlaps(range) else { return [range] }
        var parts: [ClosedRange<Day>] = []
        if range.lowerBound < cut.lowerBound { parts.append(range.lowerBound...(cut.lowerBound - 1)) }
        if range.upperBound > cut.upperBound { parts.append((cut.upperBound + 1)...range.upperBound) }
        return parts
    }
}
