import CalDates
import CalSupport
import Foundation

/// A start and an end as a person types them. What they leave out comes from the occurrence that is changed.
public struct TypedTimes: Hashable, Sendable {
    /// The start. A time alone keeps the day, and a day alone keeps the time of day or makes a new event all-day.
    /// For an event that repeats, a weekday alone is that day in the week of the occurrence.
    public var start: DateParser.Moment?
    /// The end. A day alone is the last day, which is included. A time alone is on the start's day, or the next
    /// morning after a start in the afternoon or evening.
    public var end: DateParser.Moment?
    /// The length, in place of an end.
    public var duration: EventDuration?
    /// Whether a timed event is to become all-day.
    public var makesAllDay: Bool
    /// How far to move an occurrence, in place of a start. Negative is earlier, and days keep the time on its clock.
    public var shift: EventDuration?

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

    /// Reads a start, which may be a range such as `tomorrow 9:00-10:00`, and an end.
    ///
    /// - Throws: `DateError`, or ``EventError`` if a range comes with another end.
    public init(parsingStart start: String?, end: String? = nil, with parser: DateParser) throws {
        let range = try start.map(parser.start)
        guard range?.end == nil || end == nil else {
            throw EventError(.invalidEdit, "the start is a range, and so has an end already; give only one")
        }
        self.init(start: range?.start, end: try end.map(parser.end) ?? range?.end)
    }

    var setsStart: Bool { start != nil || shift != nil || makesAllDay }

    /// The start of `current`, or of a new event, after the change. A new event with no day is on `today`.
    func start(of current: Occurrence?, today: Day, in zone: Zone) throws(EventError) -> EventTime {
        if let shift {
            return try shifted(current, by: shift, in: zone)
        }

        var day = start?.day ?? current?.days.lowerBound ?? today
        if let current, current.isRecurring {
            day = start?.bareWeekday(inWeekOf: current.days.lowerBound) ?? day
        }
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

        // An end is on the clock that the start was typed for, unless it names its own.
        let zone = self.start?.zone ?? zone
        let startDay = start.isAllDay ? start.wallTime.day : Day(start.date(for: zone), in: zone)

        let endDay = try end.day(asEndFrom: startDay)
        if end.secondOfDay != nil {
            guard !start.isAllDay else { throw .partOfADay }
            let date = endDay.map { end.date(on: $0, in: zone) } ?? end.date(after: start.date(for: zone), in: zone)
            return .time(EventTime(date, in: zone))
        }

        let lastDay = endDay ?? startDay
        let dayAfter = EventTime.allDay(lastDay + 1)
        if start.isAllDay {
            return .time(dayAfter)
        }
        guard lastDay >= startDay else {
            throw EventError(.endBeforeStart, "the last day is before the start; give a later end, or a length")
        }
        return .time(EventTime(dayAfter.date(for: zone), in: zone))
    }

    private func shifted(_ current: Occurrence?, by shift: EventDuration, in zone: Zone) throws(EventError) -> EventTime
    {
        guard let current else { throw EventError(.invalidEdit, "a new event cannot be shifted; give it a start") }
        guard start == nil else { throw EventError(.invalidEdit, "give a start or a shift, but not both") }

        let shifted: EventTime
        if current.isAllDay || makesAllDay {
            guard shift.nominalSeconds.isMultiple(of: .day) else {
                throw EventError(.invalidEdit, "an all-day event moves by whole days; shift it by a length like 2d")
            }
            shifted = .allDay(current.days.lowerBound + shift.nominalSeconds / .day)
        } else {
            let instant = shift.added(to: current.instants.lowerBound, in: current.event.start.zone ?? zone)
            shifted = EventTime(Date(instant), in: zone)
        }
        return try checked(shifted)
    }

    private func timedStart(_ moment: DateParser.Moment, on day: Day, in zone: Zone) throws(EventError) -> EventTime {
        guard !makesAllDay else {
            throw EventError(.invalidEdit, "an all-day event has no time of day; give its start as a day")
        }
        return try checked(EventTime(moment.date(on: day, in: zone), in: moment.zone ?? zone))
    }

    private func checked(_ start: EventTime) throws(EventError) -> EventTime {
        guard Day.supported.contains(start.wallTime.day) else {
            throw EventError(.invalidEdit, "the start is out of range; years run from 1 to 9999")
        }
        return start
    }
}

extension DateParser.Moment {
    /// Its day as the end of something that starts on `firstDay`.
    func day(asEndFrom firstDay: Day) throws(EventError) -> Day? {
        do {
            return try day(from: firstDay)
        } catch {
            throw EventError(.invalidEdit, error.description)
        }
    }
}
