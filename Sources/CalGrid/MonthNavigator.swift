import CalDates
import CalSupport

/// The state of a month view: its grid, the day in focus and the selection.
///
/// The focus stays between the selection's minimum and maximum. It may rest on a disabled day, which is then not
/// selected. A single selection follows the focus, and an unfinished range stretches to it,
/// except when paging.
public struct MonthNavigator: Sendable {
    /// A step of the keyboard.
    public enum Step: String, CaseIterable, Hashable, Codable, Sendable {
        case day, week, month, year
    }

    /// Longer moves than these cross all supported years, so they are cut short before they can overflow.
    private static let maxMonths = 130_000
    private static let maxYears = 11_000

    /// The grid of the month that holds the focus.
    public private(set) var grid: MonthGrid
    /// The day that the keyboard acts on.
    public private(set) var focus: Day
    /// The selected days. New limits reach the focus with the next input.
    public var selection: DaySelection
    /// The day of the month that paging aims for, so that 31 January leads through February to 31 March.
    private var dayOfMonth: Int

    /// Shows the month of `focus`. An empty single selection starts on that day.
    public init(
        focus: Day, system: CalendarSystem = .gregorian, options: MonthGrid.Options = MonthGrid.Options(),
        selection: DaySelection = DaySelection(.single)
    ) {
        let day = selection.limits.clamp(focus)
        let month = Month(containing: day, in: system)

        self.focus = day
        self.selection = selection
        grid = MonthGrid(month, options: options)
        dayOfMonth = day - month.firstDay + 1

        if selection.mode == .single && selection.isEmpty {
            self.selection.tap(day)
        }
    }

    /// Taps a day and moves to its month. A day that the limits do not allow changes nothing.
    @discardableResult
    public mutating func tap(_ day: Day) -> NavigationChange {
        let change = selection.tap(day)
        return settle(ifAllowedOn: day, after: change)
    }

    /// Moves the focus. `isRepeat` says that the key is held, so that a change of month is not animated.
    @discardableResult
    public mutating func move(by count: Int, _ unit: Step, isRepeat: Bool = false) -> NavigationChange {
        let rememberedDay = dayOfMonth
        let target: Day =
            switch unit {
            case .day: focus + count
            case .week: focus + WeekGrid.dayCount * count.limited(to: Day.limit)
            case .month: grid.month.advanced(by: count.limited(to: Self.maxMonths)).day(rememberedDay)
            case .year: grid.month.adding(years: count.limited(to: Self.maxYears)).day(rememberedDay)
            }

        let change = follow(target, isAnimated: !isRepeat)
        if unit == .month || unit == .year {
            dayOfMonth = rememberedDay
        }
        return change
    }

    /// Moves the focus to `day`, or as near as the minimum and maximum allow.
    @discardableResult
    public mutating func go(to day: Day) -> NavigationChange {
        let change = follow(day, isAnimated: true)
        // Also when the focus stays put: naming a day replaces the one that was remembered.
        rememberDayOfMonth()
        return change
    }

    /// Shows a later or earlier month, as near as the minimum and maximum allow, and leaves the selection alone.
    ///
    /// The focus keeps its day of the month.
    @discardableResult
    public mutating func page(by months: Int, isAnimated: Bool = true) -> NavigationChange {
        page(to: grid.month.advanced(by: months.limited(to: Self.maxMonths)), isAnimated: isAnimated)
    }

    /// Shows `month`, or the nearest that the minimum and maximum allow, and leaves the selection alone.
    ///
    /// A month of another calendar system stands for the one that holds its first day.
    @discardableResult
    public mutating func page(to month: Month, isAnimated: Bool = true) -> NavigationChange {
        let rememberedDay = dayOfMonth
        let target = Month(containing: selection.limits.clamp(month.firstDay), in: grid.month.system)

        let change = settle(on: selection.limits.clamp(target.day(rememberedDay)), after: nil, isAnimated: isAnimated)
        dayOfMonth = rememberedDay
        return change
    }

