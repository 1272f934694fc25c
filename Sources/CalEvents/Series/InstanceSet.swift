import CalDates
import CalSupport

/// The instances of a main event: its start, rules and extra dates, less its exclusions. Overrides come later.
struct InstanceSet {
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
    private let viewer: Zone
    /// The start and the extra dates, in order.
    private let listed: [Instance]
    private var excludedKeys: Set<InstanceKey> = []
    private var excludedDays: Set<Day> = []

    init(_ event: Event, viewer: Zone) {
        let start = event.start
        (self.event, self.viewer) = (event, viewer)
        zone = start.isAllDay ? .utc : start.zone ?? viewer
        let extras = event.extraDates.map { date in
            let time = start.conforming(date.start, viewer: viewer)
            let length = date.end.map { (start.isAllDay ? time : date.start).length(until: $0, viewer: viewer) }
            return Instance(key: start.listedKey(of: date.start, viewer: viewer), time: time.wallTime, length: length)
        }
        let first = Instance(key: InstanceKey(zone.instant(at: start.wallTime)), time: start.wallTime)
        listed = extras.isEmpty ? [first] : (extras + [first]).sorted { $0.key < $1.key }
        for time in event.excludedDates {
            if time.isAllDay || start.isAllDay {
                excludedDays.insert(time.wallTime.day)
            } else {
                excludedKeys.insert(start.listedKey(of: time, viewer: viewer))
            }
        }
    }

    /// The longest period among the extra dates, in seconds.
    var longestPeriod: Int { listed.reduce(0) { max($0, $1.length?.nominalSeconds ?? 0) } }

    func contains(key: InstanceKey, budget: inout Int) -> Bool {
        var isFound = false
        visit(listed: key..<key.next, ruled: key..<key.next, limit: 1, budget: &budget) { _ in
            isFound = true
            return true
        }
        return isFound
    }

    /// Calls `accept` with the instances in a range of keys, in no order and perhaps more than once.
    ///
    /// Each rule stops once `limit` of its instances have been accepted, so the first `limit` of all are among them.
    func visit(
        listed listedKeys: Range<InstanceKey>, ruled ruledKeys: Range<InstanceKey>, limit: Int, budget: inout Int,
        accept: (Instance) -> Bool
    ) {
        let first = listed.partitionPoint { $0.key >= listedKeys.lowerBound }
        let candidates = listed[first...].prefix { $0.key < listedKeys.upperBound }
        if !candidates.isEmpty {
            var exclusions = exclusionCursors(to: listedKeys.upperBound, budget: &budget)
            for instance in candidates where !isExcluded(instance, by: &exclusions, budget: &budget) {
                _ = accept(instance)
            }
        }
        for rule in event.rules where budget >= 0 && !ruledKeys.isEmpty {
            visit(rule, keys: ruledKeys, limit: limit, budget: &budget, accept: accept)
        }
    }

    /// How many instances of `rule` come before `instance`, the start and excluded ones included: what `COUNT` counts.
    func count(of rule: RecurrenceRule, before instance: Instance) -> Int {
        var cursor = RuleCursor(rule, in: self, to: instance.key.next, includesStart: false, budget: .max)
        return (event.start.wallTime < instance.time ? 1 : 0)
            + cursor.iterator.countInstances(before: instance.time)
    }

    private func visit(
        _ rule: RecurrenceRule, keys: Range<InstanceKey>, limit: Int, budget: inout Int, accept: (Instance) -> Bool
    ) {
        var exclusions = exclusionCursors(to: keys.upperBound, budget: &budget)
        var cursor = RuleCursor(rule, in: self, to: keys.upperBound, includesStart: false, budget: budget)
        cursor.iterator.skip(
            to: keys.lowerBound.instant.wallTime(offset: zone.offsets(near: keys.lowerBound.instant).lowerBound))
        var accepted = 0
        while accepted < limit, var time = cursor.iterator.next() {
            if event.isAllDay {
                time = WallTime(time.day)
                if rule.frequency.secondsWithinDay != nil { cursor.iterator.skip(to: time.adding(seconds: .day)) }
            }
            let instance = Instance(key: InstanceKey(zone.instant(at: time)), time: time)
            guard keys.contains(instance.key), instance.key < cursor.endKey,
                !isExcluded(instance, by: &exclusions, budget: &cursor.iterator.budget), accept(instance)
            else { continue }
            // An instance in a gap lands among later ones, so it cannot count towards "the first so many".
            if zone.wallTime(at: instance.key.instant) == time { accepted += 1 }
        }
        budget = cursor.iterator.budget
    }

    private func exclusionCursors(to end: InstanceKey, budget: inout Int) -> [RuleCursor] {
        var cursors: [RuleCursor] = []
        for rule in event.exclusionRules where budget >= 0 {
            cursors.append(RuleCursor(rule, in: self, to: end, includesStart: true, budget: budget))
            budget = cursors[cursors.count - 1].iterator.budget
        }
        return cursors
    }

    private func isExcluded(_ instance: Instance, by rules: inout [RuleCursor], budget: inout Int) -> Bool {
        if !excludedKeys.isEmpty, excludedKeys.contains(instance.key) { return true }
        if !excludedDays.isEmpty, excludedDays.contains(instance.time.day) { return true }
        for index in rules.indices where instance.key < rules[index].endKey {
            rules[index].iterator.budget = budget - 1
            rules[index].iterator.skip(to: instance.time)
            let next = rules[index].iterator.peek()
            budget = rules[index].iterator.budget
            if budget < 0 || next.map({ $0.seconds - instance.time.seconds < (event.isAllDay ? .day : 1) }) == true {
                return true
            }
        }
        return false
    }
}

/// A rule's iterator, with `UNTIL` worked out for the series' zone.
private struct RuleCursor {
    var iterator: RuleIterator
    /// No instance has this key or a later one.
    let endKey: InstanceKey

    init(_ rule: RecurrenceRule, in set: InstanceSet, to end: InstanceKey, includesStart: Bool, budget: Int) {
        let start = set.event.start
        var (last, endKey) = (WallTime.endOfTime, end)
        if let until = rule.until, start.isAllDay {
            last = WallTime(until.lastDayOfAllDaySeries + 1, second: -1)
        } else if let until = rule.until, until.zone != nil {
            endKey = min(end, InstanceKey(until.instant(for: set.zone)).next)
        } else {
            last = rule.lastWallTime
        }
        self.endKey = endKey
        last = min(
            last,
            endKey.instant.wallTime(offset: start.isAllDay ? .day : set.zone.offsets(near: endKey.instant).upperBound))
        iterator = RuleIterator(
            rule, start: start.wallTime, isAllDay: start.isAllDay, includesStart: includesStart, through: last,
            budget: budget)
    }
}

extension EventTime {
    /// The date that this `UNTIL` means on an all-day series.
    ///
    /// Exchange writes the last day's local midnight in UTC, which east of Greenwich is the evening before.
    var lastDayOfAllDaySeries: Day {
        guard case .utc(let time) = self, time.secondOfDay > 12 * .hour, time.secondOfDay % (30 * .minute) == 0 else {
            return wallTime.day
        }
        return time.day + 1
    }

    /// The key of an `RDATE` or `EXDATE`. Unlike a recurrence ID, a floating one is on the viewer's clock beside UTC.
    func listedKey(of other: EventTime, viewer: Zone) -> InstanceKey {
        if case (.utc, .floating) = (self, other) {
            InstanceKey(other.instant(for: viewer))
        } else {
            instanceKey(of: other, viewer: viewer)
        }
    }
}
