import CalDates
import CalSupport

// A new rule has other instances than the old one. What was done to single occurrences, their overrides and their
// exclusions, goes to the instances that take their places: Tuesday's to the Thursday of the same week.
extension MutableSeries {
    /// Where the exception of an instance goes that the new rules lack.
    private enum Successor {
        case instance(EventTime)
        /// Nothing takes its place.
        case none
        case unclear
    }

    private static let maxListedExceptions = 5

    /// - Parameter old: The main event before the edit, which may have moved it since.
    mutating func replaceRules(of old: Event?, with rules: [RecurrenceRule], through target: EventTime?)
        throws(EventError)
    {
        let viewer = viewer
        try changeRules(of: old) { event throws(EventError) in
            if rules.isEmpty {
                event = event.withoutRecurrence
            }
            guard rules != event.rules || target != nil else { return }

            try event.setRules(rules, viewer: viewer)
            event = try event.startingOnNewRule(through: target, viewer: viewer)
        }
    }

    mutating func changeRules(of old: Event?, _ change: (inout Event) throws(EventError) -> Void) throws(EventError) {
        guard var event = main, var old else {
            throw EventError(
                .invalidEdit, "only single occurrences of this event are here, so it has no rule to change")
        }
        let moved = event
        try change(&event)
        main = event

        old.excludedDates = []
        event.excludedDates = []
        let change = RuleChange(
            old: InstanceSet(old, viewer: viewer), new: InstanceSet(event, viewer: viewer),
            dayShift: moved.start.wallTime.day - old.start.wallTime.day)

        outrank(overrides)
        let revived = carryOverExclusions(of: moved, by: change)
        let (dropped, uncancelled) = carryOverOverrides(of: moved, by: change)
        try requireNoLoss(dropped: dropped, revived: revived + uncancelled)
    }

    /// Returns the days of those that could not be carried over.
    private mutating func carryOverExclusions(of moved: Event, by change: RuleChange) -> [Day] {
        guard main?.repeats == true else { return [] }

        var revived: [Day] = []
        let exclusions = moved.excludedDates.map { time -> EventTime in
            let instance = moved.start.conforming(time, viewer: viewer)
            switch successor(of: instance, in: change) {
            case .instance(let new): return time.isAllDay ? .allDay(new.wallTime.day) : new
            case .unclear: revived.append(instance.wallTime.day)
            case .none: break
            }
            return time
        }
        main?.excludedDates = exclusions
        return revived
    }

    /// Returns the edited occurrences that were dropped, and the days of cancelled ones that may be back.
    private mutating func carryOverOverrides(of moved: Event, by change: RuleChange) -> ([Event], [Day]) {
        var dropped: [Event] = []
        var revived: [Day] = []
        var kept: [Override] = []
        let taken = Set(overrides.map { key(of: $0.event) })

        for var override in overrides where override.isCurrent {
            let event = override.event
            let instance = moved.start.conforming(event.originalStart, viewer: viewer)
            guard override.hadInstance, !change.new.contains(key: key(of: event)) else {
                kept.append(override)
                continue
            }

            switch successor(of: instance, in: change) {
            case .instance(let new) where !taken.contains(new.instanceKey(of: new, viewer: viewer)):
                // One that was moved stays where it was put. Any other follows its series.
                if event.includesFuture || event.start.isSame(as: instance, viewer: viewer) {
                    let start = FutureShift(by: event, seriesStart: moved.start, viewer: viewer)
                    override.event = event.movedWithAlarms(to: start.start(ofInstanceAt: new.wallTime), viewer: viewer)
                }
                override.event.recurrenceID?.time = new
                kept.append(override)
            case .none where event.status == .cancelled:
                break
            case _ where event.status == .cancelled:
                revived.append(instance.wallTime.day)
            default:
                dropped.append(event)
            }
        }
        overrides = kept
        return (dropped, revived)
    }

