import CalDates
import CalSupport

extension SeriesDraft {
    /// Changes every occurrence. The times in `changes` are those of `occurrence`, or else of the first event.
    mutating func changeAll(from occurrence: Occurrence?, _ changes: EventChanges) throws(EventError) {
        let viewer = viewer
        guard var reference = occurrence?.writtenStart(viewer: viewer) ?? (main ?? overrides.first?.event)?.start else {
            return
        }
        if let main, !main.repeats, case .utc = main.start, changes.rules?.isEmpty == false, overrides.isEmpty {
            // A series in UTC would drift against its owner's clock.
            self.main = main.moved(to: EventTime(main.start.date(for: viewer), in: viewer), viewer: viewer)
        }
        if let start = changes.start {
            try move(reference, to: start, keepingRules: changes.rules == nil)
            reference = start
        }
        let length = try changes.end.map { end throws(EventError) in
            try reference.checkedLength(until: end, viewer: viewer)
        }
        func apply(to event: inout Event) {
            changes.applyDetails(to: &event)
            guard let length, event.isAllDay == reference.isAllDay else { return }
            if event.length(for: viewer) != length { event.setLength(length, viewer: viewer) }
            for index in event.extraDates.indices { event.extraDates[index].end = nil }
        }
        if var event = main {
            apply(to: &event)
            main = event
        }
        for index in overrides.indices where overrides[index].isCurrent { apply(to: &overrides[index].event) }
        if let rules = changes.rules { try replaceRules(with: rules) }
    }

    private mutating func replaceRules(with rules: [RecurrenceRule]) throws(EventError) {
        guard var event = main else {
            throw EventError(
                .invalidEdit, "only single occurrences of this event are here, so it has no rule to change")
        }
        if rules.isEmpty { event = event.withoutRecurrence }
        event.rules = try rules.map { rule throws(EventError) in try rule.fitted(to: event.start, viewer: viewer) }
        main = event
        let instances = InstanceSet(event, viewer: viewer)
        highestRemovedSequence = max(highestRemovedSequence, overrides.map(\.event.sequence).max() ?? 0)
        overrides = overrides.filter { !$0.hadInstance || instances.contains(key: key(of: $0.event)) }
    }

    /// Moves the series as far as takes `reference` to `target`, with each exception still on its own instance.
    private mutating func move(_ reference: EventTime, to target: EventTime, keepingRules: Bool) throws(EventError) {
        if let event = main, !event.repeats, overrides.isEmpty {
            let start = event.start.adopting(target, viewer: viewer)
            if start != event.start { main = event.moved(to: start, viewer: viewer) }
            return
        }
        let move = try SeriesMove(
            main?.start ?? reference, rules: keepingRules ? main?.rules ?? [] : [], taking: reference, to: target,
            viewer: viewer)
        guard move.changesAnything else { return }
        if let event = main { main = try move.moved(main: event) }
        for index in overrides.indices {
            let id = overrides[index].event.recurrenceID
            overrides[index].event = move.moved(override: overrides[index].event)
            // With no main event here, the instances are the organizer's, and have not moved.
            if main == nil { overrides[index].event.recurrenceID = id }
        }
    }
}
