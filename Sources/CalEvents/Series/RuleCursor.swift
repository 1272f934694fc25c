import CalDates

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
        guard isAllDay else { return next <= time }
        return next < time.adding(seconds: .day)
    }
}
