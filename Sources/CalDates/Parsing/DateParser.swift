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
        try date(text).period(defaultYear: today.year, locale: locale)
    }

    /// Reads a single day.
    public func day(_ text: String) throws(DateError) -> Day {
        try day(of: date(text))
    }

    /// What `text` says as a date. Text that is none gives its error when the result is used.
    package func date(_ text: String) -> ParsedDate {
        var date = ParsedDate(parsing: text)
        if let period = relativePeriod(text) {
            date.form = .period(period)
            date.warning = warningOfMonths(in: text)
        }
        return date
    }

    func day(of date: ParsedDate) throws(DateError) -> Day {
        let period = try date.period(defaultYear: today.year, locale: locale)
        guard case .day(let day) = period else {
            let example = period.days.lowerBound
            throw DateError(.unreadable, "\(date.text.quoted) is more than a day; name one, like \(example)")
        }
        return day
    }

    private var zone: Zone { present?.zone ?? .utc }
    private var locale: CalendarLocale { present?.locale ?? .posix }
}

extension DateError {
    static func outOfRange(_ text: String) -> DateError {
        DateError(.noSuchDate, "\(text.quoted) is out of range; years run from 1 to 9999")
    }

    static func unreadableTime(_ text: String) -> DateError {
        DateError(.unreadable, "cannot read \(text.quoted) as a time; write it like 2014-09-02T21:30 or 9:30pm")
    }
}

extension DateParser {
    /// A stretch of days, which may begin or end within one.
    public struct Span: Hashable, Sendable {
        /// The days that it touches.
        public var days: ClosedRange<Day>
        /// When it begins, if that is not with its first day.
        public var start: Date?
        /// The first instant after it, if it does not end with its last day.
        public var end: Date?

        /// A span of whole days, unless a start or an end narrows it.
        public init(days: ClosedRange<Day>, start: Date? = nil, end: Date? = nil) {
            self.days = days
            self.start = start
            self.end = end
        }
    }

    /// Reads a day, a month, a year, `next week`, `2014-09-02/2014-09-05` or `tomorrow 9:00-12:00`.
    ///
    /// One moment, such as `now` or `today 14:00`, gives the rest of its day.
    public func span(_ text: String) throws(DateError) -> Span {
        do {
            return try undividedSpan(text)
        } catch {
            // A date may have slashes of its own, so only the right cut leaves two that can be read.
            for halves in Self.halves(of: text) {
                guard let first = try? undividedSpan(halves.first) else { continue }
                guard date(halves.last).isOpen || (try? undividedSpan(halves.last)) != nil else { continue }
                return try span(from: first, to: halves.last)
            }
            throw error
        }
    }

    /// The span from where `first` begins to where the text ends.
    ///
    /// That is read as ``end(_:)`` reads it, and may also be a week, a month or a year.
    public func span(from first: Span, to text: String) throws(DateError) -> Span {
        let firstDay = first.days.lowerBound
        let start = first.start ?? Date(zone.start(of: firstDay))

        var lastDay: Day
        var end: Date?
        let moment = try? self.end(text)
        if let moment, moment.secondOfDay != nil {
            let day = try moment.day(from: firstDay)
            let date = day.map { moment.date(on: $0, in: zone) } ?? moment.date(after: start, in: zone)
            lastDay = Day(date - 1, in: zone)
            end = date
        } else if let moment, moment.openDate != nil, let day = try moment.day(from: firstDay) {
            lastDay = day
        } else {
            let last = try undividedSpan(text)
            lastDay = last.days.upperBound
            end = last.end
        }

        guard lastDay >= firstDay else {
            throw DateError(.noSuchDate, "the last day, \(lastDay), is before the first, \(firstDay); give a later one")
        }
        if let end, end <= start {
            throw DateError(.noSuchDate, "\(text.quoted) is not after the beginning; give a later end")
        }

        lastDay = min(lastDay, Day.supported.upperBound)
        return Span(days: firstDay...lastDay, start: first.start, end: end)
    }

    private func undividedSpan(_ text: String) throws(DateError) -> Span {
        if let day = dayInWeek(named: text) {
            return Span(days: locale.week(containing: day).clamped(to: Day.supported))
        }
        if let period = try? period(text) {
            return Span(days: period.days)
        }

        let range = try range(text, resolving: moment(on:))
        let start = range.start.date(in: zone, defaultDay: today)
        let day = Day(start, in: zone)
        guard Day.supported.contains(day) else { throw .outOfRange(text) }
        guard let end = range.end?.date(after: start, in: zone) else { return Span(days: day...day, start: start) }

        guard end > start else {
            throw DateError(.noSuchDate, "\(text.quoted) ends before it begins; give a later end")
        }
        let days = day...max(day, Day(end - 1, in: zone))
        return Span(days: days.clamped(to: Day.supported), start: start, end: end)
    }
}
