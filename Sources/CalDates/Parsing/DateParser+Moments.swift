import CalSupport
import Foundation

extension DateParser {
    /// A day, a time of day or both, as typed.
    public struct Moment: Hashable, Sendable {
        /// The day, or `nil` if only a time was typed.
        public var day: Day?
        /// The seconds since 00:00, or `nil` if only a day was typed.
        public var secondOfDay: Int?
        /// The offset that followed the time, if one did.
        public var secondsFromUTC: Int?
        /// The zone that was named with the time, if one was.
        public var zone: Zone?
        /// What to tell the person if it was probably meant otherwise than it is read.
        public var warning: String?
        /// What was typed for the day of an end, if that day depends on the start.
        var openDate: ParsedDate?
        /// The first day of the locale's week, if a weekday alone was typed for a start.
        var firstWeekday: Weekday?

        /// A day, a time of day or both.
        public init(
            day: Day? = nil, secondOfDay: Int? = nil, secondsFromUTC: Int? = nil, zone: Zone? = nil,
            warning: String? = nil
        ) {
            self.day = day
            self.secondOfDay = secondOfDay
            self.secondsFromUTC = secondsFromUTC
            self.zone = zone
            self.warning = warning
        }

        /// The instant for someone in `zone`. A missing day is `defaultDay`, and a missing time is 00:00.
        public func date(in zone: Zone, defaultDay: Day) -> Date {
            date(on: day ?? defaultDay, in: zone)
        }

        /// Its day as the end of something that starts on `firstDay`, or `nil` if only a time was typed.
        ///
        /// - Throws: ``DateError`` if that day is not on the weekday that was typed with it.
        public func day(from firstDay: Day) throws(DateError) -> Day? {
            guard let openDate else { return day }
            guard !openDate.isDayOfYear, let day else { return try openDate.checkedFirst(from: firstDay) }

            // A weekday is the coming one, however long ago something started.
            return try openDate.checkedFirst(from: max(firstDay, day))
        }

        /// Takes the day of `other`, and keeps its own time.
        package mutating func setDay(to other: Moment) {
            day = other.day
            openDate = other.openDate
            firstWeekday = other.firstWeekday
        }

        /// If a weekday alone was typed for a start, that weekday in the week of `other`.
        package func bareWeekday(inWeekOf other: Day) -> Day? {
            guard let firstWeekday, let day else { return nil }
            return other.startOfWeek(firstWeekday: firstWeekday).first(day.weekday)
        }

        /// Lets a weekday that was typed for an end be as early as `earliest`, and not only from today on.
        package mutating func countWeekday(from earliest: Day) {
            if openDate?.isDayOfYear == false {
                day = earliest
            }
        }

        /// Its time of day on `day`, whichever day was typed.
        package func date(on day: Day, in viewer: Zone) -> Date {
            clock(for: viewer).date(at: WallTime(day, second: secondOfDay ?? 0))
        }

        /// Its time of day as the end of something that begins at `start`: on that day, or else the next morning.
        ///
        /// From 10:00 to 9:00 is more likely a mistake than 23 hours, so such an end stays before its start.
        package func date(after start: Date, in viewer: Zone) -> Date {
            let begun = clock(for: viewer).wallTime(at: start)
            let sameDay = date(on: begun.day, in: viewer)
            guard sameDay < start, let secondOfDay else { return sameDay }

            let noon = 12 * Int.hour
            let runsOvernight = secondOfDay == 0 || (begun.secondOfDay >= noon && secondOfDay <= noon)
            return runsOvernight ? date(on: begun.day + 1, in: viewer) : sameDay
        }

        private func clock(for viewer: Zone) -> Zone {
            secondsFromUTC.map(Zone.init(secondsFromUTC:)) ?? zone ?? viewer
        }
    }

    /// When something starts, and when it ends if a range was typed.
    public struct TimeRange: Hashable, Sendable {
        /// The start.
        public var start: Moment
        /// The end. A time alone is on the start's day or the morning after.
        public var end: Moment?

        package init(start: Moment, end: Moment? = nil) {
            self.start = start
            self.end = end
        }
    }

    /// Reads a day with or without a time, or a time alone: `2014-09-02T09:30+02:00`, `friday 9:30pm`, `noon`, `+2h`.
    ///
    /// A date without a year is in this year, and a `-` after a time is always a UTC offset.
    public func moment(_ text: String) throws(DateError) -> Moment {
        try range(text, allowingRange: false, resolving: moment(on:)).start
    }

