import CalDates
import CalSupport

/// The widest gap in days between an event's clock and a viewer's, whatever the tz database comes to say.
private let maxZoneGap = 2

extension EventSeries {
    /// The days outside which no viewer sees an occurrence. An index of these answers a query without expanding.
    package var span: ClosedRange<Day> {
        var span = SpanBuilder()
        for event in overrides {
            span.include(start: event.start.wallTime.day, lasting: event.length(for: .utc))
        }
        guard let main else { return span.days }

        let starts = main.startDays
        span.include(start: starts.lowerBound, through: starts.upperBound, lasting: main.length(for: .utc))
        for period in main.extraDates where period.end != nil {
            let length = period.start.length(until: period.end, viewer: .utc)
            span.include(start: period.start.wallTime.day, lasting: length)
        }

        // Such an override moves all later instances as far as it moves its own.
        for event in overrides where event.includesFuture {
            let day = event.start.wallTime.day
            let daysLeft = starts.upperBound - event.originalStart.wallTime.day
            span.include(
                start: day - maxZoneGap, through: day + (daysLeft + 2 * maxZoneGap), lasting: event.length(for: .utc))
        }
        return span.days
    }

    /// The days outside which no reminder fires, or `nil` if there are none.
    package func alarmSpan(around span: ClosedRange<Day>) -> ClosedRange<Day>? {
        let snoozes = events.flatMap(\.snoozes).map { Alarm(.at($0.date)) }
        let reaches = (events.flatMap(\.alarms) + snoozes).map { $0.firingDays(forOccurrencesOn: span) }
        guard let first = reaches.map(\.lowerBound).min(), let last = reaches.map(\.upperBound).max() else {
            return nil
        }
        return first...last
    }
}

/// The first and the last of the days that occurrences touch, as they are written.
private struct SpanBuilder {
    private var first: Day = Day.supported.upperBound
    private var last: Day = Day.supported.lowerBound

    /// Those days for any viewer.
    var days: ClosedRange<Day> { (min(first, last) - maxZoneGap)...(last + maxZoneGap) }

    mutating func include(start: Day, through lastStart: Day? = nil, lasting length: EventDuration) {
        first = min(first, start)
        last = max(last, (lastStart ?? start) + length.nominalSeconds.ceilDivided(by: .day))
    }
}

extension Alarm {
    fileprivate func firingDays(forOccurrencesOn span: ClosedRange<Day>) -> ClosedRange<Day> {
        let repeatDays = repeatSpan.ceilDivided(by: .day)
        switch trigger {
        case .afterStart(let offset), .afterEnd(let offset):
            let days = offset.nominalSeconds.floorDivided(by: .day)
            return (span.lowerBound + days)...(span.upperBound + (days + 1 + repeatDays))
        case .at(let date):
            let day = Day(date, in: .utc)
            return (day - maxZoneGap)...(day + (maxZoneGap + repeatDays))
        }
    }
}

extension Event {
    /// A `COUNT` that takes more work than this to reach is treated as if there were none.
    private static let countingBudget = 40_000

    /// From the first day on which an instance starts to the last, as written.
    fileprivate var startDays: ClosedRange<Day> {
        let days = extraDates.map(\.start.wallTime.day) + rules.map(lastDay(of:))
        return days.reduce(start.wallTime.day, min)...days.reduce(start.wallTime.day, max)
    }

    private func lastDay(of rule: RecurrenceRule) -> Day {
        // UNTIL may be in UTC, and so a day behind the series' clock.
        let bound = rule.lastWallTime.adding(seconds: .day)
        guard rule.count != nil else { return bound.day }

        var iterator = RuleIterator(
            rule, start: start.wallTime, isAllDay: isAllDay, through: bound, budget: Self.countingBudget)
        var last = start.wallTime
        while let instance = iterator.next() {
            last = instance
        }
        return iterator.budget >= 0 ? last.day : bound.day
    }
}