    /// Starts a drag, which in range mode starts a new range.
    @discardableResult
    public mutating func beginDrag(at day: Day) -> NavigationChange {
        let change = selection.beginDrag(at: day)
        return settle(ifAllowedOn: day, after: change)
    }

    /// Drags the focus and the selection to `day`.
    @discardableResult
    public mutating func drag(to day: Day) -> NavigationChange {
        let day = selection.limits.clamp(day)
        let change = selection.drag(to: day)
        return settle(on: day, after: change)
    }

    /// Finishes the range as it stands.
    public mutating func endDrag() {
        selection.endDrag()
    }

    /// Moves the focus towards `target`, and with it any selection that follows the focus.
    private mutating func follow(_ target: Day, isAnimated: Bool) -> NavigationChange {
        let day = selection.limits.clamp(target)
        let change = selection.mode == .multiple ? nil : selection.drag(to: day)
        return settle(on: day, after: change, isAnimated: isAnimated)
    }

    private mutating func settle(ifAllowedOn day: Day, after change: SelectionChange) -> NavigationChange {
        settle(on: selection.limits.allows(day) ? day : focus, after: change)
    }

    /// Puts the focus on `day`, and reports that together with what happened to the selection.
    private mutating func settle(
        on day: Day, after change: SelectionChange?, isAnimated: Bool = true
    ) -> NavigationChange {
        let oldGrid = grid

        var changedDays: Set<Day> = []
        if day != focus {
            changedDays = [focus, day]
            setFocus(day)
        }
        if let change {
            changedDays.formUnion(change.changedDays(in: oldGrid.days))
            changedDays.formUnion(change.changedDays(in: grid.days))
        }

        var transition: MonthTransition?
        if grid.month != oldGrid.month {
            transition = MonthTransition(from: oldGrid, to: grid, isAnimated: isAnimated)
        }
        return NavigationChange(changedDays: changedDays, transition: transition, refusal: change?.refusal)
    }

    private mutating func setFocus(_ day: Day) {
        if !grid.month.days.contains(day) {
            grid = MonthGrid(Month(containing: day, in: grid.month.system), options: grid.options)
        }
        focus = day
        rememberDayOfMonth()
    }

    private mutating func rememberDayOfMonth() {
        dayOfMonth = focus - grid.month.firstDay + 1
    }
}

/// What an input did to a ``MonthNavigator``, so that a view redraws only that.
public struct NavigationChange: Hashable, Sendable {
    /// The days whose focus or selection changed, within the grids before and after the input.
    public let changedDays: Set<Day>
    /// The way to the new month, if the month changed.
    public let transition: MonthTransition?
    /// Why the input selected nothing, or less than it asked for.
    public let refusal: SelectionLimits.Refusal?
}

extension MonthNavigator {
    /// What a screen reader says of a day's cell: "Today, Tuesday 2 September 2014", and "2 events".
    public func accessibility(of day: Day, today: Day? = nil, eventCount: Int = 0) -> AccessibilityElement {
        let (locale, system) = (grid.options.locale, grid.month.system)
        var names = [locale.title(of: day)]
        if !system.hasGregorianMonths {
            let month = Month(containing: day, in: system)
            names.insert("\(month.number(of: day)) \(locale.title(of: month))", at: 0)
        }

        var element = AccessibilityElement(
            label: ((day == today ? ["Today"] : []) + names).joined(separator: ", "),
            value: eventCount == 0 ? "No events" : eventCount.counted("event"), traits: [.button])
        if selection.contains(day) {
            element.traits.insert(.selected)
        }
        if !selection.limits.allows(day) {
            element.traits.insert(.disabled)
        }
        return element
    }

    /// The days of the grid in the order in which Tab and a screen reader visit them. Blank cells are left out.
    public var focusOrder: [Day] { grid.weeks.flatMap(\.cells).filter { !$0.isBlank }.map(\.day) }
}
