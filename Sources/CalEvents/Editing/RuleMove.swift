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
    private let viewer: Zone
    /// Where instances go that do not all move by the same time.
    private var counterparts: Counterparts = Counterparts()

    /// - Parameter namedDay: The day of the occurrence that the person moved. A pattern is taken from where it lands.
    init(
        _ oldRules: [RecurrenceRule], from oldStart: EventTime, to newStart: EventTime, namedDay: Day, viewer: Zone
    ) throws(EventError) {
        self.oldStart = oldStart
        self.viewer = viewer
        start = newStart
        shift = newStart.wallTime - oldStart.wallTime

        let dayShift = newStart.wallTime.day - oldStart.wallTime.day
        for oldRule in oldRules {
            var rule = oldRule
            try rule.moveTimeOfDay(from: oldStart.wallTime, to: newStart)

            if dayShift != 0, rule.frequency.countsMonths {
                guard oldRules.count == 1 else { throw .ruleCannotFollow }
                let pattern = try PatternMove(
                    rule, start: oldStart.wallTime.day, taking: namedDay, to: namedDay + dayShift)
                rule = pattern.rule
                start = newStart.replacing(WallTime(pattern.start, second: newStart.wallTime.secondOfDay))
                counterparts = Counterparts(of: oldRule, from: oldStart.wallTime, in: rule, from: start.wallTime)
            } else if dayShift != 0 {
                try rule.moveWeekdays(by: dayShift)
            }

            rule.until = oldRule.until.map(moved(until:))
            rules.append(rule)
        }

        guard Day.supported.contains(start.wallTime.day) else { throw .ruleCannotFollow }
    }

    /// Where the instance at `instance` is after the move.
    func moved(instance: EventTime) -> EventTime {
        let time = oldStart.conforming(instance, viewer: viewer).wallTime
        return start.replacing(counterparts[time] ?? time.adding(seconds: shift))
    }

    /// An `UNTIL` that allows as many instances as before.
    private func moved(until: EventTime) -> EventTime {
        let oldEnd = lastTime(allowedBy: until)
        let newEnd = counterparts.ofLastInstance(through: oldEnd) ?? oldEnd.adding(seconds: shift)
        return start.replacing(newEnd).inUTCIfZoned
    }

    /// On the series' clock before the move.
    private func lastTime(allowedBy until: EventTime) -> WallTime {
        if oldStart.isAllDay {
            return WallTime(until.lastDayOfAllDaySeries)
        }
        if until.isAllDay {
            return until.lastWallTime
        }
        return oldStart.conforming(until, viewer: viewer).wallTime
    }
}

extension EventError {
    static let ruleCannotFollow: EventError = EventError(
        .invalidEdit, "the event's rule cannot follow that move; give a new rule with it")
}

extension RecurrenceRule {
    /// `BYHOUR`, `BYMINUTE` and `BYSECOND` can follow a new time of day only if they just repeat the start's.
    fileprivate mutating func moveTimeOfDay(from old: WallTime, to new: EventTime) throws(EventError) {
        guard old.secondOfDay != new.wallTime.secondOfDay else { return }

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
