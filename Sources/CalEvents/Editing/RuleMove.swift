import CalDates
import CalSupport

/// What becomes of a series' rules and instances when its start moves.
///
/// Daily and weekly instances all move by the same time. Monthly and yearly ones keep their pattern instead, so that
/// the second Tuesday becomes the second Wednesday; an instance then goes to the one of its own month.
struct RuleMove {
    /// The series' new start. A pattern may put it on another day than the one that was asked for.
    private(set) var start: EventTime
    private(set) var rules: [RecurrenceRule] = []

    private let oldStart: EventTime
    /// How many seconds the start was asked to move on the wall clock.
    private let shift: Int
    /// How many midnights lie between.
    private let dayShift: Int
    private let viewer: Zone
    /// Where the days of instances go that do not all move by the same time.
    private var newDays: [Day: Day] = [:]

    /// - Parameter namedDay: The day of the instance that the person moved. A pattern is taken from where it lands.
    init(
        _ oldRules: [RecurrenceRule], from oldStart: EventTime, to newStart: EventTime, namedDay: Day, viewer: Zone
    ) throws(EventError) {
        self.oldStart = oldStart
        self.viewer = viewer
        start = newStart
        shift = newStart.wallTime - oldStart.wallTime
        dayShift = newStart.wallTime.day - oldStart.wallTime.day
        guard Day.supported.contains(newStart.wallTime.day) else { throw .ruleCannotFollow }

        for oldRule in oldRules {
            let bare = Event("", start: oldStart, uid: "").repeating(by: oldRule)
            let instances = InstanceSample(of: bare, viewer: viewer)

            var rule = oldRule
            try rule.moveTimeOfDay(from: oldStart.wallTime, to: newStart)
            if dayShift != 0, rule.frequency.countsMonths {
                guard oldRules.count == 1 else { throw .ruleCannotFollow }
                try movePattern(of: &rule, with: instances, namedDay: namedDay)
            } else if dayShift != 0 {
                try rule.moveWeekdays(by: dayShift)
            }

            rule.until = oldRule.until.map { moved(until: $0, ending: instances) }
            rules.append(rule)
        }
    }

    /// Where the instance at `instance` is after the move.
    func moved(instance: EventTime) -> EventTime {
        let time = oldStart.conforming(instance, viewer: viewer).wallTime
        let day = newDays[time.day] ?? time.day + dayShift
        guard !start.isAllDay else { return .allDay(day) }

        let clockShift = shift - dayShift * .day
        return start.replacing(WallTime(day, second: time.secondOfDay + clockShift))
    }

    private mutating func movePattern(of rule: inout RecurrenceRule, with instances: InstanceSample, namedDay: Day)
        throws(EventError)
    {
        let days = Set(instances.times.map(\.day)).sorted()

        // An extra date says nothing about the pattern, so the start is used in its place.
        let source = days.contains(namedDay) ? namedDay : oldStart.wallTime.day

        let pattern = try PatternMove(rule, on: days, taking: source, by: dayShift)
        rule = pattern.rule
        newDays = pattern.newDays
        start = start.replacing(WallTime(pattern.start, second: start.wallTime.secondOfDay))
    }

    /// An `UNTIL` that allows as many instances as before.
    private func moved(until: EventTime, ending instances: InstanceSample) -> EventTime {
        if instances.isComplete, let last = instances.times.last {
            return moved(instance: oldStart.replacing(last)).inUTCIfZoned
        }
        let oldEnd = oldStart.lastTime(allowedBy: until, viewer: viewer)
        return start.replacing(min(oldEnd.adding(seconds: shift), .endOfTime)).inUTCIfZoned
    }
}

extension EventError {
    static let ruleCannotFollow = EventError(
        .outOfScope, "the event's rule cannot follow that move; give a new rule with it")
    static let moveChangesOccurrences = EventError(
        .outOfScope,
        "the event's rule cannot follow that move without losing or gaining occurrences; "
            + "give a new rule with it, or move single occurrences")
}

extension RecurrenceRule {
    /// `BYHOUR`, `BYMINUTE` and `BYSECOND` can follow a new time of day only if they just repeat the start's.
    fileprivate mutating func moveTimeOfDay(from old: WallTime, to new: EventTime) throws(EventError) {
        guard old.secondOfDay != new.wallTime.secondOfDay || new.isAllDay else { return }

        func moved(_ listed: [Int], _ part: KeyPath<WallTime, Int>) throws(EventError) -> [Int] {
            guard listed.isEmpty || listed == [old[keyPath: part]] else { throw .ruleCannotFollow }
            guard !listed.isEmpty, !new.isAllDay else { return [] }
            return [new.wallTime[keyPath: part]]
        }
        hours = try moved(hours, \.hour)
        minutes = try moved(minutes, \.minute)
        seconds = try moved(seconds, \.second)
    }

    /// For a rule that steps by a week or less.
    fileprivate mutating func moveWeekdays(by days: Int) throws(EventError) {
        guard daysOfMonth.isEmpty, daysOfYear.isEmpty, weekNumbers.isEmpty else { throw .ruleCannotFollow }
        weekdays = weekdays.map { NthWeekday($0.weekday.advanced(by: days)) }

        // Days that shared a week have to go on sharing one.
        let countsWeeks = frequency == .weekly && (interval > 1 || !positions.isEmpty)
        if countsWeeks, weekdays.count > 1 {
            firstWeekday = firstWeekday.advanced(by: days)
        }
    }
}

/// The first instances of a main event: all of them, unless it goes on for very long.
struct InstanceSample {
    /// Two hundred years of a monthly rule.
    private static let maxInstances = 2400
    /// More than a whole cycle of leap years.
    private static let gregorianYears = 500
    /// The months of other systems are slow to find.
    private static let otherYears = 60

    /// On the series' clock, in order.
    let times: [WallTime]
    /// Whether the event has no other instances.
    let isComplete: Bool
    /// Fewer than the times if the clocks skip one of those onto another.
    private let instantCount: Int
    private let exclusionCount: Int

    init(of event: Event, viewer: Zone) {
        let years = event.rules.allSatisfy(\.system.hasGregorianMonths) ? Self.gregorianYears : Self.otherYears
        let lastDay = min(event.start.wallTime.day + 366 * years, Day.supported.upperBound)
        let horizon = InstanceKey(Zone.utc.start(of: lastDay + 1))

        let instances = InstanceSet(event, viewer: viewer)
        let (sample, isWithinBudget) = instances.instances(before: horizon, limit: Self.maxInstances)
        let found = Dictionary(sample.map { ($0.time, $0.key) }) { _, last in last }

        times = Array(found.keys.sorted().prefix(Self.maxInstances))
        exclusionCount = event.excludedDates.count
        instantCount = Set(found.values).count
        isComplete =
            found.count < Self.maxInstances && isWithinBudget && instances.first(in: Range(from: horizon)) == nil
    }

    /// Whether these are the instances of `old`, each where `move` takes it, with none lost and none gained.
    func matches(_ old: InstanceSample, movedBy move: (WallTime) -> WallTime) -> Bool {
        let expected = old.times.map(move).sorted()
        if isComplete || old.isComplete {
            return isComplete == old.isComplete && times == expected && instantCount == old.instantCount
        }

        // With exclusions a sample reaches past that of the bare rule, and the move knows no new days beyond that.
        let comparedCount = max(Self.maxInstances - exclusionCount, Self.maxInstances / 2)
        return zip(times, expected).prefix(comparedCount).allSatisfy { $0 == $1 }
    }
}
