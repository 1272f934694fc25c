import CalDates

extension SeriesDraft {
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

        let request = SeriesMove.Request(
            reference: reference, instance: occurrence?.originalStart ?? reference, target: target,
            setsZone: changes.setsZone)
        guard request.changesAnything(inSeriesFrom: main?.start ?? reference, viewer: viewer) else { return }

        let keepsRules = changes.rules == nil
        var rules: [RecurrenceRule] = []
        if keepsRules {
            makeRulesPortable()
            rules = main?.rules ?? []
        }

        let oldMain = main
        let ownOverride = occurrence.flatMap(indexOfOverride(of:))
        let move = try SeriesMove(main?.start ?? reference, rules: rules, request, viewer: viewer)
        try apply(move)

        if keepsRules, let oldMain {
            try requireSameOccurrences(as: oldMain, after: move)
        }
        if let ownOverride {
            overrides[ownOverride].event.place(at: target, viewer: viewer)
        } else if keepsRules, occurrence != nil {
            place(instanceAt: move.moved(instance: request.instance), at: target)
        }
    }

    private mutating func apply(_ move: SeriesMove) throws(EventError) {
        if let event = main {
            main = try move.moved(main: event)
        }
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
        let keepsInstances = after.matches(before) { move.moved(instance: oldMain.start.replacing($0)).wallTime }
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
        let isThere = isAllDay == target.isAllDay && start.instant(for: viewer) == target.instant(for: viewer)
        guard !isThere else { return false }
        self = rescheduled(to: target, viewer: viewer)
        return true
    }
}