    /// Reads when something starts: a moment, or a range such as `tomorrow 9:00-10:00`, `2-3pm` or `jan 5/jan 8`.
    ///
    /// A date without a year is the next such. A `-` is a UTC offset only after a time with a `T` or with seconds.
    public func start(_ text: String) throws(DateError) -> TimeRange {
        do {
            return try range(text, resolving: start(on:))
        } catch {
            for halves in Self.halves(of: text) {
                if let first = try? single(halves.first, resolving: start(on:)), let last = try? end(halves.last) {
                    return TimeRange(start: first, end: last)
                }
            }
            throw error
        }
    }

    /// Reads when something ends. A date without a year is the next such from the start, and a weekday is not before
    /// it: see ``Moment/day(from:)``.
    public func end(_ text: String) throws(DateError) -> Moment {
        try single(text, resolving: end(on:))
    }

    /// Reads which occurrence is meant. A date without a year is in this year, unless that is half a year past.
    package func occurrence(_ text: String) throws(DateError) -> Moment {
        try single(text) { date throws(DateError) in
            date.isDayOfYear ? Moment(day: try date.checkedFirst(from: today.startOfRecentPast)) : try moment(on: date)
        }
    }

    // MARK: Which day a date means

    /// The day of a start. A date without a year is the next such.
    package func start(on date: ParsedDate) throws(DateError) -> Moment {
        guard date.isOpen else { return try moment(on: date) }

        var moment = Moment(day: try date.checkedFirst(from: today))
        moment.firstWeekday = date.isDayOfYear ? nil : present?.locale.firstWeekday ?? .monday
        return moment
    }

    /// The day of an end. An open date is kept, to be looked for from the start.
    package func end(on date: ParsedDate) throws(DateError) -> Moment {
        guard date.isOpen else { return try moment(on: date) }

        var moment = Moment(day: date.first(from: today))
        moment.openDate = date
        return moment
    }

    /// The day, in this year if it names none.
    func moment(on date: ParsedDate) throws(DateError) -> Moment {
        Moment(day: try day(of: date), warning: date.warning)
    }

    // MARK: Taking a text apart

    /// Reads a day, a time or a range of times, and a zone. `resolve` decides which day a date means.
    func range(_ typed: String, allowingRange: Bool = true, resolving resolve: (ParsedDate) throws(DateError) -> Moment)
        throws(DateError) -> TimeRange
    {
        if let moment = try momentFromNow(typed) {
            return TimeRange(start: moment)
        }

        let (text, zone) = try takingZone(from: typed)
        guard let timed = TimedText(text, allowingRange: allowingRange) else {
            guard zone == nil, !typed.contains(":") else { throw .unreadableTime(typed) }
            return TimeRange(start: try resolve(date(typed)))
        }

        var range = timed.times
        if let dayText = timed.dayText {
            range.start.setDay(to: try resolve(date(dayText)))
        }

        guard zone == nil || range.start.secondsFromUTC == nil else { throw .unreadableTime(typed) }
        range.start.zone = zone
        range.end?.zone = zone
        return range
    }

    /// The ways to cut a text in two at a `/` or a `to`.
    static func halves(of text: String) -> [(first: String, last: String)] {
        guard text.utf8.count <= TimedText.maxBytes else { return [] }
        let cuts = text.ranges(of: "/") + text.ranges(of: " to ")
        let halves = cuts.map { (first: String(text[..<$0.lowerBound]), last: String(text[$0.upperBound...])) }

        // The parts of `12/25` would pass for years.
        return halves.filter { $0.first.trimmed.count > 2 && $0.last.trimmed.count > 2 }
    }

    /// The zone that a word names, or `nil` if it is neither `UTC` nor shaped like `America/New_York`.
    ///
    /// Abbreviations such as `EST` are no zones here: in summer they would be an hour from what is meant.
    package func zone(named word: String) throws(DateError) -> Zone? {
        if ["utc", "gmt"].contains(word.lowercased()) {
            return .utc
        }
        guard word.utf8.first?.isLetter == true, word.contains("/") else { return nil }
        return try zones.zone(named: word)
    }

    package var zones: ZoneDatabase { present?.zones.database ?? ZoneDatabase() }

    /// Splits `9:00 America/New_York` or `noon UTC tomorrow` into the zone and the rest.
    private func takingZone(from text: String) throws(DateError) -> (rest: String, zone: Zone?) {
        var words = text.split(separator: " ")
        for index in words.indices.dropFirst().reversed() {
            if let zone = try zone(named: String(words[index])) {
                words.remove(at: index)
                return (words.joined(separator: " "), zone)
            }
        }
        return (text, nil)
    }

    private func single(_ text: String, resolving resolve: (ParsedDate) throws(DateError) -> Moment) throws(DateError)
        -> Moment
    {
        let range = try range(text, resolving: resolve)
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
