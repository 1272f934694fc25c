import CalDates
import CalEvents
import CalSupport

extension Component {
    /// A `VTIMEZONE` called `name` that gives `zone`'s offsets from the year before `day` on.
    init(describing zone: Zone, as name: String, from day: Day) {
        self.init(name: "VTIMEZONE")
        properties = [ContentLine("TZID", text: name)]

        let rules = zone.rules.withSummerAsDaylight
        let opening = WallTime(Day(max(1, day.year - 1), 1, 2))
        let openingInstant = zone.instant(at: opening)
        let listed = rules.transitionsBeforeTail.filter { $0.instant > openingInstant }
        let tailChanges = rules.tailChanges(after: listed.last?.instant ?? openingInstant)

        var openingSetting = rules.transitions.last { $0.instant <= openingInstant }?.setting ?? rules.initial
        if listed.isEmpty, let next = tailChanges.first {
            openingSetting = rules.setting(beforeTailChange: next.index)
        }
        var parts = [Observance(offsetBefore: openingSetting.offset, setting: openingSetting, onsets: [opening])]
        parts.add(listed, following: openingSetting)

        for next in tailChanges {
            let change = rules.tail[next.index]
            let before = rules.setting(beforeTailChange: next.index).offset
            let onset = next.instant.wallTime(offset: before)
            parts.append(Observance(offsetBefore: before, setting: change.setting, onsets: [onset], rule: change.rule))
        }
        children = parts.map(\.component)
    }
}

/// A `STANDARD` or `DAYLIGHT` part that is to be written.
private struct Observance {
    let offsetBefore: Int
    let setting: ZoneRules.Setting
    /// When it starts, on the clocks before it. There is at least one.
    var onsets: [WallTime]
    var rule: RecurrenceRule?

    var component: Component {
        var component = Component(name: setting.isDaylight ? "DAYLIGHT" : "STANDARD")
        component.properties = [
            ContentLine("DTSTART", time: .floating(onsets[0])),
            ContentLine("TZOFFSETFROM", utcOffset: offsetBefore),
            ContentLine("TZOFFSETTO", utcOffset: setting.offset),
        ]

        if !setting.name.isEmpty {
            component.properties.append(ContentLine("TZNAME", text: setting.name))
        }
        // Some readers forget DTSTART when there are RDATEs, so it is listed again.
        if onsets.count > 1 {
            component.properties += onsets.map { ContentLine("RDATE", time: .floating($0)) }
        }
        if let rule {
            component.properties.append(ContentLine("RRULE", rule: rule))
        }
        return component
    }
}

extension [Observance] {
    /// Adds each transition as an onset. Those between the same offset and setting share a part.
    fileprivate mutating func add(_ transitions: [ZoneRules.Transition], following first: ZoneRules.Setting) {
        var current = first
        for transition in transitions where transition.setting != current {
            let onset = transition.instant.wallTime(offset: current.offset)
            if let index = firstIndex(where: { $0.offsetBefore == current.offset && $0.setting == transition.setting })
            {
                self[index].onsets.append(onset)
            } else {
                append(Observance(offsetBefore: current.offset, setting: transition.setting, onsets: [onset]))
            }
            current = transition.setting
        }
    }
}

extension ZoneRules {
    /// A tail has two changes, which take turns.
    fileprivate func setting(beforeTailChange index: Int) -> Setting {
        tail[1 - index].setting
    }
}

// MARK: - Yearly changes as rules

extension YearlyChange {
    /// A year with no leap day, in which the days of a change are worked out.
    private static let sampleYear = 2001

