import CalDates
import CalSupport

extension SeriesDraft {
    /// Changes every occurrence. The times in `changes` are those of `occurrence`, or else of the first event.
    mutating func changeAll(from occurrence: Occurrence?, _ changes: EventChanges) throws(EventError) {
        let firstEvent = main ?? overrides.first?.event
        guard let oldStart = occurrence?.writtenStart(viewer: viewer) ?? firstEvent?.start else { return }

        let before = EventSeries(main, overrides: overrides.map(\.event))
        if changes.rules?.isEmpty == false {
            moveSingleEventOutOfUTC()
        }
        try move(occurrence, from: oldStart, as: changes)

        let viewer = viewer
        let newStart = changes.start ?? oldStart
        var length: EventDuration?
        if let end = changes.end {
            length = try newStart.checkedLength(until: end, viewer: viewer)
        }
        updateCurrentEvents { event in
            changes.applyDetails(to: &event, inSeriesOf: before.main)
            if let length, event.isAllDay == newStart.isAllDay {
                event.setLengthOfEveryInstance(length, viewer: viewer)
            }
        }

        if let rules = changes.rules {
            try replaceRules(with: rules, through: changes.start)
        } else if let limit = changes.limit {
            try changeRules { event throws(EventError) in try event.setLimit(limit, viewer: viewer) }
        }
        resetAnswers(ifRescheduledFrom: before)
    }

    /// The main event, if it is all that there is and does not repeat.
    var singleEvent: Event? {
        guard let main, !main.repeats, overrides.isEmpty else { return nil }
        return main
    }

    /// For an event that begins to repeat: a series in UTC would drift against its owner's clock.
    private mutating func moveSingleEventOutOfUTC() {
        guard let event = singleEvent, case .utc = event.start else { return }
        main = event.moved(to: EventTime(event.start.date(for: viewer), in: viewer), viewer: viewer)
    }

    private mutating func resetAnswers(ifRescheduledFrom before: EventSeries) {
        guard !isInvitation, before.events.contains(where: { !$0.attendees.isEmpty }) else { return }

        let after = EventSeries(main, overrides: overrides.map(\.event))
        guard let old = before.firstEvent, after.firstEvent?.isRescheduled(from: old, viewer: viewer) == true else {
            return
        }
        updateCurrentEvents { $0.resetAnswers() }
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

    private mutating func replaceRules(with rules: [RecurrenceRule], through target: EventTime?) throws(EventError) {
        let viewer = viewer
        try changeRules { event throws(EventError) in
            if rules.isEmpty {
                event = event.withoutRecurrence
            }
            guard rules != event.rules || target != nil else { return }

            try event.setRules(rules, viewer: viewer)
            event = try event.startingOnNewRule(through: target, viewer: viewer)
        }
    }

    /// Overrides of instances that the new rules do not give go with them.
    private mutating func changeRules(_ change: (inout Event) throws(EventError) -> Void) throws(EventError) {
        guard var event = main else {
            throw EventError(
                .invalidEdit, "only single occurrences of this event are here, so it has no rule to change")
        }
        try change(&event)
        main = event

        let instances = InstanceSet(event, viewer: viewer)
        outrank(overrides)
        overrides = overrides.filter { !$0.hadInstance || instances.contains(key: key(of: $0.event)) }
    }
}
