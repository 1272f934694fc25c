import CalDates
import CalSupport

/// A start and an end as a person types them. What they leave out comes from the occurrence that is changed.
public struct TypedTimes: Hashable, Sendable {
    /// The start. A time alone keeps the day, and a day alone keeps the time of day or makes a new event all-day.
    public var start: DateParser.Moment?
    /// The end. A time alone is on the start's day, and a day alone is the last day, which is included.
    public var end: DateParser.Moment?
    /// The length, in place of an end.
    public var duration: EventDuration?
    /// Whether a timed event is to become all-day.
    public var makesAllDay: Bool

    /// Times as they were typed.
    public init(
        start: DateParser.Moment? = nil, end: DateParser.Moment? = nil, duration: EventDuration? = nil,
        makesAllDay: Bool = false
    ) {
        self.start = start
        self.end = end
        self.duration = duration
        self.makesAllDay = makesAllDay
    }

    /// The start of `current`, or of a new event, after the change. A new event with no day is on `today`.
    func start(of current: Occurrence?, today: Day, in zone: Zone) throws(EventError) -> EventTime {
        let day = start?.day ?? current?.days.lowerBound ?? today
        if let start, start.secondOfDay != nil {
            return try timedStart(start, on: day, in: zone)
        }
        guard let current, !current.isAllDay, !makesAllDay else { return .allDay(day) }

        // On its own day it keeps its very instant, which may be the second of two equal times on the clock.
        let shown = zone.wallTime(at: current.start)
        guard shown.day != day else { return EventTime(current.start, in: zone) }
        return EventTime(zone.date(at: WallTime(day, second: shown.secondOfDay)), in: zone)
    }

    /// The end of something that begins at `start`, if one was typed.
    func end(after start: EventTime, in zone: Zone) throws(EventError) -> EventEnd? {
        guard let end else { return duration.map(EventEnd.duration) }
        guard duration == nil else { throw EventError(.invalidEdit, "give an end or a duration, but not both") }

        let startDay = Day(start.date(for: zone), in: zone)
        if end.secondOfDay != nil {
            guard !start.isAllDay else { throw .partOfADay }
            return .time(EventTime(end.date(in: zone, defaultDay: startDay), in: zone))
        }

        let lastDay = end.day ?? startDay
        let dayAfter = EventTime.allDay(lastDay + 1)
        if start.isAllDay {
            return .time(dayAfter)
        }
        guard lastDay >= startDay else {
            throw EventError(.endBeforeStart, "the last day is before the start; give a later end, or a length")
        }
        return .time(EventTime(dayAfter.date(for: zone), in: zone))
    }

    private func timedStart(_ moment: DateParser.Moment, on day: Day, in zone: Zone) throws(EventError) -> EventTime {
        guard !makesAllDay else {
            throw EventError(.invalidEdit, "an all-day event has no time of day; give its start as a day")
        }

        let time = EventTime(moment.date(in: zone, defaultDay: day), in: zone)
        guard Day.supported.contains(time.wallTime.day) else {
            throw EventError(.invalidEdit, "the start is out of range; years run from 1 to 9999")
        }
        return time
    }
}
