import CalDates

/// What an input did to a ``MonthNavigator``, so that a view redraws only that.
public struct NavigationChange: Hashable, Sendable {
    /// The days whose focus or selection changed, within the grids before and after the input.
    public let changedDays: Set<Day>
    /// The way to the new month, if the month changed.
    public let transition: MonthTransition?
    /// Why the input selected nothing, or less than it asked for.
    public let refusal: SelectionLimits.Refusal?
}
