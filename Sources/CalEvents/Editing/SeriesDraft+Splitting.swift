import CalDates
import CalSupport

extension SeriesDraft {
    private static let beginningOfTime: InstanceKey = InstanceKey(Zone.utc.start(of: Day.supported.lowerBound - 1))

    func hasOccurrences(before occurrence: Occurrence) -> Bool {
        let split = key(of: occurrence)
        return overrides.contains { $0.isCurrent && key(of: $0.event) < split }
            || instances?.first(in: Self.beginningOfTime..<max(split, Self.beginningOfTime)) != nil
    }

    /// Ends this series before `occurrence`, and returns the rest as a series with another `UID`.
    mutating func split(at occurrence: Occurrence, uid: String) throws(EventError) -> SeriesDraft {
        let split = key(of: occurrence)
        var later = self
        later.overrides = overrides.filter { key(of: $0.event) >= split }
        let changes = overrides.filter { $0.isCurrent && $0.event.recurrenceID?.includesFuture == true }.map(\.event)
        if let inForce = changes.filter({ key(of: $0) < split }).max(by: { key(of: $0) < key(of: $1) }) {
            later.overrides += successor(of: inForce, from: split).map { [$0] } ?? []
        }
        later.main = try main.flatMap { main throws(EventError) in try rest(of: main, from: split) }
        later.main?.uid = uid
        for index in later.overrides.indices { later.overrides[index].event.uid = uid }
        later.id = EventSeries.shortID(uid: uid, calendar: calendar)
        removeFollowing(from: split)
        return later
    }

    mutating func removeFollowing(from split: InstanceKey) {
        let removed = overrides.filter { key(of: $0.event) >= split }
        highestRemovedSequence = removed.map(\.event.sequence).max() ?? 0
        overrides = overrides.filter { key(of: $0.event) < split }
        guard var event = main, let instances else { return }
        let start = event.start
        event.extraDates.removeAll { start.listedKey(of: $0.start, viewer: viewer) >= split }
        event.excludedDates.removeAll {
            !($0.isAllDay && !start.isAllDay) && start.listedKey(of: $0, viewer: viewer) >= split
        }
        if start.instanceKey(of: start, viewer: viewer) >= split {
            event.rules = []
            event.excludedDates.append(start)
        }
        for (index, rule) in event.rules.enumerated() {
            guard let first = instances.firstInstance(of: rule, from: split) else { continue }
            if rule.count != nil {
                event.rules[index].count = instances.count(of: rule, before: first)
            } else {
                let last = start.replacing(instances.zone.wallTime(at: split.instant - 1))
                event.rules[index].until = start.zone == nil ? last : EventTime(inUTC: split.instant - 1)
            }
        }
        main = event
    }

    /// A main event with only the instances from `split` on.
    private func rest(of main: Event, from split: InstanceKey) throws(EventError) -> Event? {
        let (instances, start) = (InstanceSet(main, viewer: viewer), main.start)
        var event = main
        event.extraDates.removeAll { start.listedKey(of: $0.start, viewer: viewer) < split }
        if start.instanceKey(of: start, viewer: viewer) >= split { return event }
        guard main.rules.count <= 1, main.exclusionRules.isEmpty, main.rules.allSatisfy({ $0.skip == .omit }) else {
            return try excludingInstances(before: split, from: event)
        }
        let splitDay = instances.zone.wallTime(at: split.instant).day
        event.excludedDates.removeAll {
            $0.isAllDay ? $0.wallTime.day < splitDay : start.listedKey(of: $0, viewer: viewer) < split
        }
        // The new start must lie on the rule, which takes its rhythm from there, even if that instance is excluded.
        if let rule = main.rules.first, let first = instances.firstInstance(of: rule, from: split) {
            event.rules[0].count = rule.count.map { $0 - instances.count(of: rule, before: first) }
            return event.moved(to: start.replacing(first.time), viewer: viewer)
        }
        event.rules = []
        guard let first = instances.first(in: Range(from: split)) else { return nil }
        return event.moved(to: start.replacing(first.time), viewer: viewer)
    }

    /// Several rules share no later start that keeps them all in step, so the start stays and the past is excluded.
    private func excludingInstances(before split: InstanceKey, from event: Event) throws(EventError) -> Event {
        var (budget, earlier) = (QueryLimits.workPerSeries, Set<WallTime>())
        let (keys, limit) = (Self.beginningOfTime..<split, QueryLimits.occurrencesPerSeries)
        InstanceSet(event, viewer: viewer).visit(listed: keys, ruled: keys, limit: limit, budget: &budget) {
            earlier.insert($0.time)
            return true
        }
        guard budget >= 0, earlier.count < limit else {
            throw EventError(
                .invalidEdit, "the series is too intricate to split so late; change all of it, or one occurrence")
        }
        var event = event
        event.excludedDates += earlier.sorted().map(event.start.replacing)
        return event
    }
}

extension InstanceSet {
    /// The first instance of `rule` with this key or a later one, whether or not it is excluded.
    fileprivate func firstInstance(of rule: RecurrenceRule, from key: InstanceKey) -> Instance? {
        var bare = event.withoutRecurrence
        bare.rules = [rule]
        return InstanceSet(bare, viewer: zone).first(in: Range(from: key))
    }
}
