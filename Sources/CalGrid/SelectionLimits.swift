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
        self.minimum = minimum
        self.maximum = maximum
        self.disabledDays = disabledDays
        self.maximumCount = maximumCount
        self.maximumLength = maximumLength
        self.veto = veto
    }

    /// Whether `day` can be selected.
    public func allows(_ day: Day) -> Bool {
        refusal(of: day) == nil
    }

    /// Why `day` cannot be selected, if it cannot.
    public func refusal(of day: Day) -> Refusal? {
        guard day >= earliest, day >= Day.supported.lowerBound else { return .beforeMinimum }
        guard day <= latest, day <= Day.supported.upperBound else { return .afterMaximum }
        guard !disabledDays.contains(day) else { return .disabled }
        guard veto?(day) != true else { return .vetoed }
        return nil
    }

    /// The nearest day between the minimum and the maximum. If those are reversed, the minimum wins.
    func clamp(_ day: Day) -> Day {
        let withinLimits = max(min(day, latest), earliest)
        return withinLimits.clamped(to: Day.supported)
    }

    /// How far a range gets from the allowed day `anchor` towards `target`, and what stops it.
    func reach(from anchor: Day, to target: Day) -> (end: Day, refusal: Refusal?) {
        let step = (target - anchor).signum()
        let wantedDistance = abs(target - anchor)
        let distanceWithinBounds = abs(clamp(target) - anchor)
        let maxDistance = max(maximumLength ?? .max, 1) - 1
        var distance = min(wantedDistance, distanceWithinBounds, maxDistance)

        for day in disabledDays {
            let daysAhead = (day - anchor) * step
            if daysAhead > 0 {
                distance = min(distance, daysAhead - 1)
            }
        }

        // Only a veto makes it necessary to visit every day on the way.
        if let veto {
            let distanceBeforeVeto = (0..<distance).first { covered in veto(anchor + (covered + 1) * step) }
            distance = distanceBeforeVeto ?? distance
        }

        let end = anchor + distance * step
        return (end: end, refusal: end == target ? nil : refusal(of: end + step) ?? .tooLong)
    }

    private var earliest: Day { minimum ?? Day.supported.lowerBound }
    private var latest: Day { maximum ?? Day.supported.upperBound }
}
