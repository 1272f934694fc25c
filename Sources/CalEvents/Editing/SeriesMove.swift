import CalDates

/// Moves the events of a series as far as takes one of its occurrences to a new start.
struct SeriesMove {
    private let oldStart: EventTime
    private let target: EventTime
    /// The occurrence's start before and after, on the series' clock.
    private let from: WallTime
    private let to: WallTime
    /// Whether the occurrence becomes all-day or stops being so, which all others then do too.
    private let changesKind: Bool
    private let instances: RuleMove
    private let viewer: Zone

    /// `rules` are those that are to follow the move: none, if the edit replaces them anyway.
    init(_ start: EventTime, rules: [RecurrenceRule], taking reference: EventTime, to target: EventTime, viewer: Zone)
        throws(EventError)
    {
        (oldStart, self.target, self.viewer) = (start, target, viewer)
        (from, to) = (start.clockTime(of: reference, viewer: viewer), start.clockTime(of: target, viewer: viewer))
        changesKind = reference.isAllDay != target.isAllDay
        let form = changesKind && start.isAllDay != target.isAllDay ? target : start
        let day = start.wallTime.day + (to.day - from.day)
        let time =
            changesKind || form.isAllDay
            ? WallTime(day, second: to.secondOfDay) : start.wallTime.adding(seconds: to.seconds - from.seconds)
        instances = try RuleMove(
            rules, from: start, to: form.replacing(time), example: (from.day, to.day), viewer: viewer)
    }

    var changesAnything: Bool { changesKind || from != to }

    func moved(main: Event) throws(EventError) -> Event {
        guard main.exclusionRules.isEmpty else { throw RuleMove.cannotFollow }
        var event = main.moved(to: instances.start, viewer: viewer)
        event.rules = instances.rules
        event.excludedDates = main.excludedDates.map { time in
            let moved = instances.instance(time)
            return time.isAllDay && !main.isAllDay ? .allDay(moved.wallTime.day) : moved
        }
        event.extraDates = main.extraDates.map { date in
            let length = date.end.map { EventEnd.duration(date.start.length(until: $0, viewer: viewer)) }
            return Event.ExtraDate(instances.instance(date.start), end: changesKind ? nil : length)
        }
        return event
    }

    /// The override stays on its instance, and moves as far as that does.
    func moved(override: Event) -> Event {
        guard let id = override.recurrenceID else { return override }
        let (before, after) = (oldStart.conforming(id.time, viewer: viewer).wallTime, instances.instance(id.time))
        var event = override.moved(to: start(of: override, movingFrom: before, to: after.wallTime), viewer: viewer)
        event.recurrenceID?.time = after
        return event
    }

    private func start(of override: Event, movingFrom before: WallTime, to after: WallTime) -> EventTime {
        let (own, time) = (override.start, oldStart.clockTime(of: override.start, viewer: viewer))
        let day = time.day + (after.day - before.day)
        if changesKind { return target.replacing(WallTime(day, second: to.secondOfDay)) }
        if own.isAllDay { return .allDay(day) }
        if oldStart.isAllDay {
            return own.replacing(WallTime(day, second: time.secondOfDay + to.secondOfDay - from.secondOfDay))
        }
        return own.naming(oldStart.replacing(time.adding(seconds: after.seconds - before.seconds)), viewer: viewer)
    }
}

extension EventTime {
    /// `time` on the clock of a series that starts at this time. Where either is a date, it is as written.
    fileprivate func clockTime(of time: EventTime, viewer: Zone) -> WallTime {
        time.isAllDay || isAllDay ? time.wallTime : conforming(time, viewer: viewer).wallTime
    }
}
