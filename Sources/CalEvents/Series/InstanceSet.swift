import CalDates
import CalSupport

/// The recurrence set of a main event: its start, rules and extra dates, less its exclusions, before any override.
///
/// The start and the extra dates are the *listed* instances, and the others are *ruled*.
final class InstanceSet: Sendable {
    struct Instance {
        let key: InstanceKey
        /// On the series' clock.
        let time: WallTime
        /// The length of an `RDATE` period.
        var length: EventDuration?
    }

    let event: Event
    /// The zone in which keys are instants. For an all-day series that is UTC, which makes them wall-clock times.
    let zone: Zone
    /// In order of key.
    private let listed: [Instance]
    /// Both in order.
    private let excludedKeys: [InstanceKey]
    private let excludedDays: [Day]

    init(_ event: Event, viewer: Zone) {
        let start = event.start
        self.event = event
        zone = start.seriesClock(for: viewer)

        let first = Instance(key: InstanceKey(zone.instant(at: start.wallTime)), time: start.wallTime)
        let extras = event.extraDates.map { Instance($0, seriesStart: start, viewer: viewer) }
        listed = extras.isEmpty ? [first] : (extras + [first]).sorted { $0.key < $1.key }

        var excludedKeys: [InstanceKey] = []
        var excludedDays: [Day] = []
        for time in event.excludedDates {
            if time.isAllDay || start.isAllDay {
                excludedDays.append(time.wallTime.day)
            } else {
                excludedKeys.append(start.listedKey(of: time, viewer: viewer))
            }
        }
        self.excludedKeys = excludedKeys.sorted()
        self.excludedDays = excludedDays.sorted()
    }

    /// The longest period among the extra dates, in seconds.
    var maxPeriod: Int { listed.reduce(0) { max($0, $1.length?.nominalSeconds ?? 0) } }

    /// No instance with this key or an earlier one is later than this on the series' clock.
    func latestTime(of key: InstanceKey) -> WallTime {
        guard !event.isAllDay else { return key.instant.wallTime(offset: .day) }
        return key.instant.wallTime(offset: zone.offsets(near: key.instant).upperBound)
    }

    /// No instance with this key or a later one is earlier than this on the series' clock.
    private func earliestTime(of key: InstanceKey) -> WallTime {
        key.instant.wallTime(offset: zone.offsets(near: key.instant).lowerBound)
    }

    // MARK: Going through the instances

    /// Calls `accept` with the instances in a range of keys, in no order and perhaps more than once.
    ///
    /// Each rule stops once `limit` of its instances have been accepted, so the first `limit` of all are among them.
    /// Listed instances have a range of their own, because a long period reaches further than the others.
    func visit(
        listed listedKeys: Range<InstanceKey>, ruled ruledKeys: Range<InstanceKey>, limit: Int, budget: inout Int,
        accept: (Instance) -> Bool
    ) {
        visitListed(in: listedKeys, budget: &budget, accept: accept)

        guard !ruledKeys.isEmpty else { return }
        for rule in event.rules where budget >= 0 {
            visit(rule, in: ruledKeys, limit: limit, budget: &budget, accept: accept)
        }
    }

    private func visitListed(in keys: Range<InstanceKey>, budget: inout Int, accept: (Instance) -> Bool) {
        let first = listed.partitionPoint { $0.key >= keys.lowerBound }
        let candidates = listed[first...].prefix { $0.key < keys.upperBound }
        guard !candidates.isEmpty else { return }

        var exclusions = exclusionCursors(before: keys.upperBound, budget: &budget)
        for instance in candidates where !isExcluded(instance, by: &exclusions, budget: &budget) {
            _ = accept(instance)
        }
    }

    private func visit(
        _ rule: RecurrenceRule, in keys: Range<InstanceKey>, limit: Int, budget: inout Int, accept: (Instance) -> Bool
    ) {
        var exclusions = exclusionCursors(before: keys.upperBound, budget: &budget)
        var cursor = RuleCursor(rule, in: self, before: keys.upperBound, includesStart: false, budget: budget)
        cursor.iterator.skip(to: earliestTime(of: keys.lowerBound))

        var acceptedCount = 0
        while acceptedCount < limit, let instance = nextInstance(of: rule, from: &cursor.iterator) {
            guard keys.contains(instance.key), instance.key < cursor.endKey else { continue }
            guard !isExcluded(instance, by: &exclusions, budget: &cursor.iterator.budget) else { continue }
            guard accept(instance) else { continue }

            // An instance in a gap lands among later ones, so it cannot count towards "the first so many".
            let isInGap = zone.wallTime(at: instance.key.instant) != instance.time
            if !isInGap {
                acceptedCount += 1
            }
        }
        budget = cursor.iterator.budget
    }

    private func nextInstance(of rule: RecurrenceRule, from iterator: inout RuleIterator) -> Instance? {
        guard var time = iterator.next() else { return nil }

        // An all-day series has one instance a day, however many times the rule gives.
        if event.isAllDay {
            time = WallTime(time.day)
            if rule.frequency.isWithinDay {
                iterator.skip(to: time.adding(seconds: .day))
            }
        }
        return Instance(key: InstanceKey(zone.instant(at: time)), time: time)
    }

    // MARK: Exclusions

    private func exclusionCursors(before end: InstanceKey, budget: inout Int) -> [RuleCursor] {
        var cursors: [RuleCursor] = []
        for rule in event.exclusionRules where budget >= 0 {
            let cursor = RuleCursor(rule, in: self, before: end, includesStart: true, budget: budget)
            budget = cursor.iterator.budget
            cursors.append(cursor)
        }
        return cursors
    }

