import CalDates
import CalSupport

extension SeriesDraft {
    /// Changes every occurrence. The times in `changes` are those of `occurrence`, or else of the first event.
    mutating func changeAll(from occurrence: Occurrence?, _ changes: EventChanges) throws(EventError) {
        let firstEvent = main ?? overrides.first?.event
        guard let oldStart = occurrence?.writtenStart(viewer: viewer) ?? firstEvent?.start else { return }

        if changes.rules?.isEmpty == false {
            moveSingleEventOutOfUTC()
        }
        if let start = changes.start {
            try move(oldStart, to: start, keepingRules: changes.rules == nil)
        }

        let viewer = viewer
        let newStart = changes.start ?? oldStart
        var length: EventDuration?
        if let end = changes.end {
            length = try newStart.checkedLength(until: end, viewer: viewer)
        }
        updateCurrentEvents { event in
            changes.applyDetails(to: &event)
            if let length, event.isAllDay == newStart.isAllDay {
                event.setLengthOfEveryInstance(length, viewer: viewer)
            }
        }

        if let rules = changes.rules {
            try replaceRules(with: rules)
        }
    }

    /// The main event, if it is all that there is and does not repeat.
    private var singleEvent: Event? {
        guard let main, !main.repeats, overrides.isEmpty else { return nil }
        return main
    }

    /// For an event that begins to repeat: a series in UTC would drift against its owner's clock.
    private mutating func moveSingleEventOutOfUTC() {
        guard let event = singleEvent, case .utc = event.start else { return }
        main = event.moved(to: EventTime(event.start.date(for: viewer), in: viewer), viewer: viewer)
    }

    private mutating func updateCurrentEvents(_ update: (inout Event) -> Void) {
        if var event = main {
            update(&event)
            main = event
        }
        for index in overrides.indices where overrides[index].isCurrent {
            update(&overrides[index].event)
        }
    }

    /// Overrides of instances that the new rules do not give go with them.
    private mutating func replaceRules(with rules: [RecurrenceRule]) throws(EventError) {
        guard var event = main else {
            throw EventError(
                .invalidEdit, "only single occurrences of this event are here, so it has no rule to change")
        }

        if rules.isEmpty {
            event = event.withoutRecurrence
        }
        try event.setRules(rules, viewer: viewer)
        main = event

        let instances = InstanceSet(event, viewer: viewer)
        outrank(overrides)
        overrides = overrides.filter { !$0.hadInstance || instances.contains(key: key(of: $0.event)) }
    }

    /// Moves the series as far as takes `reference` to `target`, with each exception still on its own instance.
    private mutating func move(_ reference: EventTime, to target: EventTime, keepingRules: Bool) throws(EventError) {
        if let event = singleEvent {
            let moved = event.rescheduled(to: target, viewer: viewer)
            if moved.start != event.start {
                main = moved
            }
            return
        }

        var rules: [RecurrenceRule] = []
        if keepingRules, let main {
            rules = main.rules
        }
        let move = try SeriesMove(main?.start ?? reference, rules: rules, taking: reference, to: target, viewer: viewer)
        guard move.changesAnything else { return }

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
}
