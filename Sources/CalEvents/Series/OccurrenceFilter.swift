import CalDates
import CalSupport

/// Roughly when a series takes place. It is small enough for an index, so that a series need not be read to learn that
/// it has nothing in a window.
///
/// It may give false positives but never false negatives, and holds for any viewer, whatever the tz database comes to say.
package struct OccurrenceFilter: Sendable {
    /// The instances of a rule: on some of these days, at the time of day of `start`.
    package struct Repetition: Sendable {
        package let start: EventTime
        package let end: EventEnd?
        package let days: DayMask

        package init(start: EventTime, end: EventEnd?, days: DayMask) {
            self.start = start
            self.end = end
            self.days = days
        }
    }

    private static let maxOverrides = 40

    /// The hours since 1970 in UTC within which each of the series' events lies, at its own start.
    package let hours: [ClosedRange<Int>]
    package let repetition: Repetition?

    package init(hours: [ClosedRange<Int>], repetition: Repetition?) {
        self.hours = hours
        self.repetition = repetition
    }

    /// `nil` for a series that is too irregular for one.
    package init?(_ series: EventSeries) {
        guard series.overrides.count <= Self.maxOverrides else { return nil }
        guard !series.overrides.contains(where: \.includesFuture) else { return nil }

        var hours = series.overrides.map(\.possibleHours)
        var repetition: Repetition?
        if let main = series.main {
            guard main.rules.count <= 1, main.extraDates.isEmpty, main.exclusionRules.isEmpty else { return nil }
            hours.append(main.possibleHours)

            if let rule = main.rules.first {
                guard let days = DayMask(rule, start: main.start.wallTime.day) else { return nil }
                repetition = Repetition(start: main.start, end: main.end, days: days)
            }
        }
        self.init(hours: hours, repetition: repetition)
    }

    package func mayOccur(in window: Window, for viewer: Zone) -> Bool {
        let asked = window.instants.lowerBound.hour...window.instants.upperBound.hour
        return hours.contains(where: asked.overlaps) || repetition?.mayOccur(in: window, for: viewer) == true
    }
}

extension OccurrenceFilter.Repetition {
    /// Most rules give a day within a year, so looking further would gain nothing.
    private static let maxDaysChecked = 366

    fileprivate func mayOccur(in window: Window, for viewer: Zone) -> Bool {
        let starts = window.starts(ofLength: start.length(until: end, viewer: viewer), isAllDay: start.isAllDay)

        // Most series are ruled out whatever their zone, which spares looking up its offsets.
        let anyEarliest = starts.lowerBound.wallTime(offset: -.day)
        guard mayStart(from: anyEarliest, to: starts.upperBound.wallTime(offset: .day)) else { return false }

        let clock = start.seriesClock(for: viewer)
        let earliest = starts.lowerBound.wallTime(offset: clock.offsets(near: starts.lowerBound).lowerBound)
        let latest = starts.upperBound.wallTime(offset: clock.offsets(near: starts.upperBound).upperBound)
        return mayStart(from: earliest, to: latest)
    }

    private func mayStart(from earliest: WallTime, to latest: WallTime) -> Bool {
        let timeOfDay = start.wallTime.secondOfDay
        let firstDay = (earliest.seconds - timeOfDay).ceilDivided(by: .day)
        let lastDay = (latest.seconds - timeOfDay).floorDivided(by: .day)
        guard firstDay <= lastDay else { return false }
        guard lastDay - firstDay < Self.maxDaysChecked else { return true }
        return (firstDay...lastDay).contains { days.allows(Day(number: $0)) }
    }
}

extension Event {
    fileprivate var possibleHours: ClosedRange<Int> {
        let starts = start.possibleInstants
        var latestEnd = starts.upperBound
        if !isAllDay, case .time(let end) = end {
            latestEnd = max(latestEnd, end.possibleInstants.upperBound)
        } else {
            latestEnd = latestEnd + max(0, length(for: .utc).nominalSeconds)
        }
        return starts.lowerBound.hour...latestEnd.hour
    }
}

extension EventTime {
    /// No clock is a whole day from UTC.
    fileprivate var possibleInstants: ClosedRange<Instant> {
        let written = Instant(wallTime, offset: 0)
        guard case .utc = self else { return (written - .day)...(written + .day) }
        return written...written
    }
}

extension Instant {
    fileprivate var hour: Int { seconds.floorDivided(by: .hour) }
}

/// The weekdays, days of the month and months outside which a rule gives no instance, as the bits of one number.
package struct DayMask: Sendable {
    /// The bits of one part. Its values start at 1.
    private struct Field {
        let firstBit: Int
        let valueCount: Int

        func bit(for value: Int) -> Int { 1 << (firstBit + value - 1) }

        /// A list that is empty, or that counts from the end, rules nothing out.
        func bits(for values: [Int]) -> Int {
            guard !values.isEmpty, values.allSatisfy((1...valueCount).contains) else {
                return ((1 << valueCount) - 1) << firstBit
            }
            return values.reduce(0) { $0 | bit(for: $1) }
        }
    }

    private static let weekday = Field(firstBit: 0, valueCount: 7)
    private static let month = Field(firstBit: 7, valueCount: 12)
    private static let dayOfMonth = Field(firstBit: 19, valueCount: 31)

    package let bits: Int

    package init(bits: Int) {
        self.bits = bits
    }

    /// `nil` for a rule that has times of its own, counts other months, or moves days that are missing.
    init?(_ written: RecurrenceRule, start: Day) {
        guard !written.frequency.isWithinDay, !written.namesTimesOfDay else { return nil }
        guard written.system.hasGregorianMonths, written.skip == .omit else { return nil }

        let rule = written.completed(from: start)
        bits =
            Self.weekday.bits(for: rule.weekdays.map(\.weekday.rawValue))
            | Self.month.bits(for: rule.months.map(\.number))
            | Self.dayOfMonth.bits(for: rule.daysOfMonth)
    }

    func allows(_ day: Day) -> Bool {
        guard bits & Self.weekday.bit(for: day.weekday.rawValue) != 0 else { return false }

        let date = day.components
        return bits & Self.month.bit(for: date.month) != 0 && bits & Self.dayOfMonth.bit(for: date.day) != 0
    }
}
