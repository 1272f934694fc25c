import CalDates

/// Questions about single instances.
extension InstanceSet {
    func contains(key: InstanceKey) -> Bool {
        var budget = QueryLimits.workPerSeries
        return contains(key: key, budget: &budget)
    }

    func contains(key: InstanceKey, budget: inout Int) -> Bool {
        first(in: key..<key.next, budget: &budget) { _ in true } != nil
    }

    /// The earliest instance with one of these keys that passes `test`.
    func first(in keys: Range<InstanceKey>, where test: (Instance) -> Bool = { _ in true }) -> Instance? {
        var budget = QueryLimits.workPerSeries
        return first(in: keys, budget: &budget, where: test)
    }

    /// The first instance of `rule` with this key or a later one, whether or not it is excluded.
    func firstInstance(of rule: RecurrenceRule, from key: InstanceKey) -> Instance? {
        var bare = event.withoutRecurrence
        bare.rules = [rule]
        return InstanceSet(bare, viewer: zone).first(in: Range(from: key))
    }

    /// The last instance of `rule` before `end`, whether or not it is excluded. `nil` also if it takes too long to find.
    func lastInstance(of rule: RecurrenceRule, before end: InstanceKey) -> Instance? {
        var bare = event.withoutRecurrence
        bare.rules = [rule]
        let instances = InstanceSet(bare, viewer: zone)

        var budget = QueryLimits.workPerSeries
        func first(from instant: Instant) -> Instance? {
            guard budget >= 0 else { return nil }
            return instances.first(in: InstanceKey(instant)..<end, budget: &budget) { _ in true }
        }

        let start = event.start.instanceKey(of: event.start, viewer: zone).instant
        guard start < end.instant else { return nil }
        let afterLast = (start..<end.instant).partitionPoint { first(from: $0) == nil }
        return first(from: afterLast - 1)
    }

    /// How many instances of `rule` come before `instance`, the start and excluded ones included: what `COUNT` counts.
    func count(of rule: RecurrenceRule, before instance: Instance) -> Int {
        var cursor = RuleCursor(rule, in: self, before: instance.key.next, includesStart: false, budget: .max)
        var count = cursor.iterator.countInstances(before: instance.time)
        if event.start.wallTime < instance.time {
            count += 1
        }
        return count
    }

    private func first(in keys: Range<InstanceKey>, budget: inout Int, where test: (Instance) -> Bool) -> Instance? {
        var earliest: Instance?
        visit(listed: keys, ruled: keys, limit: 1, budget: &budget) { instance in
            guard test(instance) else { return false }
            if instance.key < earliest?.key ?? .highest {
                earliest = instance
            }
            return true
        }
        return earliest
    }
}
