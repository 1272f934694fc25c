import CalDates
import CalSupport

/// The state of a month view: its grid, the day in focus and the selection.
///
/// The focus stays between the selection's minimum and maximum. It may rest on a disabled day, which is then not
/// selected. A single selection follows the focus, and an unfinished range stretches to it.
public struct MonthNavigator: Sendable {
    /// A step of the keyboard.
    public enum Step: String, CaseIterable, Hashable, Codable, Sendable {
        case day, week, month, year
    }

    /// The grid of the month that holds the focus.
    public private(set) var grid: MonthGrid
    /// The day that the keyboard acts on.
    public private(set) var focus: Day
    /// The selected days. New limits reach the focus with the next input.
    public var selection: DaySelection
    /// Outlives short months, so that 31 January comes back as 31 March.
    private var dayOfMonth: Int

    /// Shows the month of `focus`. An empty single selection starts on that day.
    public init(
        focus: Day, system: CalendarSystem = .gregorian, options: MonthGrid.Options = MonthGrid.Options(),
        selection: DaySelection = DaySelection(.single)
    ) {
        let day = selection.limits.clamp(focus)
        let month = Month(containing: day, in: system)
        (self.focus, self.selection) = (day, selection)
        grid = MonthGrid(month, options: options)
        dayOfMonth = day - month.firstDay + 1
        if selection.mode == .single && selection.isEmpty { self.selection.tap(day) }
    }

    /// Taps a day and moves to its month. A day that the limits do not allow changes nothing.
    @discardableResult
    public mutating func tap(_ day: Day) -> NavigationChange {
        let change = selection.tap(day)
        return settle(on: selection.limits.allows(day) ? day : focus, after: change)
    }

    /// Moves the focus. `isRepeat` says that the key is held, so that a change of month is not animated.
    @discardableResult
    public mutating func move(by count: Int, _ unit: Step, isRepeat: Bool = false) -> NavigationChange {
        let remembered = dayOfMonth
        let target: Day =
            switch unit {
            case .day: focus + count
            case .week: focus + 7 * count.limited(to: Day.limit)
            case .month: grid.month.advanced(by: count.limited(to: 130_000)).day(remembered)
            case .year: grid.month.adding(years: count.limited(to: 11_000)).day(remembered)
            }
        let change = follow(target, isAnimated: !isRepeat)
        if unit == .month || unit == .year { dayOfMonth = remembered }
        return change
    }

    /// Moves the focus to `day`, or as near as the minimum and maximum allow.
    @discardableResult
    public mutating func go(to day: Day) -> NavigationChange {
        defer { dayOfMonth = focus - grid.month.firstDay + 1 }
        return follow(day, isAnimated: true)
    }

    /// Starts a drag, which in range mode starts a new range.
    @discardableResult
    public mutating func beginDrag(at day: Day) -> NavigationChange {
        let change = selection.beginDrag(at: day)
        return settle(on: selection.limits.allows(day) ? day : focus, after: change)
    }

    /// Drags the focus and the selection to `day`.
    @discardableResult
    public mutating func drag(to day: Day) -> NavigationChange {
        let day = selection.limits.clamp(day)
        let change = selection.drag(to: day)
        return settle(on: day, after: change)
    }

    /// Finishes the range as it stands.
    public mutating func endDrag() { selection.endDrag() }

    private mutating func follow(_ target: Day, isAnimated: Bool) -> NavigationChange {
        let day = selection.limits.clamp(target)
        let change = selection.mode == .multiple ? nil : selection.drag(to: day)
        return settle(on: day, after: change, isAnimated: isAnimated)
    }

    private mutating func settle(on day: Day, after change: SelectionChange?, isAnimated: Bool = true)
        -> NavigationChange
    {
        let old = grid
        var changed: Set<Day> = []
        if day != focus {
            if !old.month.days.contains(day) {
                grid = MonthGrid(Month(containing: day, in: old.month.system), options: old.options)
            }
            changed = [focus, day]
            (focus, dayOfMonth) = (day, day - grid.month.firstDay + 1)
        }
        for visible in [old.days, grid.days] { changed.formUnion(change?.changedDays(in: visible) ?? []) }
        let transition = old.month == grid.month ? nil : MonthTransition(from: old, to: grid, isAnimated: isAnimated)
        return NavigationChange(changedDays: changed, transition: transition, refusal: change?.refusal)
    }
}
