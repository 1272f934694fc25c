import CalDates

extension MonthGrid {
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
}