    private func isExcluded(_ instance: Instance, by cursors: inout [RuleCursor], budget: inout Int) -> Bool {
        if excludedKeys.containsSorted(instance.key) {
            return true
        }
        if !excludedDays.isEmpty, excludedDays.containsSorted(instance.time.day) {
            return true
        }

        for index in cursors.indices where instance.key < cursors[index].endKey {
            // Without budget the answer is unknown. The instance is left out, and the series counts as cut short.
            if cursors[index].hasInstance(at: instance.time, budget: &budget) || budget < 0 {
                return true
            }
        }
        return false
    }
}

extension InstanceSet.Instance {
    fileprivate init(_ date: Event.ExtraDate, seriesStart: EventTime, viewer: Zone) {
        let conformed = seriesStart.conforming(date.start, viewer: viewer)
        self.init(key: seriesStart.listedKey(of: date.start, viewer: viewer), time: conformed.wallTime)

        guard let end = date.end else { return }
        let start = seriesStart.isAllDay ? conformed : date.start
        length = start.length(until: end, viewer: viewer)
    }
}

// MARK: Looking up instances

extension InstanceSet {
    func contains(key: InstanceKey) -> Bool {
        first(in: key..<key.next) != nil
    }

    /// The earliest instance with one of these keys that passes `test`.
    func first(in keys: Range<InstanceKey>, where test: (Instance) -> Bool = { _ in true }) -> Instance? {
        var budget = QueryLimits.workPerSeries
        return first(in: keys, budget: &budget, where: test)
    }

    func first(in keys: Range<InstanceKey>, budget: inout Int, where test: (Instance) -> Bool = { _ in true })
        -> Instance?
    {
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

    /// At least the first `limit` instances before `end`, in no order and perhaps more than once.
    func instances(before end: InstanceKey, limit: Int) -> (found: [Instance], isWithinBudget: Bool) {
        var found: [Instance] = []
        var budget = QueryLimits.workPerSeries
        visit(listed: Range(before: end), ruled: Range(before: end), limit: limit, budget: &budget) { instance in
            found.append(instance)
            return true
        }
        return (found, budget >= 0)
    }

    /// The first instance of `rule` with this key or a later one, whether or not it is excluded.
    func firstInstance(of rule: RecurrenceRule, from key: InstanceKey) -> Instance? {
        InstanceSet(event.repeating(by: rule), viewer: zone).first(in: Range(from: key))
    }

    /// The last instance of `rule` before `end`, whether or not it is excluded. `nil` also if it takes too long to find.
    func lastInstance(of rule: RecurrenceRule, before end: InstanceKey) -> Instance? {
        let instances = InstanceSet(event.repeating(by: rule), viewer: zone)
        var budget = QueryLimits.workPerSeries
        func first(from instant: Instant) -> Instance? {
            budget >= 0 ? instances.first(in: InstanceKey(instant)..<end, budget: &budget) : nil
        }

        let start = event.start.instanceKey(of: event.start, viewer: zone).instant
        guard start < end.instant else { return nil }
        let afterLast = (start..<end.instant).partitionPoint { first(from: $0) == nil }
        return first(from: afterLast - 1)
    }

    /// How many instances of `rule` come before `instance`, the start and excluded ones included: what `COUNT` counts.
    func count(of rule: RecurrenceRule, before instance: Instance) -> Int {
        var cursor = RuleCursor(rule, in: self, before: instance.key.next, includesStart: false, budget: .max)
        let startCount = event.start.wallTime < instance.time ? 1 : 0
        return startCount + cursor.iterator.countInstances(before: instance.time)
    }
}

extension Event {
    /// The event with this rule alone: no other, no extra dates and no exclusions.
    func repeating(by rule: RecurrenceRule) -> Event {
        var event = withoutRecurrence
        event.rules = [rule]
        return event
    }
}

/// A rule's iterator for one series, with `UNTIL` worked out for the series' zone.
struct RuleCursor {
    var iterator: RuleIterator
    /// No instance has this key or a later one.
    let endKey: InstanceKey
    private let isAllDay: Bool

    /// - Parameter end: No instance with this key or a later one is wanted.
    init(_ rule: RecurrenceRule, in set: InstanceSet, before end: InstanceKey, includesStart: Bool, budget: Int) {
        let start = set.event.start
        isAllDay = start.isAllDay

        // An UNTIL in UTC bounds the keys, and any other the wall clock.
        var last = WallTime.endOfTime
        var endKey = end
        if let until = rule.until, start.isAllDay {
            last = WallTime(until.lastDayOfAllDaySeries, second: .day - 1)
        } else if let until = rule.until, until.zone != nil {
            endKey = min(end, InstanceKey(until.instant(for: set.zone)).next)
        } else {
            last = rule.lastWallTime
        }

        self.endKey = endKey
        iterator = RuleIterator(
            rule, start: start.wallTime, isAllDay: start.isAllDay, includesStart: includesStart,
            through: min(last, set.latestTime(of: endKey)), budget: budget)
    }

    /// Whether the rule gives an instance at `time`, or for an all-day series on its day. Ask in order of time.
    mutating func hasInstance(at time: WallTime, budget: inout Int) -> Bool {
        iterator.budget = budget - 1
        iterator.skip(to: time)
        let next = iterator.peek()
        budget = iterator.budget

        guard let next else { return false }
        return isAllDay ? next < time.adding(seconds: .day) : next <= time
    }
}
