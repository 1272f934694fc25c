import CalSupport
import Foundation

/// When something takes place: all that a layout has to know of an event, and what a drag gives back.
public enum EventSpan: Hashable, Sendable {
    /// Whole days, the last included.
    case days(ClosedRange<Day>)
    /// From one instant to another.
    case times(DateInterval)

    package init(_ instants: Range<Instant>) {
        self = .times(DateInterval(instants: instants))
    }

    /// What two date pickers show. An end before the start counts as the start.
    public init(from first: Date, to last: Date, isAllDay: Bool, in zone: Zone) {
        let last = max(first, last)
        self =
            isAllDay ? .days(Day(first, in: zone)...Day(last, in: zone)) : .times(DateInterval(start: first, end: last))
    }

    /// What to show in two date pickers. For whole days that is 09:00 on the first and 10:00 on the last, so that the
    /// times make sense if the event stops being all-day.
    public func pickerDates(in zone: Zone) -> (first: Date, last: Date) {
        switch self {
        case .times(let times): (times.start, times.end)
        case .days(let days):
            (zone.date(at: WallTime(days.lowerBound, hour: 9)), zone.date(at: WallTime(days.upperBound, hour: 10)))
        }
    }

    /// As long as it is, from `date` or its day.
    public func starting(at date: Date, in zone: Zone) -> EventSpan {
        switch self {
        case .times(let times): .times(DateInterval(start: date, duration: times.duration))
        case .days(let days): .days(Day(date, in: zone)...Day(date, in: zone) + (days.count - 1))
        }
    }

    /// The days that it touches. Times that end at midnight are not on the day that begins then.
    public func days(in zone: Zone) -> ClosedRange<Day> {
        switch self {
        case .days(let days): days
        case .times: zone.days(touchedBy: instants(in: zone))
        }
    }

    /// Whether it is made of days.
    public var isAllDay: Bool {
        if case .days = self { true } else { false }
    }

    /// Whether it is made of days or lasts 24 hours or more, so that a timeline shows it above the hours.
    public var isLong: Bool {
        if case .times(let times) = self { times.duration >= TimeInterval(Int.day) } else { true }
    }

    package func instants(in zone: Zone) -> Range<Instant> {
        switch self {
        case .days(let days): zone.instants(of: days)
        case .times(let times): Instant(times.start)..<Instant(times.end)
        }
    }
}

extension CalendarLocale {
    /// A span in short: "09:00 – 10:30", "Tue 2 Sep – Thu 4 Sep", or with both days and times if it needs them.
    public func shortTitle(of span: EventSpan, in zone: Zone) -> String {
        guard case .times(let times) = span else {
            let days = span.days(in: zone)
            let ends = days.count == 1 ? [days.lowerBound] : [days.lowerBound, days.upperBound]
            return ends.map { shortTitle(of: $0) }.joined(separator: " – ")
        }

        let ends = [times.start, times.end].map(zone.wallTime)
        return ends.map { (span.isLong ? shortTitle(of: $0.day) + " " : "") + clockTime($0) }.joined(separator: " – ")
    }
}
