import CalDates
import CalSupport

extension MutableSeries {
    func hasOccurrences(before occurrence: Occurrence) -> Bool {
        let split = key(of: occurrence)
        let hasEarlierOverride = overrides.contains { $0.isCurrent && key(of: $0.event) < split }
        return hasEarlierOverride || instances?.first(in: Range(before: split)) != nil
    }

    /// Ends this series before `occurrence`, and returns the rest as a series with another `UID`.
    mutating func split(at occurrence: Occurrence, uid: String) throws(EventError) -> MutableSeries {
        let split = key(of: occurrence)
        makeRulesPortable()

        var later = self
        later.overrides = overrides.filter { key(of: $0.event) >= split }
        if let change = changeInForce(before: split), let successor = successor(of: change, from: split) {
            later.overrides.append(successor)
        }
        if let main {
            later.main = try rest(of: main, from: split)
        }
        later.rename(to: uid)

        let laterAlarms = main?.alarms.filter { isFixed($0, from: split) } ?? []
        later.main?.alarms.removeAll { $0.isAtFixedInstant && !laterAlarms.contains($0) }
        main?.alarms.removeAll(where: laterAlarms.contains)

        removeFollowing(from: split)
        return later
    }

    /// Ends the series before the instance with the key `split`.
    mutating func removeFollowing(from split: InstanceKey) {
        let removed = overrides.filter { key(of: $0.event) >= split }
        maxRemovedSequence = removed.map(\.event.sequence).max() ?? 0
        overrides = overrides.filter { key(of: $0.event) < split }

        makeRulesPortable()
        guard let instances else { return }
        var event = instances.event
        let start = event.start
        event.extraDates.removeAll { start.listedKey(of: $0.start, viewer: viewer) >= split }
        event.excludedDates.removeAll { time in
            // A date excludes a whole day of a timed series, and part of that day may come before the split.
            let excludesWholeDay = time.isAllDay && !start.isAllDay
            return !excludesWholeDay && start.listedKey(of: time, viewer: viewer) >= split
        }

        if start.instanceKey(of: start, viewer: viewer) >= split {
            // Only earlier extra dates and overrides are left.
            event.rules = []
            event.excludedDates.append(start)
        } else {
            event.rules = event.rules.map { instances.ending($0, before: split) }
        }
        main = event
    }

    private mutating func rename(to uid: String) {
        id = EventSeries.shortID(uid: uid, calendar: calendar)
        main?.uid = uid
        for index in overrides.indices {
            overrides[index].event.uid = uid
        }
    }

    /// A main event with only the instances from `split` on, if there are any.
    private func rest(of main: Event, from split: InstanceKey) throws(EventError) -> Event? {
        let start = main.start
        var event = main
        event.extraDates.removeAll { start.listedKey(of: $0.start, viewer: viewer) < split }
        guard start.instanceKey(of: start, viewer: viewer) < split else { return event }

        let canStartLater =
            main.rules.count <= 1 && main.exclusionRules.isEmpty && main.rules.allSatisfy { $0.skip == .omit }
        guard canStartLater else { return try excludingInstances(before: split, from: event) }

        let instances = InstanceSet(main, viewer: viewer)
        let splitDay = instances.zone.wallTime(at: split.instant).day
        event.excludedDates.removeAll { time in
            guard time.isAllDay else { return start.listedKey(of: time, viewer: viewer) < split }
            return time.wallTime.day < splitDay
        }

        // The new start must lie on the rule, which counts its interval from there, even if that instance is excluded.
        if let rule = main.rules.first, let first = instances.firstInstance(of: rule, from: split) {
            event.rules[0].count? -= instances.count(of: rule, before: first)
            return event.moved(to: start.replacing(first.time), viewer: viewer)
        }

        // The rule has ended, so only extra dates can be left.
        event.rules = []
        guard let first = instances.first(in: Range(from: split)) else { return nil }
        return event.moved(to: start.replacing(first.time), viewer: viewer)
    }

    /// Several rules share no later start that keeps them all in step, so the start stays and the past is excluded.
    private func excludingInstances(before split: InstanceKey, from event: Event) throws(EventError) -> Event {
        let limit = QueryLimits.occurrencesPerSeries
        let (instances, isWithinBudget) = InstanceSet(event, viewer: viewer).instances(before: split, limit: limit)
        let earlier = Set(instances.map(\.time))
        guard isWithinBudget, earlier.count < limit else {
            throw EventError(
                .invalidEdit, "the series is too intricate to split so late; change all of it, or one occurrence")
        }

        var event = event
        event.excludedDates += earlier.sorted().map(event.start.replacing)
        return event
    }
}

extension InstanceSet {
    /// `rule` with no instance from `split` on. One that ends by a count still does.
    fileprivate func ending(_ rule: RecurrenceRule, before split: InstanceKey) -> RecurrenceRule {
        guard let firstRemoved = firstInstance(of: rule, from: split) else { return rule }

        var ended = rule
        if rule.count != nil {
            ended.count = count(of: rule, before: firstRemoved)
            return ended
        }

        // UNTIL is the end of the last instance's day, which stays right if the zone's rules change.
        var lastInstant = split.instant - 1
        if let last = lastInstance(of: rule, before: split) {
            let endOfDay = zone.start(of: last.time.day + 1) - 1
            lastInstant = min(lastInstant, max(endOfDay, last.key.instant))
        }

        if event.start.zone == nil {
            ended.until = event.start.replacing(zone.wallTime(at: lastInstant))
        } else {
            ended.until = EventTime(inUTC: lastInstant)
        }
        return ended
    }
}
