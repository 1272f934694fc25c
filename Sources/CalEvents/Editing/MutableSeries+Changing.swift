import CalDates
import CalSupport

// MARK: One occurrence

extension MutableSeries {
    /// Gives `occurrence` an override with these changes, unless they change nothing.
    mutating func change(only occurrence: Occurrence, _ changes: EventChanges) throws(EventError) {
        guard changes.rules == nil, changes.limit == nil else {
            throw EventError(.invalidEdit, "one occurrence cannot have a rule of its own; change all, or the following")
        }

        let unchanged = override(for: occurrence)
        var event = unchanged
        if let start = changes.start {
            if start.instant(for: viewer) != event.start.instant(for: viewer) {
                handOverFixedAlarms(to: &event)
            }
            event = event.rescheduled(to: start, keepingZone: !changes.setsZone, viewer: viewer)
        }
        changes.applyDetails(to: &event)
        if let end = changes.end {
            let length = try event.start.checkedLength(until: end, viewer: viewer)
            event.setLength(length, endingIn: changes.endZone, viewer: viewer)
        }
        guard event != unchanged else { return }
        if !isInvitation, event.isRescheduled(from: unchanged, viewer: viewer) {
            event.resetAnswers()
        }

        let replaced = removeOverride(at: key(of: occurrence))
        overrides.append(Override(event: event, original: replaced))
    }

    mutating func remove(_ occurrence: Occurrence) {
        removeInstance(at: occurrence.originalStart, key: key(of: occurrence))
    }

    mutating func removeInstance(at time: EventTime, key: InstanceKey) {
        removeOverride(at: key)

        guard let start = main?.start, instances?.contains(key: key) == true else { return }
        main?.excludedDates.append(start.naming(time, viewer: viewer))
    }

    /// An override that gives exactly this occurrence, and no later one.
    func override(for occurrence: Occurrence) -> Event {
        var event = occurrence.event
        let hasOwnOverride = event.recurrenceID != nil && key(of: event) == key(of: occurrence)
        if hasOwnOverride {
            event.recurrenceID?.includesFuture = false
            return event
        }

        event = event.moved(to: occurrence.writtenStart(viewer: viewer), viewer: viewer).withoutRecurrence
        let seriesStart = main?.start ?? event.start
        event.recurrenceID = Event.RecurrenceID(seriesStart.naming(occurrence.originalStart, viewer: viewer))

        // An RDATE's period can have another length than its series.
        if main?.extraDates.contains(where: { $0.end != nil }) == true {
            event.setLength(occurrence.length, viewer: viewer)
        }
        return event
    }

    /// Gives what a THISANDFUTURE override says from `firstKey` on to the first instance that has no override.
    func successor(of change: Event, from firstKey: InstanceKey) -> Override? {
        guard change.includesFuture, let instances else { return nil }

        let taken = Set(overrides.map { key(of: $0.event) })
        guard let next = instances.first(in: keysUntilNextChange(from: firstKey), where: { !taken.contains($0.key) })
        else { return nil }

        let seriesStart = instances.event.start
        var event = change.moved(toInstanceAt: next.time, ofSeriesFrom: seriesStart, viewer: viewer)
        event.recurrenceID = Event.RecurrenceID(seriesStart.replacing(next.time), includesFuture: true)
        return Override(event: event)
    }

    /// The keys from `firstKey` until a THISANDFUTURE override takes over.
    private func keysUntilNextChange(from firstKey: InstanceKey) -> Range<InstanceKey> {
        let changeKeys = overrides.filter(\.event.includesFuture).map { key(of: $0.event) }
        guard let nextChange = changeKeys.filter({ $0 >= firstKey }).min() else { return Range(from: firstKey) }
        return firstKey..<nextChange
    }

    /// Takes out the override of one instance. What it said about later instances stays in force.
    @discardableResult
    private mutating func removeOverride(at target: InstanceKey) -> Event? {
        guard let index = overrides.firstIndex(where: { key(of: $0.event) == target }) else { return nil }
        let removed = overrides.remove(at: index)
        outrank([removed])

        if removed.isCurrent, let successor = successor(of: removed.event, from: target.next) {
            overrides.append(successor)
        }
        return removed.event
    }
}

// MARK: The following occurrences

extension MutableSeries {
    private static let maxPinnedInstances = 1000

