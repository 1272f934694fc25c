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
        let viewer = viewer
        let old = main?.start ?? reference
        let changesKind = reference.isAllDay != target.isAllDay
        let form = changesKind && old.isAllDay != target.isAllDay ? target : old
        let onClock = { (time: EventTime) in
            time.isAllDay || old.isAllDay ? time.wallTime : old.conforming(time, viewer: viewer).wallTime
        }
        let (from, to) = (onClock(reference), onClock(target))
        let start =
            changesKind || form.isAllDay
            ? WallTime(old.wallTime.day + (to.day - from.day), second: form.isAllDay ? 0 : to.secondOfDay)
            : old.wallTime.adding(seconds: to.seconds - from.seconds)
        guard form.replacing(start) != old || from != to else { return }
        if let event = main, !event.repeats, overrides.isEmpty {
            main = event.moved(to: old.adopting(target, viewer: viewer), viewer: viewer)
            return
        }
        let rules = keepingRules ? main?.rules ?? [] : []
        let move = try RuleMove(
            rules, from: old, to: form.replacing(start), example: (from.day, to.day), viewer: viewer)
        if var event = main {
            guard event.exclusionRules.isEmpty else { throw RuleMove.cannotFollow }
            event.excludedDates = event.excludedDates.map {
                $0.isAllDay && !old.isAllDay ? .allDay(move.instance($0).wallTime.day) : move.instance($0)
            }
            event.extraDates = event.extraDates.map { date in
                let length = date.end.flatMap {
                    changesKind ? nil : EventEnd.duration(date.start.length(until: $0, viewer: viewer))
                }
                return Event.ExtraDate(move.instance(date.start), end: length)
            }
            event.rules = keepingRules ? move.rules : event.rules
            main = event.moved(to: move.start, viewer: viewer)
        }
        for index in overrides.indices {
            var event = overrides[index].event
            guard let id = event.recurrenceID else { continue }
            let (before, after) = (old.conforming(id.time, viewer: viewer), move.instance(id.time))
            let shift = after.wallTime.seconds - before.wallTime.seconds
            event.recurrenceID?.time = after
            let start: EventTime =
                if changesKind || event.isAllDay || old.isAllDay {
                    (changesKind ? target : event.start).replacing(
                        WallTime(
                            onClock(event.start).day + (after.wallTime.day - before.wallTime.day),
                            second: changesKind
                                ? to.secondOfDay
                                : event.start.wallTime.secondOfDay
                                    + (event.isAllDay ? 0 : to.secondOfDay - from.secondOfDay)))
                } else {
                    event.start.naming(old.replacing(onClock(event.start).adding(seconds: shift)), viewer: viewer)
                }
            overrides[index].event = event.moved(to: start, viewer: viewer)
        }
    }
}
