import CalDates
import CalSupport

/// What becomes of a series' rules and instances when its start moves.
///
/// Daily and weekly instances all move by the same time. Monthly and yearly ones keep their pattern instead, so that
/// the second Tuesday becomes the second Wednesday; an instance then goes to the one of its own month.
struct RuleMove {
    static let cannotFollow: EventError = EventError(
        .invalidEdit, "the event's rule cannot follow that move; give a new rule with it")

    /// Two hundred years of a monthly rule. An exception after those moves by the same time as the start.
    private static let mostCounterparts: Int = 2400

    private(set) var start: EventTime
    private(set) var rules: [RecurrenceRule] = []
    private let old: EventTime
    private let shift: Int
    private let viewer: Zone
    /// Where instances go that do not all move by the same time.
    private var counterparts: [WallTime: WallTime] = [:]

    /// - Parameter example: The day of the occurrence that was named, and the day that it is to be on.
    init(
        _ oldRules: [RecurrenceRule], from old: EventTime, to new: EventTime, example: (from: Day, to: Day),
        viewer: Zone
    )
        throws(EventError)
    {
        (self.old, start, self.viewer) = (old, new, viewer)
        shift = new.wallTime.seconds - old.wallTime.seconds
        let days = new.wallTime.day - old.wallTime.day
        for oldRule in oldRules {
            var rule = oldRule
            try Self.moveTimes(of: &rule, from: old.wallTime, to: new)
            let keepsPattern = days != 0 && (rule.frequency == .monthly || rule.frequency == .yearly)
            if keepsPattern {
                guard oldRules.count == 1 else { throw Self.cannotFollow }
                let named = (from: example.from, to: example.from + days)
                start = new.replacing(
                    WallTime(
                        try Self.movePattern(of: &rule, start: old.wallTime.day, example: named),
                        second: new.wallTime.secondOfDay))
                counterparts = Self.counterparts(of: oldRule, from: old.wallTime, in: rule, from: start.wallTime)
            } else if days != 0 {
                guard rule.daysOfMonth.isEmpty, rule.daysOfYear.isEmpty, rule.weekNumbers.isEmpty else {
                    throw Self.cannotFollow
                }
                rule.weekdays = rule.weekdays.map { .init($0.weekday.advanced(by: days)) }
                let countsWeeks = rule.frequency == .weekly && (rule.interval > 1 || !rule.positions.isEmpty)
                if countsWeeks, rule.weekdays.count > 1 { rule.firstWeekday = rule.firstWeekday.advanced(by: days) }
            }
            rule.until = oldRule.until.map(until(replacing:))
            rules.append(rule)
        }
        guard Day.supported.contains(start.wallTime.day) else { throw Self.cannotFollow }
    }

    /// Where the instance at `time` is after the move.
    func instance(_ time: EventTime) -> EventTime {
        let before = old.conforming(time, viewer: viewer).wallTime
        return start.replacing(counterparts[before] ?? before.adding(seconds: shift))
    }

    /// An `UNTIL` that allows as many instances as before.
    private func until(replacing until: EventTime) -> EventTime {
        var last = old.isAllDay ? WallTime(until.lastDayOfAllDaySeries) : old.conforming(until, viewer: viewer).wallTime
        if until.isAllDay, !old.isAllDay { last = until.wallTime.adding(seconds: .day - 1) }
        let isListed = counterparts.keys.contains { $0 > last }
        let lastInstance = isListed ? counterparts.keys.filter { $0 <= last }.max() : nil
        return start.replacing(lastInstance.flatMap { counterparts[$0] } ?? last.adding(seconds: shift)).asUntil
    }

    /// Pairs instances by month, since one rule may skip months that the other has. A month that the new rule skips
    /// gives its last day, which is no instance, so that an exception there stays clear of the others.
    private static func counterparts(
        of old: RecurrenceRule, from oldStart: WallTime, in new: RecurrenceRule, from newStart: WallTime
    ) -> [WallTime: WallTime] {
        func instances(of rule: RecurrenceRule, from start: WallTime) -> [(month: Month, time: WallTime)] {
            var endless = rule
            (endless.count, endless.until) = (nil, nil)
            return endless.instances(from: start).prefix(mostCounterparts).map {
                (Month(containing: $0.day, in: rule.system), $0)
            }
        }
        let (before, after) = (instances(of: old, from: oldStart), instances(of: new, from: newStart))
        let days = Dictionary(after.map { ($0.month, $0.time.day) }) { _, later in later }
        let (months, seconds) = (
            before[0].month.distance(to: after[0].month), newStart.secondOfDay - oldStart.secondOfDay
        )
        var pairs = [oldStart: newStart]
        for (month, time) in before.dropFirst() {
            let target = month.advanced(by: months)
            pairs[time] = WallTime(days[target] ?? target.lastDay, second: time.secondOfDay + seconds)
        }
        return pairs
    }

    private static func moveTimes(of rule: inout RecurrenceRule, from old: WallTime, to new: EventTime)
        throws(EventError)
    {
        let time = new.wallTime
        for (part, before, after) in [
            (\RecurrenceRule.hours, old.hour, time.hour), (\.minutes, old.minute, time.minute),
            (\.seconds, old.second, time.second),
        ] {
            guard !rule[keyPath: part].isEmpty, old.secondOfDay != time.secondOfDay else { continue }
            guard rule[keyPath: part] == [before] else { throw cannotFollow }
            rule[keyPath: part] = new.isAllDay ? [] : [after]
        }
    }

    /// Gives a monthly or yearly rule the pattern of the example's new day, and returns the series' new first day.
    private static func movePattern(of rule: inout RecurrenceRule, start: Day, example: (from: Day, to: Day))
        throws(EventError) -> Day
    {
        guard rule.daysOfYear.isEmpty, rule.weekNumbers.isEmpty, rule.daysOfMonth.count + rule.weekdays.count <= 1,
            rule.positions.count <= rule.weekdays.count
        else { throw cannotFollow }
        let (source, target) = (
            Month(containing: example.from, in: rule.system), Month(containing: example.to, in: rule.system)
        )
        let month = Month(containing: start, in: rule.system).advanced(by: source.distance(to: target))
        if source != target, !rule.months.isEmpty {
            guard rule.months.count == 1 else { throw cannotFollow }
            rule.months = [.init(target.number, isLeap: target.isLeap)]
        }
        let (fromStart, fromEnd) = (example.to - target.firstDay, target.lastDay - example.to)
        var first = month.firstDay + fromStart
        if let weekday = rule.weekdays.first {
            guard let ordinal = weekday.ordinal ?? rule.positions.first,
                rule.frequency == .monthly || !rule.months.isEmpty
            else {
                throw cannotFollow
            }
            let (day, countsBack) = (example.to.weekday, ordinal < 0 && fromEnd < 14 || fromStart >= 28)
            (rule.weekdays, rule.positions) = (
                [.init(day, ordinal: countsBack ? -(fromEnd / 7 + 1) : fromStart / 7 + 1)], []
            )
            first =
                countsBack
                ? month.lastDay - (day.days(until: month.lastDay.weekday) + fromEnd / 7 * 7)
                : month.firstDay + (month.firstDay.weekday.days(until: day) + fromStart / 7 * 7)
        } else if let number = rule.daysOfMonth.first {
            let countsBack = number < 0 && source == target
            rule.daysOfMonth = [countsBack ? -(fromEnd + 1) : fromStart + 1]
            if countsBack { first = month.lastDay - fromEnd }
        }
        guard month.days.contains(first) else { throw cannotFollow }
        return first
    }
}
