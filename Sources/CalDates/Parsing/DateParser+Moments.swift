import CalSupport
import Foundation

extension DateParser {
    /// When something starts, and when it ends if a range was typed.
    public struct TimeRange: Hashable, Sendable {
        /// The start.
        public var start: Moment
        /// The end. A time alone is on the start's day or the morning after.
        public var end: Moment?
    }

    /// Reads a day with or without a time, or a time alone: `2014-09-02T09:30+02:00`, `friday 9:30pm`, `noon`, `+2h`.
    ///
    /// A date without a year is in this year, and a `-` after a time is always a UTC offset.
    public func moment(_ text: String) throws(DateError) -> Moment {
        try read(text, allowingRange: false, readDay: dayOfThisYear).start
    }

    /// Reads when something starts: a moment, or a range such as `tomorrow 9:00-10:00`, `2-3pm` or `jan 5/jan 8`.
    ///
    /// A date without a year is the next such. A `-` is a UTC offset only after a time with a `T` or with seconds.
    public func start(_ text: String) throws(DateError) -> TimeRange {
        do {
            return try read(text, allowingRange: true, readDay: nextDay)
        } catch {
            for halves in Self.halves(of: text) {
                if let first = try? single(halves.first, readDay: nextDay), let last = try? end(halves.last) {
                    return TimeRange(start: first, end: last)
                }
            }
            throw error
        }
    }

    /// Reads when something ends. A date without a year is the next such from the start, and a weekday is not before
    /// it: see ``Moment/day(from:)``.
    public func end(_ text: String) throws(DateError) -> Moment {
        try single(text) { text throws(DateError) in
            guard let open = OpenDay(text) else { return try dayOfThisYear(text) }
            return Moment(day: open.first(from: today), openDay: open)
        }
    }

    /// Reads which occurrence is meant. A date without a year is in this year, unless that is half a year past.
    package func occurrence(_ text: String) throws(DateError) -> Moment {
        try single(text) { text throws(DateError) in
            guard let open = OpenDay(text), open.isDate else { return try dayOfThisYear(text) }
            return Moment(day: try open.checkedFirst(from: today.startOfRecentPast))
        }
    }

    /// Reads a day, a time or a range of times, and leaves the day to `readDay`.
    func read(_ typed: String, allowingRange: Bool, readDay: (String) throws(DateError) -> Moment) throws(DateError)
        -> TimeRange
    {
        if let moment = try momentFromNow(typed) {
            return TimeRange(start: moment)
        }

        let named = try ZonedText(typed, zones: present?.zones.database)
        guard let text = TimedText(named.text, allowingRange: allowingRange) else {
            guard named.zone == nil, !typed.containsByte(where: { $0 == ":" }) else { throw .unreadableTime(typed) }
            return TimeRange(start: try readDay(typed))
        }

        var range = text.times
        if let dayText = text.dayText {
            let day = try readDay(dayText)
            range.start.day = day.day
            range.start.openDay = day.openDay
        }

        guard named.zone == nil || range.start.secondsFromUTC == nil else { throw .unreadableTime(typed) }
        range.start.zone = named.zone
        range.end?.zone = named.zone
        return range
    }

    func dayOfThisYear(_ text: String) throws(DateError) -> Moment {
        Moment(day: try day(text), warning: warningOfMonths(in: text))
    }

    /// The ways to cut a text in two at a `/` or a `to`.
    static func halves(of text: String) -> [(first: String, last: String)] {
        guard text.utf8.count <= TimedText.longest else { return [] }
        let cuts = text.ranges(of: "/") + text.ranges(of: " to ")
        let halves = cuts.map { (first: String(text[..<$0.lowerBound]), last: String(text[$0.upperBound...])) }

        // The parts of `12/25` would pass for years.
        return halves.filter { $0.first.trimmed.count > 2 && $0.last.trimmed.count > 2 }
    }

    private func nextDay(_ text: String) throws(DateError) -> Moment {
        guard let open = OpenDay(text) else { return try dayOfThisYear(text) }
        return Moment(day: try open.checkedFirst(from: today))
    }

    private func single(_ text: String, readDay: (String) throws(DateError) -> Moment) throws(DateError) -> Moment {
        let range = try read(text, allowingRange: true, readDay: readDay)
        guard range.end == nil else {
            throw DateError(.ambiguous, "\(text.quoted) is a range; give one time, with seconds before a UTC offset")
        }
        return range.start
    }
}

extension Day {
    /// How far back from this day a date without a year is looked for: half a year, but not into last year.
    package var startOfRecentPast: Day { max(Day(year, 1, 1), adding(months: -6)) }
}

extension DateError {
    static func unreadableTime(_ text: String) -> DateError {
        DateError(.unreadable, "cannot read \(text.quoted) as a time; write it like 2014-09-02T21:30 or 9:30pm")
    }
}