    /// Changes the details of `occurrence` and all after it without splitting the series, whose later half the
    /// organizer's messages would not reach. The main event changes, and overrides keep the earlier ones as they are.
    ///
    /// - Returns: `false`, having changed nothing, if only a split can do it.
    mutating func changeDetails(from occurrence: Occurrence, _ changes: EventChanges) -> Bool {
        let split = key(of: occurrence)
        guard boundary(at: occurrence).strays.isEmpty else { return false }

        let changesTimes = changes.start != nil || changes.end != nil || changes.rules != nil || changes.limit != nil
        guard !changesTimes, var event = main, let pins = overridesPinningInstances(before: split) else { return false }

        for index in overrides.indices where overrides[index].isCurrent && key(of: overrides[index].event) >= split {
            changes.applyDetails(to: &overrides[index].event, inSeriesOf: main)
        }

        changes.applyDetails(to: &event)
        if event != main {
            main = event
            overrides += pins
        }
        return true
    }

    /// An override for each earlier instance that has none. `nil` if there are too many, or not all are alike.
    private func overridesPinningInstances(before split: InstanceKey) -> [Override]? {
        guard let instances, !overrides.contains(where: \.event.includesFuture),
            instances.event.extraDates.allSatisfy({ $0.end == nil })
        else { return nil }

        let earlier = instances.instances(before: split, limit: Self.maxPinnedInstances + 1)
        var times = Dictionary(earlier.found.map { ($0.key, $0.time) }) { _, last in last }
        guard earlier.isWithinBudget, times.count <= Self.maxPinnedInstances else { return nil }

        for override in overrides {
            times[key(of: override.event)] = nil
        }
        let main = instances.event
        let events = times.values.compactMap { main.override(ofInstanceAt: main.start.replacing($0), viewer: viewer) }
        return events.map { Override(event: $0) }
    }
}

// MARK: All occurrences

extension MutableSeries {
    /// Changes every occurrence. The times in `changes` are those of `occurrence`, or else of the first event.
    mutating func changeAll(from occurrence: Occurrence?, _ changes: EventChanges) throws(EventError) {
        let before = EventSeries(main, overrides: overrides.map(\.event))
        guard let oldStart = occurrence?.writtenStart(viewer: viewer) ?? before.firstEvent?.start else { return }

        if changes.rules?.isEmpty == false {
            moveSingleEventOutOfUTC()
        }
        let unmoved = main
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
                event.setLengthOfEveryInstance(length, endingIn: changes.endZone, viewer: viewer)
            }
        }

        if let rules = changes.rules {
            try replaceRules(of: unmoved, with: rules, through: changes.start)
        } else if let limit = changes.limit {
            try changeRules(of: main) { event throws(EventError) in try event.setLimit(limit, viewer: viewer) }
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

        let new = main ?? overrides.first?.event
        if let old = before.firstEvent, new?.isRescheduled(from: old, viewer: viewer) == true {
            updateCurrentEvents { $0.resetAnswers() }
        }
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
}

// MARK: Alarms at fixed instants

/// An alarm at a fixed instant fires once, so it goes with one instance of its series: the next, or else the last.
extension MutableSeries {
    /// Whether `alarm` is at a fixed instant, and for the instance with this key or a later one.
    func isFixed(_ alarm: Alarm, from key: InstanceKey) -> Bool {
        guard case .at(let date) = alarm.trigger, let instances else { return false }

        let instant = instances.event.isAllDay ? Zone.utc.start(of: Day(date, in: viewer)) : Instant(date)
        guard let next = instances.first(in: Range(from: InstanceKey(instant))) else {
            return instances.first(in: Range(from: key)) != nil
        }
        return next.key >= key
    }

    /// Of the fixed alarms that an override shares with the main event, leaves each with the one that it is for.
    private mutating func handOverFixedAlarms(to override: inout Event) {
        let key = key(of: override)
        let shared = main?.alarms.filter { $0.isAtFixedInstant && override.alarms.contains($0) } ?? []
        let own = shared.filter { isFixed($0, from: key) && !isFixed($0, from: key.next) }

        override.alarms.removeAll { shared.contains($0) && !own.contains($0) }
        main?.alarms.removeAll(where: own.contains)
    }
}

extension Alarm {
    var isAtFixedInstant: Bool {
        guard case .at = trigger else { return false }
        return true
    }
}
