import CalDates

/// Moves the events of a series as far as takes one of its occurrences to a new start.
struct SeriesMove {
    /// Which occurrence is to go where.
    struct Request {
        /// Where the occurrence starts.
        let reference: EventTime
        /// Where its series would have it start.
        let instance: EventTime
        let target: EventTime
        /// Whether the series takes the target's zone.
        let setsZone: Bool

        func changesAnything(inSeriesFrom start: EventTime, viewer: Zone) -> Bool {
            guard reference.isAllDay == target.isAllDay else { return true }
            guard !setsZone || start.zone == target.zone else { return true }

            let staysOnClock =
                start.clockTime(of: reference, viewer: viewer) == start.clockTime(of: target, viewer: viewer)
            return !staysOnClock || reference.instant(for: viewer) != target.instant(for: viewer)
        }
    }

    private let oldStart: EventTime
    private let target: EventTime
    /// The occurrence's start before and after, on the series' clock.
    private let from: WallTime
    private let to: WallTime
    /// Whether the occurrence becomes all-day or stops being so, which all others then do too.
    private let changesKind: Bool
    private let setsZone: Bool
    private let ruleMove: RuleMove
    private let viewer: Zone

    /// `rules` are those that are to follow the move: none, if the edit replaces them anyway.
    init(_ start: EventTime, rules: [RecurrenceRule], _ request: Request, viewer: Zone) throws(EventError) {
        self.viewer = viewer
        oldStart = start
        target = request.target
        setsZone = request.setsZone
        changesKind = request.reference.isAllDay != target.isAllDay

        var form = start
        if (changesKind && start.isAllDay != target.isAllDay) || (setsZone && !start.isAllDay) {
            form = target
        }
        from = start.clockTime(of: request.reference, viewer: viewer)
        to = form.clockTime(of: target, viewer: viewer)

        let newTime: WallTime
        if changesKind || form.isAllDay {
            newTime = WallTime(start.wallTime.day + (to.day - from.day), second: to.secondOfDay)
        } else {
            newTime = start.wallTime.adding(seconds: to - from)
        }

        let namedDay = start.conforming(request.instance, viewer: viewer).wallTime.day
        ruleMove = try RuleMove(rules, from: start, to: form.replacing(newTime), namedDay: namedDay, viewer: viewer)
    }

    /// Where the instance at `instance` is after the move.
    func moved(instance: EventTime) -> EventTime {
        ruleMove.moved(instance: instance)
    }

    func moved(main: Event) throws(EventError) -> Event {
        guard main.exclusionRules.isEmpty else { throw .ruleCannotFollow }

        var event = main.movedWithAlarms(to: ruleMove.start, viewer: viewer)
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
        var event = override.movedWithAlarms(to: start, viewer: viewer)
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
        guard !setsZone else { return target.replacing(movedTime) }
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