    private func successor(of instance: EventTime, in change: RuleChange) -> Successor {
        guard main?.repeats == true else { return .none }
        if change.new.contains(key: instance.instanceKey(of: instance, viewer: viewer)) {
            return .instance(instance)
        }

        let day = instance.wallTime.day
        let (oldDays, newTimes) = change.instances(around: day)
        guard oldDays.contains(day) else { return .none }

        var candidates = newTimes.filter { $0.day == day }
        if candidates.isEmpty {
            let newDays = Set(newTimes.map(\.day))
            let vanished = oldDays.filter { !newDays.contains($0) }
            candidates = newTimes.filter { !oldDays.contains($0.day) }
            if candidates.count == vanished.count, let index = vanished.firstIndex(of: day) {
                candidates = [candidates[index]]
            } else if !candidates.isEmpty {
                return .unclear
            }
        } else if candidates.count > 1 || oldDays.count(where: { $0 == day }) > 1 {
            return change.keepsPattern ? .none : .unclear
        }
        return candidates.first.map { .instance(change.new.event.start.replacing($0)) } ?? .none
    }

    private func requireNoLoss(dropped: [Event], revived: [Day]) throws(EventError) {
        guard !mayLoseExceptions, !dropped.isEmpty || !revived.isEmpty else { return }

        func listed(_ names: [String]) -> String {
            let more = names.count - Self.maxListedExceptions
            return (names.prefix(Self.maxListedExceptions) + (more > 0 ? ["\(more.grouped) more"] : [])).listed()
        }
        var losses: [String] = []
        if !dropped.isEmpty {
            let names = dropped.map { "\($0.summary.quoted) on \(Day($0.start.date(for: viewer), in: viewer))" }
            losses.append("drop what was edited singly (\(listed(names)))")
        }
        if !revived.isEmpty {
            losses.append("bring back what was deleted (\(listed(revived.sorted().map(\.description))))")
        }
        throw EventError(.losesExceptions, "the new rule would " + losses.listed())
    }
}

/// The instances of a series under its old rules and its new ones, the excluded ones included.
private struct RuleChange {
    /// More instances in one period than this cannot be told apart.
    private static let maxInstancesInPeriod = 400

    let old: InstanceSet
    let new: InstanceSet
    /// How many days the edit has moved the series and its exceptions, which `old` does not show.
    let dayShift: Int

    /// Whether the rules differ only in where they stop.
    var keepsPattern: Bool { old.event.rules.map(\.withoutLimit) == new.event.rules.map(\.withoutLimit) }

    /// The instances in the day, week, month or year of `day`, whichever is the shorter step of the two rules.
    func instances(around day: Day) -> (old: [Day], new: [WallTime]) {
        let period = period(containing: day)
        let unshifted = (period.lowerBound - dayShift)...(period.upperBound - dayShift)
        return (Self.times(of: old, on: unshifted).map { $0.day + dayShift }, Self.times(of: new, on: period))
    }

    private func period(containing day: Day) -> ClosedRange<Day> {
        let rules = old.event.rules + new.event.rules
        let frequencies = Set(rules.map(\.frequency))

        if frequencies == [.yearly] {
            return Day(day.year, 1, 1)...Day(day.year, 12, 31)
        }
        if frequencies.allSatisfy(\.countsMonths) {
            return Month(containing: day).days
        }
        guard frequencies.allSatisfy({ $0 == .weekly || $0.countsMonths }) else { return day...day }

        let first = day.startOfWeek(firstWeekday: rules[0].firstWeekday)
        return first...(first + 6)
    }

    private static func times(of set: InstanceSet, on days: ClosedRange<Day>) -> [WallTime] {
        let keys = Range(instants: set.zone.instants(of: days))
        var budget = QueryLimits.workPerSeries
        var times: Set<WallTime> = []
        set.visit(listed: keys, ruled: keys, limit: maxInstancesInPeriod, budget: &budget) { instance in
            times.insert(instance.time).inserted
        }
        return times.sorted()
    }
}
