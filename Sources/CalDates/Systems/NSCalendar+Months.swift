import Foundation

/// The helpers of `Calendar`, for code that holds an `NSCalendar`.
extension NSCalendar {
    private var value: Calendar {
        // Bridging alone loses the settings on Linux.
        var calendar = self as Calendar
        calendar.timeZone = timeZone
        calendar.firstWeekday = firstWeekday
        return calendar
    }

    /// The start of the first day of the month that holds `date`.
    public func firstOfMonth(for date: Date) -> Date { value.firstOfMonth(for: date) }

    /// The start of the last day of the month that holds `date`.
    public func lastOfMonth(for date: Date) -> Date { value.lastOfMonth(for: date) }

    /// The start of the first day of the month after the one that holds `date`.
    public func firstOfNextMonth(for date: Date) -> Date { value.firstOfNextMonth(for: date) }

    /// The start of the first day of the month before the one that holds `date`.
    public func firstOfPreviousMonth(for date: Date) -> Date { value.firstOfPreviousMonth(for: date) }

    /// How many days the month that holds `date` has.
    public func numberOfDaysInMonth(for date: Date) -> Int { value.numberOfDaysInMonth(for: date) }

    /// How many weeks the month that holds `date` touches.
    public func numberOfWeeksInMonth(for date: Date) -> Int { value.numberOfWeeksInMonth(for: date) }

    /// The start of the first day of the week that holds `date`.
    public func startOfWeek(for date: Date) -> Date { value.startOfWeek(for: date) }

    /// How many dates lie between two instants.
    public func numberOfDays(from start: Date, to end: Date) -> Int { value.numberOfDays(from: start, to: end) }

    /// The same day and time of a later or earlier month, or its last day if the month is too short.
    public func date(byAddingMonths count: Int, to date: Date) -> Date { value.date(byAddingMonths: count, to: date) }
}
