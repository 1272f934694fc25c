import CalSupport
import Foundation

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
                guard OpenDay(halves.last) != nil || (try? undividedSpan(halves.last)) != nil else { continue }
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
            var date = moment.date(after: start, in: zone)
            if let day = try moment.day(from: firstDay) {
                date = moment.date(on: day, in: zone)
            }
            lastDay = Day(date - 1, in: zone)
            end = date
        } else if let moment, moment.openDay != nil, let day = try moment.day(from: firstDay) {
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

    private var zone: Zone { present?.zone ?? .utc }

    private func undividedSpan(_ text: String) throws(DateError) -> Span {
        if let day = dayInWeek(named: text) {
            let week = (present?.locale ?? .posix).week(containing: day)
            return Span(days: week.clamped(to: Day.supported))
        }
        if let period = try? period(text) {
            return Span(days: period.days)
        }

        let range = try read(text, allowingRange: true, readDay: dayOfThisYear)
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
