import CalDates

extension MutableSeries {
    /// Moves the series as far as takes the occurrence at `reference` to the start in `changes`.
    ///
    /// Unless the changes replace the rules, every occurrence is still there afterwards, or the move is refused.
    mutating func move(_ occurrence: Occurrence?, from reference: EventTime, as changes: EventChanges)
        throws(EventError)
    {
        guard let target = changes.start else { return }
        if let event = singleEvent {
            let moved = event.rescheduled(to: target, keepingZone: !changes.setsZone, viewer: viewer)
            if moved.start != event.start {
                main = moved
            }
            return
        }

        let seriesStart = main?.start ?? reference
        let staysOnClock =
            seriesStart.clockTime(of: reference, viewer: viewer) == seriesStart.clockTime(of: target, viewer: viewer)
        let keepsZone = !changes.setsZone || seriesStart.zone == target.zone
        if staysOnClock, keepsZone, reference.isSame(as: target, viewer: viewer) {
            return
        }

        let keepsRules = changes.rules == nil
        if keepsRules {
            makeRulesPortable()
        }

        let oldMain = main
        let ownOverride = occurrence.flatMap(indexOfOverride(of:))
        let instance = occurrence?.originalStart ?? reference
        let move = try SeriesMove(
            main?.start ?? reference, rules: keepsRules ? main?.rules ?? [] : [], taking: instance, from: reference,
            to: target, setsZone: changes.setsZone, viewer: viewer)
        try apply(move)

        if keepsRules, let oldMain {
            try requireSameOccurrences(as: oldMain, after: move)
        }
        if let ownOverride {
            overrides[ownOverride].event.place(at: target, viewer: viewer)
        } else if keepsRules, occurrence != nil {
            place(instanceAt: move.ruleMove.moved(instance: instance), at: target)
        }
    }

    private mutating func apply(_ move: SeriesMove) throws(EventError) {
        main = try main.map(move.moved(main:))
        for index in overrides.indices {
            let event = overrides[index].event
            var moved = move.moved(override: event)
            if main == nil {
                // With no main event here, the instances are the organizer's, and have not moved.
                moved.recurrenceID = event.recurrenceID
            }
            overrides[index].event = moved
        }
    }

    /// Checks the outcome of a move, whatever its rules made of it: each instance has one successor, and each override
    /// is still on its own.
    private func requireSameOccurrences(as oldMain: Event, after move: SeriesMove) throws(EventError) {
        guard let instances else { return }

        let before = InstanceSample(of: oldMain, viewer: viewer)
        let after = InstanceSample(of: instances.event, viewer: viewer)
        let keepsInstances = after.matches(before) { time in
            move.ruleMove.moved(instance: oldMain.start.replacing(time)).wallTime
        }
        let keepsOverrides = overrides.allSatisfy { $0.hadInstance == instances.contains(key: key(of: $0.event)) }
        guard keepsInstances, keepsOverrides else { throw .moveChangesOccurrences }
    }

    /// Gives an instance an override if its series cannot name `target`, as in an hour that the clocks repeat.
    private mutating func place(instanceAt time: EventTime, at target: EventTime) {
        guard let main else { return }
        let change = changeInForce(before: main.start.instanceKey(of: time, viewer: viewer))
        guard var event = main.override(ofInstanceAt: time, under: change, viewer: viewer) else { return }

        if event.place(at: target, viewer: viewer) {
            overrides.append(Override(event: event))
        }
    }
}

extension Event {
    /// Moves the event unless it starts at `target` already, and tells whether it did.
    @discardableResult
    fileprivate mutating func place(at target: EventTime, viewer: Zone) -> Bool {
        guard !start.isSame(as: target, viewer: viewer) else { return false }
        self = rescheduled(to: target, viewer: viewer)
        return true
    }
}

/// Moves the events of a series as far as takes one of its occurrences to a new start.
private struct SeriesMove {
    private let oldStart: EventTime
    private let target: EventTime
    /// The occurrence's start before and after, on the series' clock.
    private let from: WallTime
    private let to: WallTime
    /// Whether the occurrence becomes all-day or stops being so, which all others then do too.
    private let changesKind: Bool
    private let setsZone: Bool
    let ruleMove: RuleMove
    private let viewer: Zone

    /// - Parameters:
    ///   - rules: Those that are to follow the move: none, if the edit replaces them anyway.
    ///   - instance: The recurrence ID of the occurrence.
    ///   - reference: Where the occurrence starts before the move.
    init(
        _ start: EventTime, rules: [RecurrenceRule], taking instance: EventTime, from reference: EventTime,
        to target: EventTime, setsZone: Bool, viewer: Zone
    ) throws(EventError) {
        self.viewer = viewer
        self.target = target
        self.setsZone = setsZone
        oldStart = start
        changesKind = reference.isAllDay != target.isAllDay

        let takesFormOfTarget = (changesKind && start.isAllDay != target.isAllDay) || (setsZone && !start.isAllDay)
        let form = takesFormOfTarget ? target : start
        from = start.clockTime(of: reference, viewer: viewer)
        to = form.clockTime(of: target, viewer: viewer)

        let newTime: WallTime
        if changesKind || form.isAllDay {
            newTime = WallTime(start.wallTime.day + (to.day - from.day), second: to.secondOfDay)
        } else {
            newTime = start.wallTime.adding(seconds: to - from)
        }

        let namedDay = start.conforming(instance, viewer: viewer).wallTime.day
        ruleMove = try RuleMove(rules, from: start, to: form.replacing(newTime), namedDay: namedDay, viewer: viewer)
    }

    func moved(main: Event) throws(EventError) -> Event {
        guard main.exclusionRules.isEmpty else { throw .ruleCannotFollow }

        var event = main.movedWithAlarms(to: ruleMove.start, viewer: viewer)
        event.rules = ruleMove.rules
        event.extraDates = main.extraDates.map(moved(extraDate:))
        event.excludedDates = main.excludedDates.map { time in
            let moved = ruleMove.moved(instance: time)
            let excludesWholeDay = time.isAllDay && !main.isAllDay
            return excludesWholeDay ? .allDay(moved.wallTime.day) : moved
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
        return setsZone ? target.replacing(movedTime) : start.naming(oldStart.replacing(movedTime), viewer: viewer)
    }
}

extension EventTime {
    /// `time` on the clock of a series that starts at this time. Where either is a date, it is as written.
    fileprivate func clockTime(of time: EventTime, viewer: Zone) -> WallTime {
        guard !isAllDay, !time.isAllDay else { return time.wallTime }
        return conforming(time, viewer: viewer).wallTime
    }
}
