import CalSupport
import Foundation

/// Reads dates as people type them: `2014-09-02`, `2 Sep 2014`, `sep 2014`, `friday`, `next month`, `-2w`.
///
/// Dates are Gregorian and names are English. `03/04/2014` is read in the order of the parser's locale, and is
/// refused without one, because it could be either of two days.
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

    /// When and where someone types.
    struct Present: Hashable, Sendable {
        let now: Date
        let zone: Zone
        let locale: CalendarLocale
        let zones: Zones
    }

    /// A database that counts as equal only to itself.
    struct Zones: Hashable, Sendable {
        let database: ZoneDatabase

        static func == (first: Zones, second: Zones) -> Bool { first.database === second.database }
        func hash(into hasher: inout Hasher) {}
    }

    /// The day that relative dates count from.
    public var today: Day
    let present: Present?

    /// A parser for which it is `today`. It knows no time of day, so it cannot read `now` or `+2h`, and its spans are
    /// in UTC.
    public init(today: Day) {
        self.today = today
        present = nil
    }

    /// A parser for someone in `zone` at `now`.
    ///
    /// - Parameters:
    ///   - now: What `now` and `+2h` count from.
    ///   - zone: The zone of times that name none.
    ///   - locale: Gives the order of day and month in `5.1.2027`, and the first day of `next week`.
    ///   - zones: Where a zone that is named is looked up.
    public init(now: Date, zone: Zone, locale: CalendarLocale = .posix, zones: ZoneDatabase = ZoneDatabase()) {
        today = Day(now, in: zone)
        present = Present(now: now, zone: zone, locale: locale, zones: Zones(database: zones))
    }

    /// Reads a day, a month or a year.
    public func period(_ text: String) throws(DateError) -> Period {
        let lowered = text.trimmed.lowercased()
        let written = WrittenDate(typed: text, locale: present?.locale ?? .posix)
        var period = relativePeriod(lowered)
        if period == nil {
            period = try written.inNumbers(lowered)
        }
        if period == nil {
            period = try written.inNumbersAfterWeekday(lowered)
        }
        if period == nil {
            period = try written.withMonthName(lowered, defaultYear: today.year)
        }

        guard let period else {
            throw DateError(
                .unreadable, "cannot read \(text.quoted) as a date; write it like 2014-09-02, 2014-09, friday or +3d")
        }
        guard Day.supported.contains(period.days.lowerBound) else { throw .outOfRange(text) }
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

extension DateError {
    static func outOfRange(_ text: String) -> DateError {
        DateError(.noSuchDate, "\(text.quoted) is out of range; years run from 1 to 9999")
    }
}
