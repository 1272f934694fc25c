import CalSupport
import Foundation

/// Reads dates as people type them: `2014-09-02`, `2 Sep 2014`, `sep 2014`, `friday`, `next month`, `-2w`.
///
/// Dates are Gregorian and names are English. `03/04/2014` is refused, because it could be either of two days.
public struct DateParser: Hashable, Sendable {
    /// A day, or a longer stretch that was named as a whole.
    public enum Period: Hashable, Sendable {
        case day(Day)
        case month(Month)
        case year(Int)

        /// The days of the period.
        public var days: ClosedRange<Day> {
            switch self {
            case .day(let day): day...day
            case .month(let month): month.days
            case .year(let year): Day(year, 1, 1)...Day(year, 12, 31)
            }
        }

        /// The month of `system` in which the period starts. A year gives all months of the year that has its middle.
        public func months(in system: CalendarSystem) -> [Month] {
            guard case .year(let year) = self else { return [Month(containing: days.lowerBound, in: system)] }
            return Month(containing: Day(year, 7, 1), in: system).monthsOfYear
        }
    }

    /// The day that relative dates count from.
    public var today: Day

    /// A parser for which it is `today`.
    public init(today: Day) {
        self.today = today
    }

    /// Reads a day, a month or a year.
    public func period(_ text: String) throws(DateError) -> Period {
        let lowered = text.trimmed.lowercased()
        var period = relativePeriod(lowered)
        if period == nil {
            period = try WrittenDate(typed: text).inNumbers(lowered)
        }
        if period == nil {
            period = try WrittenDate(typed: text).withMonthName(lowered, defaultYear: today.year)
        }

        guard let period else {
            throw DateError(
                .unreadable, "cannot read \(text.quoted) as a date; write it like 2014-09-02, 2014-09, friday or +3d")
        }
        guard Day.supported.contains(period.days.lowerBound) else {
            throw DateError(.noSuchDate, "\(text.quoted) is out of range; years run from 1 to 9999")
        }
        return period
    }

    /// Reads a single day.
    public func day(_ text: String) throws(DateError) -> Day {
        let period = try period(text)
        guard case .day(let day) = period else {
            throw DateError(.unreadable, "\(text.quoted) is more than a day; name one, like \(period.days.lowerBound)")
        }
        return day
    }
}
