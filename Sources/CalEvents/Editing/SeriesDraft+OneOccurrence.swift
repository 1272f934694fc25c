import CalDates

extension SeriesDraft {
    /// Gives `occurrence` an override with these changes, unless they change nothing.
    mutating func change(only occurrence: Occurrence, _ changes: EventChanges) throws(EventError) {
        guard changes.rules == nil, changes.limit == nil else {
            throw EventError(.invalidEdit, "one occurrence cannot have a rule of its own; change all, or the following")
        }

        let unchanged = standalone(occurrence)
        var event = unchanged
        if let start = changes.start {
            let moves = start.instant(for: viewer) != event.start.instant(for: viewer)
            if moves {
                handOverFixedAlarms(to: &event)
            }
            event = event.rescheduled(to: start, keepingZone: !changes.setsZone, viewer: viewer)
        }
        changes.applyDetails(to: &event)
        if let end = changes.end {
            event.setLength(try event.start.checkedLength(until: end, viewer: viewer), viewer: viewer)
        }
        guard event != unchanged else { return }
        if !isInvitation, event.isRescheduled(from: unchanged, viewer: viewer) {
            event.resetAnswers()
        }

        let replaced = removeOverride(at: key(of: occurrence))
        overrides.append(Override(event: event, original: replaced))
    }

    mutating func remove(_ occurrence: Occurrence) {
        let key = key(of: occurrence)
        removeOverride(at: key)

        guard let start = main?.start, instances?.contains(key: key) == true else { return }
        main?.excludedDates.append(start.naming(occurrence.originalStart, viewer: viewer))
    }

    /// An override that gives exactly this occurrence, and no later one.
    func standalone(_ occurrence: Occurrence) -> Event {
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
        let hasPeriods = main?.extraDates.contains { $0.end != nil } ?? false
        if hasPeriods {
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
        let carried = seriesStart.carrying(change, viewer: viewer)
        var event = change.moved(to: carried.start(ofInstanceAt: next.time), viewer: viewer)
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
