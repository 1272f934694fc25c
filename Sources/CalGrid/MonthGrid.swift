import CalDates

/// A month laid out as weeks of seven days.
///
/// ```swift
/// let grid = MonthGrid(Month(2014, 9), firstWeekday: .monday)
/// grid.weeks[1].cells[2].day  // 2014-09-10
/// ```
public struct MonthGrid: Hashable, Sendable {
    /// How many rows a grid has.
    public enum Rows: String, CaseIterable, Hashable, Codable, Sendable {
        /// As many as the month needs: four to six, or fewer for a short thirteenth month.
        case natural
        /// Always six, so that the grid keeps its height.
        case six
    }

    /// How months are laid out.
    public struct Options: Hashable, Sendable {
        /// Gives the first weekday, the weekend, the names and the direction.
        public var locale: CalendarLocale
        /// How many rows there are.
        public var rows: Rows
        /// Whether the days of the months before and after are shown, rather than left blank.
        public var showsAdjacentDays: Bool

        /// Options for a grid.
        public init(locale: CalendarLocale = .posix, rows: Rows = .natural, showsAdjacentDays: Bool = true) {
            self.locale = locale
            self.rows = rows
            self.showsAdjacentDays = showsAdjacentDays
        }
    }

    /// The month.
    public let month: Month
    /// How it is laid out.
    public let options: Options
    /// The rows, from the top.
    public let weeks: [WeekGrid]

    /// The grid of `month`.
    public init(_ month: Month, options: Options = Options()) {
        self.month = month
        self.options = options

        let firstWeekday = options.locale.firstWeekday
        let rowCount = options.rows == .six ? 6 : month.weekCount(firstWeekday: firstWeekday)

        let firstDay = month.firstDay.startOfWeek(firstWeekday: firstWeekday)
        weeks = (0..<rowCount).map { row in
            WeekGrid(from: firstDay + WeekGrid.dayCount * row, in: month, options: options)
        }
    }

    /// The grid of `month` in English, with weeks that start on `firstWeekday`.
    public init(_ month: Month, firstWeekday: Weekday) {
        var options = Options()
        options.locale.firstWeekday = firstWeekday
        self.init(month, options: options)
    }

    /// The grids of all months in the year that holds `month`: thirteen in some years of some systems.
    public static func year(containing month: Month, options: Options = Options()) -> [MonthGrid] {
        month.monthsOfYear.map { MonthGrid($0, options: options) }
    }

    /// The month's name and year in the locale.
    public var title: String { options.locale.title(of: month) }

    /// All days that have a cell.
    public var days: ClosedRange<Day> { weeks[0].days.lowerBound...weeks[weeks.count - 1].days.upperBound }

    /// The weekdays of the columns, from the left.
    public var weekdays: [Weekday] { weeks[0].cellsFromLeft.map(\.day.weekday) }

    /// The names of the columns, from the left.
    public func weekdaySymbols(_ length: CalendarLocale.NameLength = .short) -> [String] {
        weekdays.map { options.locale.name(of: $0, length: length) }
    }

    /// Where `day` is, with columns counted from the left, or `nil` if it has no cell.
    public func position(of day: Day) -> (row: Int, column: Int)? {
        guard days.contains(day) else { return nil }

        let row = (day - days.lowerBound) / WeekGrid.dayCount
        return (row: row, column: weeks[row].column(of: day))
    }

    /// The cell at a row and a column from the left, if there is one.
    public func cell(row: Int, column: Int) -> DayCell? {
        guard weeks.indices.contains(row), (0..<WeekGrid.dayCount).contains(column) else { return nil }
        return weeks[row].cellsFromLeft[column]
    }
}
