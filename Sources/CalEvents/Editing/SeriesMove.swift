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
    private let ruleMove: RuleMove
    private let viewer: Zone

    /// `rules` are those that are to follow the move: none, if the edit replaces them anyway.
    init(
        _ start: EventTime, rules: [RecurrenceRule], taking reference: EventTime, to target: EventTime, viewer: Zone
    ) throws(EventError) {
        self.target = target
        self.viewer = viewer
        oldStart = start
        from = start.clockTime(of: reference, viewer: viewer)
        to = start.clockTime(of: target, viewer: viewer)
        changesKind = reference.isAllDay != target.isAllDay

        var form = start
        if changesKind, start.isAllDay != target.isAllDay {
            form = target
        }

        let newTime: WallTime
        if changesKind || form.isAllDay {
            newTime = WallTime(start.wallTime.day + (to.day - from.day), second: to.secondOfDay)
        } else {
            newTime = start.wallTime.adding(seconds: to - from)
        }
        ruleMove = try RuleMove(rules, from: start, to: form.replacing(newTime), namedDay: from.day, viewer: viewer)
    }

    var changesAnything: Bool { changesKind || from != to }

    func moved(main: Event) throws(EventError) -> Event {
        guard main.exclusionRules.isEmpty else { throw .ruleCannotFollow }

        var event = main.moved(to: ruleMove.start, viewer: viewer)
        event.rules = ruleMove.rules
        event.extraDates = main.extraDates.map(moved(extraDate:))
        event.excludedDates = main.excludedDates.map { time in
            let moved = ruleMove.moved(instance: time)
            let excludesWholeDay = time.isAllDay && !main.isAllDay
            guard excludesWholeDay else { return moved }
            return .allDay(moved.wallTime.day)
        }
        return event
    }

    /// The override stays on its instance, and moves as far as that does.
    func moved(override: Event) -> Event {
        guard let id = override.recurrenceID else { return override }
        let oldInstance = oldStart.conforming(id.time, viewer: viewer)
        let newInstance = ruleMove.moved(instance: id.time)

        let start = moved(overrideStart: override.start, from: oldInstance.wallTime, to: newInstance.wallTime)
        var event = override.moved(to: start, viewer: viewer)
        event.recurrenceID?.time = newInstance
        return event
    }

    private func moved(extraDate: Event.ExtraDate) -> Event.ExtraDate {
        let start = ruleMove.moved(instance: extraDate.start)
        guard let end = extraDate.end, !changesKind else { return Event.ExtraDate(start) }
        return Event.ExtraDate(start, end: .duration(extraDate.start.length(until: end, viewer: viewer)))
    }

    private func moved(overrideStart start: EventTime, from oldInstance: WallTime, to newInstance: WallTime)
        -> EventTime
    {
        let time = oldStart.clockTime(of: start, viewer: viewer)
        let day = time.day + (newInstance.day - oldInstance.day)

        if changesKind {
            return target.replacing(WallTime(day, second: to.secondOfDay))
        }
        if start.isAllDay {
            return .allDay(day)
        }
        if oldStart.isAllDay {
            // The instances have no time of day, so the named occurrence tells how far this one's moves.
            return start.replacing(WallTime(day, second: time.secondOfDay + to.secondOfDay - from.secondOfDay))
        }

        let movedTime = time.adding(seconds: newInstance - oldInstance)
        return start.naming(oldStart.replacing(movedTime), viewer: viewer)
    }
}

extension EventTime {
    /// `time` on the clock of a series that starts at this time. Where either is a date, it is as written.
    fileprivate func clockTime(of time: EventTime, viewer: Zone) -> WallTime {
        guard !isAllDay, !time.isAllDay else { return time.wallTime }
        return conforming(time, viewer: viewer).wallTime
    }
}
