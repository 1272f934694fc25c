import CalDates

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
    init(of day: Day, in month: Month) {
        if day < month.firstDay {
            self = .leading
        } else if day > month.lastDay {
            self = .trailing
        } else {
            self = .inMonth
        }
    }
}