    /// The `RRULE` that gives the day of the change, in its simplest form.
    fileprivate var rule: RecurrenceRule {
        let days = possibleDays
        let month = Month(containing: days.lowerBound)
        let firstNumber = days.lowerBound - month.firstDay + 1

        var rule = RecurrenceRule(.yearly)
        if let weekday {
            rule.weekdays = [RecurrenceRule.NthWeekday(weekday.advanced(by: shiftInDays))]
        }

        let spillsIntoNextMonth = days.upperBound > month.lastDay
        if spillsIntoNextMonth {
            rule.daysOfYear = days.map { $0 - Self.dayZero(forCountingIn: month) }
            return rule
        }

        rule.months = [RecurrenceRule.MonthNumber(month.number)]
        let isLastWeek = days.upperBound == month.lastDay && earliestDay < 0
        let startsWeekOfMonth = firstNumber % 7 == 1
        if weekday != nil, isLastWeek {
            rule.weekdays[0].ordinal = -1
        } else if weekday != nil, startsWeekOfMonth {
            rule.weekdays[0].ordinal = firstNumber / 7 + 1
        } else {
            rule.daysOfMonth = Array(firstNumber..<firstNumber + days.count)
        }
        return rule
    }

    /// A change at 24:00 on a Thursday is, to iCalendar, one at 00:00 on a Friday.
    private var shiftInDays: Int { secondOfDay.floorDivided(by: .day) }

    /// The days of the sample year on which the change can fall: a week if it waits for a weekday.
    private var possibleDays: ClosedRange<Day> {
        let sample = Month(Self.sampleYear, month)
        let earliest = earliestDay > 0 ? sample.firstDay + (earliestDay - 1) : sample.lastDay + (earliestDay + 1)
        let first = earliest + shiftInDays
        return first...(weekday == nil ? first : first + 6)
    }

    /// After February, days are counted back from the year's end, so that a leap day cannot move them.
    private static func dayZero(forCountingIn month: Month) -> Day {
        month.number > 2 ? Day(sampleYear + 1, 1, 1) : Day(sampleYear - 1, 12, 31)
    }
}

// MARK: - Negative daylight saving

extension ZoneRules {
    /// The same offsets, with daylight time always ahead of standard time, as readers of iCalendar expect.
    ///
    /// The tz database calls Dublin's summer standard time, and its winter a negative daylight saving.
    fileprivate var withSummerAsDaylight: ZoneRules {
        let flipped = flippedSettings
        let newTransitions = zip(transitions, flipped).map { transition, isFlipped in
            isFlipped ? Transition(instant: transition.instant, setting: transition.setting.flipped) : transition
        }

        let tailHasWinter = zip(tail, tail.reversed()).contains { $0.setting.isWinter(beside: $1.setting) }
        let newTail = tailHasWinter ? tail.map(\.flipped) : tail
        return ZoneRules(initial: initial, transitions: newTransitions, tail: newTail)
    }

    /// For each transition, whether it begins a negative daylight saving or the summer between two.
    private var flippedSettings: [Bool] {
        // The tail's changes give the last transitions their neighbours.
        var upcoming: [Setting] = []
        if let last = transitions.last {
            upcoming = tailChanges(after: last.instant).map { tail[$0.index].setting }
        }

        // A transition that changes nothing starts no period.
        var periods = [initial]
        var periodOfTransition: [Int] = []
        for setting in transitions.map(\.setting) + upcoming + upcoming {
            if setting != periods.last {
                periods.append(setting)
            }
            periodOfTransition.append(periods.count - 1)
        }

        func isWinter(_ index: Int) -> Bool {
            guard index > 0, index < periods.count - 1 else { return false }
            return [periods[index - 1], periods[index + 1]].allSatisfy(periods[index].isWinter)
        }
        return periodOfTransition.prefix(transitions.count).map { index in
            let isSummer = isWinter(index - 1) && isWinter(index + 1)
            return isWinter(index) || isSummer
        }
    }
}

extension ZoneRules.Setting {
    fileprivate var flipped: Self {
        Self(offset: offset, isDaylight: !isDaylight, name: name)
    }

    /// Whether this is a daylight time that lies behind the standard time next to it.
    fileprivate func isWinter(beside neighbour: Self) -> Bool {
        isDaylight && !neighbour.isDaylight && offset < neighbour.offset
    }
}

extension YearlyChange {
    fileprivate var flipped: YearlyChange {
        YearlyChange(
            month: month, earliestDay: earliestDay, weekday: weekday, secondOfDay: secondOfDay, setting: setting.flipped
        )
    }
}
