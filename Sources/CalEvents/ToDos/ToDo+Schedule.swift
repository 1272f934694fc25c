import CalDates
import Foundation

/// How a to-do that repeats goes from one instance to another.
extension ToDo {
    /// An event with the same instances, through which it shares the expansion of rules.
    package var schedule: Event? {
        guard let anchor else { return nil }

        var event = Event(summary, start: anchor, uid: uid)
        event.rules = rules
        event.extraDates = extraDates.map { Event.ExtraDate($0) }
        event.excludedDates = excludedDates
        event.exclusionRules = exclusionRules
        return event
    }

    /// Whether its rule gives the same later instances when it counts from any one of them.
    ///
    /// An extra date need not be in step with the rule, and what stands in for a missing day is not the day it repeats.
    var canStartAnywhere: Bool {
        guard rules.count == 1, extraDates.isEmpty, exclusionRules.isEmpty else { return false }
        let dropsTimes = anchor?.isAllDay == true && rules[0].frequency.isWithinDay
        return rules[0].skip == .omit && !dropsTimes
    }

    /// The to-do at one of its own instances, with what is left of each count.
    func advanced(to instance: InstanceSet.Instance, in instances: InstanceSet) -> ToDo {
        var toDo = moved(to: instance.time)
        for (index, rule) in rules.enumerated() {
            guard let count = rule.count else { continue }
            toDo.rules[index].count = max(1, count - instances.count(of: rule, before: instance))
        }
        return toDo
    }

    /// The to-do with its anchor at `time`. The due date moves as far on the wall clock, and so keeps its time of day.
    func moved(to time: WallTime) -> ToDo {
        guard let anchor else { return self }
        let seconds = time - anchor.wallTime

        var toDo = self
        toDo.start = start?.replacing(time)
        if let due, let clock = anchor.zone, let dueClock = due.zone, dueClock != clock {
            let instant = due.instant(for: clock).shifted(by: seconds, on: clock)
            toDo.due = due.replacing(dueClock.wallTime(at: instant))
        } else if let due {
            toDo.due = due.replacing(due.wallTime.adding(seconds: seconds))
        }
        return toDo
    }

    /// Moves the alarms that are at fixed instants by so many seconds on the wall clock.
    mutating func shiftFixedAlarms(by seconds: Int, viewer: Zone) {
        let clock = anchor?.zone ?? viewer
        for index in alarms.indices {
            if case .at(let date) = alarms[index].trigger {
                alarms[index].trigger = .at(Date(Instant(date).shifted(by: seconds, on: clock)))
            }
        }
    }

    mutating func markDone(at now: Date) {
        status = .completed
        completed = now
        percentComplete = 100
    }

    mutating func markOpen() {
        status = .needsAction
        completed = nil
        percentComplete = nil
    }
}

extension Instant {
    fileprivate func shifted(by seconds: Int, on clock: Zone) -> Instant {
        clock.instant(at: clock.wallTime(at: self).adding(seconds: seconds))
    }
}
