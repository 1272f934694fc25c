import CalDates

/// Seven days in a row: a row of a month, or a grid of its own.
public struct WeekGrid: Hashable, Sendable {
    /// The days in order of time.
    public let cells: [DayCell]
    /// The week of the year: ISO 8601's when weeks start on Monday, and the locale's otherwise.
    public let number: Int
    /// Whether time runs from right to left.
    public let isRightToLeft: Bool

    /// The week that holds `day`. Days of another month than `day`'s are marked as adjacent, but never blank.
    public init(containing day: Day, in system: CalendarSystem = .gregorian, locale: CalendarLocale = .posix) {
        let first = locale.week(containing: day).lowerBound
        self.init(from: first, in: Month(containing: day, in: system), options: MonthGrid.Options(locale: locale))
    }

    init(from first: Day, in month: Month, options: MonthGrid.Options) {
        var owner = month
        cells = (0..<7).map { offset in
            let day = first + offset
            if !owner.days.contains(day) { owner = Month(containing: day, in: month.system) }
            let placement: DayCell.Placement =
                day < month.firstDay ? .leading : day > month.lastDay ? .trailing : .inMonth
            return DayCell(
                day: day, number: day - owner.firstDay + 1, placement: placement,
                isWeekend: options.locale.weekend.contains(day.weekday),
                isBlank: placement != .inMonth && !options.showsAdjacentDays)
        }
        number = options.locale.weekNumber(of: first)
        isRightToLeft = options.locale.isRightToLeft
    }

    /// The seven days.
    public var days: ClosedRange<Day> { cells[0].day...cells[6].day }

    /// The days in the order of the columns.
    public var cellsFromLeft: [DayCell] { isRightToLeft ? cells.reversed() : cells }

    /// The days whose cells are not blank.
    var shownDays: ClosedRange<Day>? {
        guard let first = cells.first(where: { !$0.isBlank }), let last = cells.last(where: { !$0.isBlank }) else {
            return nil
        }
        return first.day...last.day
    }
}
