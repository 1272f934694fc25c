import CalDates
import CalSupport

extension EventSeries {
    /// Covers the widest gap between an event's clock and a viewer's, whatever the tz database comes to say.
    private static let slack: Int = 2

    /// The days outside which no viewer sees an occurrence. An index of these answers a query without expanding.
    package var span: ClosedRange<Day> {
        var (first, last) = (Day.supported.upperBound, Day.supported.lowerBound)
        func include(_ start: Day, through lastStart: Day, lasting length: EventDuration) {
            first = min(first, start)
            last = max(last, lastStart + length.nominalSeconds.ceilDivided(by: .day))
        }
        for event in overrides {
            include(event.start.wallTime.day, through: event.start.wallTime.day, lasting: event.length(for: .utc))
        }
        if let main {
            let starts = main.startDays
            include(starts.lowerBound, through: starts.upperBound, lasting: main.length(for: .utc))
            for date in main.extraDates where date.end != nil {
                let day = date.start.wallTime.day
                include(day, through: day, lasting: date.start.length(until: date.end, viewer: .utc))
            }
            for event in overrides {
                guard let id = event.recurrenceID, id.includesFuture else { continue }
                let day = event.start.wallTime.day
                let lastStart = day + (starts.upperBound - id.time.wallTime.day + 2 * Self.slack)
                include(day - Self.slack, through: lastStart, lasting: event.length(for: .utc))
            }
        }
        return (min(first, last) - Self.slack)...(last + Self.slack)
    }

    /// The days outside which no reminder fires, or `nil` if there are none.
    package func alarmSpan(around span: ClosedRange<Day>) -> ClosedRange<Day>? {
        let reaches = ((main?.alarms ?? []) + overrides.flatMap(\.alarms)).map { alarm in
            let repeatDays = alarm.repeatSpan.ceilDivided(by: .day)
            switch alarm.trigger {
            case .afterStart(let offset), .afterEnd(let offset):
                let days = offset.nominalSeconds.floorDivided(by: .day)
                return (span.lowerBound + days)...(span.upperBound + (days + 1 + repeatDays))
            case .at(let date):
                let day = Day(date, in: .utc)
                return (day - Self.slack)...(day + (Self.slack + repeatDays))
            }
        }
        return reaches.reduce(nil) { union, days in
            union.map { min($0.lowerBound, days.lowerBound)...max($0.upperBound, days.upperBound) } ?? days
        }
    }
}

extension Event {
    /// From the first day on which an instance starts to the last, as written.
    fileprivate var startDays: ClosedRange<Day> {
        let first = start.wallTime.day
        var days = first...first
        for day in extraDates.map(\.start.wallTime.day) + rules.map(lastDay(of:)) {
            days = min(days.lowerBound, day)...max(days.upperBound, day)
        }
        return days
    }

    private func lastDay(of rule: RecurrenceRule) -> Day {
        // UNTIL may be in UTC, and so a day behind the series' clock.
        let bound = rule.lastWallTime.adding(seconds: .day)
        guard rule.count != nil else { return bound.day }
        var iterator = RuleIterator(rule, start: start.wallTime, isAllDay: isAllDay, through: bound, budget: 40_000)
        var last = start.wallTime
        while let instance = iterator.next() { last = instance }
        return (iterator.budget < 0 ? bound : last).day
    }
}
