import CalDates
import CalSupport

/// The instances of a main event: its start, rules and extra dates, less its exclusions. Overrides come later.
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
        if event.extraDates.isEmpty {
            listed = [first]
        } else {
            let extras = event.extraDates.map { Instance($0, seriesStart: start, viewer: viewer) }
            listed = (extras + [first]).sorted { $0.key < $1.key }
        }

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
    var longestPeriod: Int {
        var longest = 0
        for instance in listed {
            longest = max(longest, instance.length?.nominalSeconds ?? 0)
        }
        return longest
    }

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
            // With the budget gone there is no telling, and the series counts as cut short.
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
        if seriesStart.isAllDay {
            length = conformed.length(until: end, viewer: viewer)
        } else {
            length = date.start.length(until: end, viewer: viewer)
        }
    }
}
