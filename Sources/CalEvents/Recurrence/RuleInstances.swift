import CalDates

extension RecurrenceRule {
    /// The times that the rule gives on the wall clock, lazily and in order. `start` is always the first.
    ///
    /// No zone is involved, so `until` counts as written. ``EventSeries`` gives the occurrences of a real event.
    public func instances(from start: WallTime) -> some Sequence<WallTime> & Sendable {
        RuleInstances(rule: self, start: start)
    }
}

private struct RuleInstances: Sequence, IteratorProtocol, Sendable {
    private var first: WallTime?
    private var rest: RuleIterator

    init(rule: RecurrenceRule, start: WallTime) {
        first = start
        rest = RuleIterator(rule, start: start, through: rule.lastWallTime, budget: .max)
    }

    mutating func next() -> WallTime? {
        first.take() ?? rest.next()
    }
}
