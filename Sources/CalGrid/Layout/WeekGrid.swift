import CalDates

/// Seven days in a row: a row of a month, or a grid of its own.
public struct WeekGrid: Hashable, Sendable {
    static let dayCount: Int = 7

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
        var cells: [DayCell] = []
        cells.reserveCapacity(Self.dayCount)

        // Some systems are slow to find a day's month, so it is looked up only when it changes.
        var monthOfDay = month
        for offset in 0..<Self.dayCount {
            let day = first + offset
            if !monthOfDay.days.contains(day) {
                monthOfDay = Month(containing: day, in: month.system)
            }

            let placement = DayCell.Placement(of: day, in: month)
            let cell = DayCell(
                day: day,
                number: day - monthOfDay.firstDay + 1,
                placement: placement,
                isWeekend: options.locale.weekend.contains(day.weekday),
                isBlank: placement != .inMonth && !options.showsAdjacentDays)
            cells.append(cell)
        }

        self.cells = cells
        number = options.locale.weekNumber(of: first)
        isRightToLeft = options.locale.isRightToLeft
    }

    /// The seven days.
    public var days: ClosedRange<Day> { cells[0].day...cells[Self.dayCount - 1].day }

    /// The days in the order of the columns.
    public var cellsFromLeft: [DayCell] {
        guard isRightToLeft else { return cells }
        return cells.reversed()
    }

    /// The days whose cells are not blank.
    var shownDays: ClosedRange<Day>? {
        guard let first = cells.first(where: { !$0.isBlank }) else { return nil }
        guard let last = cells.last(where: { !$0.isBlank }) else { return nil }
        return first.day...last.day
    }

    /// The column of one of the week's days, from the left.
    func column(of day: Day) -> Int {
        mirroredIfRightToLeft(day - cells[0].day)
    }

    /// The columns of some of the week's days, from the left.
    func columns(of days: ClosedRange<Day>) -> ClosedRange<Int> {
        let first = column(of: days.lowerBound)
        let last = column(of: days.upperBound)
        return min(first, last)...max(first, last)
    }

    /// How many days after the start of the week a column's day is.
    func offset(ofColumn column: Int) -> Int {
        mirroredIfRightToLeft(column)
    }

    private func mirroredIfRightToLeft(_ index: Int) -> Int {
        guard isRightToLeft else { return index }
        return Self.dayCount - 1 - index
    }
}
