import CalDates
import CalSupport

/// What may be selected. No day outside `Day.supported` ever may.
public struct SelectionLimits: Sendable {
    /// Why an input selected nothing, or less than it asked for.
    public enum Refusal: Hashable, Sendable {
        case beforeMinimum, afterMaximum, disabled, vetoed, tooMany, tooLong
    }

    /// The earliest day.
    public var minimum: Day?
    /// The latest day.
    public var maximum: Day?
    /// Days that cannot be selected, and that no range crosses.
    public var disabledDays: Set<Day>
    /// The most days in a multiple selection.
    public var maximumCount: Int?
    /// The most days in a range, counting both ends.
    public var maximumLength: Int?
    /// Returns `true` for a day that is to be treated as disabled.
    public var veto: (@Sendable (Day) -> Bool)?

    /// Limits, of which there are none by default.
    public init(
        minimum: Day? = nil, maximum: Day? = nil, disabledDays: Set<Day> = [], maximumCount: Int? = nil,
        maximumLength: Int? = nil, veto: (@Sendable (Day) -> Bool)? = nil
    ) {
        (self.minimum, self.maximum, self.disabledDays) = (minimum, maximum, disabledDays)
        (self.maximumCount, self.maximumLength) = (maximumCount, maximumLength)
        self.veto = veto
    }

    /// Whether `day` can be selected.
    public func allows(_ day: Day) -> Bool { refusal(of: day) == nil }

    /// Why `day` cannot be selected, if it cannot.
    public func refusal(of day: Day) -> Refusal? {
        if day < (minimum ?? day) || day < Day.supported.lowerBound { return .beforeMinimum }
        if day > (maximum ?? day) || day > Day.supported.upperBound { return .afterMaximum }
        if disabledDays.contains(day) { return .disabled }
        return veto?(day) == true ? .vetoed : nil
    }

    /// The nearest day between the minimum and the maximum.
    func clamp(_ day: Day) -> Day {
        max(min(day, maximum ?? day), minimum ?? Day.supported.lowerBound).clamped(to: Day.supported)
    }

    /// How far a range gets from the allowed day `anchor` towards `target`, and what stops it.
    func reach(from anchor: Day, to target: Day) -> (end: Day, refusal: Refusal?) {
        let step = target < anchor ? -1 : 1
        let wanted = abs(target - anchor)
        let longest = max(maximumLength ?? .max, 1) - 1
        var distance = min(abs(clamp(target) - anchor), wanted, longest)
        for day in disabledDays where (day - anchor) * step > 0 { distance = min(distance, abs(day - anchor) - 1) }
        if let veto { distance = (0..<distance).first { veto(anchor + ($0 + 1) * step) } ?? distance }
        let end = anchor + distance * step
        return (end, end == target ? nil : refusal(of: end + step) ?? .tooLong)
    }
}
