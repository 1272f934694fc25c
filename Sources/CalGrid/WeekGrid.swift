import CalDates

/// Seven days in a row: a row of a month, or a grid of its own.
public struct WeekGrid: Hashable, Sendable {
    static let dayCount = 7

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
        // Some systems are slow to find a day's month, so it is looked up only when it changes.
        var monthOfDay = month
        cells = (0..<Self.dayCount).map { offset in
            let day = first + offset
            if !monthOfDay.days.contains(day) {
                monthOfDay = Month(containing: day, in: month.system)
            }

            let placement = DayCell.Placement(of: day, in: month)
            return DayCell(
                day: day,
                number: day - monthOfDay.firstDay + 1,
                placement: placement,
                isWeekend: options.locale.weekend.contains(day.weekday),
                isBlank: placement != .inMonth && !options.showsAdjacentDays)
        }
        number = options.locale.weekNumber(of: first)
        isRightToLeft = options.locale.isRightToLeft
    }

    /// The seven days.
    public var days: ClosedRange<Day> { cells[0].day...cells[Self.dayCount - 1].day }

    /// The days in the order of the columns.
    public var cellsFromLeft: [DayCell] { isRightToLeft ? cells.reversed() : cells }

    /// The days whose cells are not blank.
    var shownDays: ClosedRange<Day>? {
        let shown = cells.filter { !$0.isBlank }
        guard let first = shown.first, let last = shown.last else { return nil }
        return first.day...last.day
    }

    /// The column of one of the week's days, from the left.
    func column(of day: Day) -> Int {
        isRightToLeft ? days.upperBound - day : day - days.lowerBound
    }

}

/// One day's place in a grid.
public struct DayCell: Hashable, Codable, Sendable, Identifiable {
    /// Which month a cell's day belongs to.
    public enum Placement: String, Hashable, Codable, Sendable {
        /// A month before the grid's.
        case leading
        /// The grid's own month.
        case inMonth
        /// A month after the grid's.
        case trailing
    }

    /// The day.
    public let day: Day
    /// The day of the month in the grid's calendar system.
    public let number: Int
    /// Which month the day belongs to.
    public let placement: Placement
    /// Whether the locale rests on this day.
    public let isWeekend: Bool
    /// Whether the cell is to be left empty, because adjacent days are not shown.
    public let isBlank: Bool

    /// The day, which a grid holds once.
    public var id: Day { day }

    /// Whether the day belongs to the grid's own month.
    public var isInMonth: Bool { placement == .inMonth }
}

extension DayCell.Placement {
    fileprivate init(of day: Day, in month: Month) {
        if day < month.firstDay {
            self = .leading
        } else if day > month.lastDay {
            self = .trailing
        } else {
            self = .inMonth
        }
    }
}
