import CalDates
import CalSupport

/// Makes what a caller changed agree with the rest of a to-do, and with RFC 5545.
///
/// Only what has changed is checked. The faults that a to-do came with are its producer's.
extension ToDo {
    /// The to-do as it can be written in place of `old`, or as a new one.
    package func reconciled(after old: ToDo?, viewer: Zone) throws(EventError) -> ToDo {
        let old = old ?? ToDo("", uid: uid)
        try requireNumbersInRange(after: old)

        var toDo = self
        if due != old.due, start == old.start {
            toDo.letStartFollow(dueOf: old, viewer: viewer)
        }
        if let due, let oldDue = old.due, alarms == old.alarms, !rules.isEmpty {
            let seconds = oldDue.conforming(due, viewer: viewer).wallTime - oldDue.wallTime
            toDo.shiftFixedAlarms(by: seconds, viewer: viewer)
        }

        let hasNewTimes = toDo.start != old.start || due != old.due
        if hasNewTimes {
            try toDo.requireValidTimes()
        }
        if hasNewTimes || rules != old.rules {
            try toDo.fitRules(viewer: viewer)
        }
        if hasNewTimes {
            try toDo.fitAlarms(keeping: [])
        } else {
            try toDo.fitAlarms(keeping: old.alarms)
        }
        return toDo
    }

    private func requireNumbersInRange(after old: ToDo) throws(EventError) {
        if let priority, priority != old.priority, !Self.priorities.contains(priority) {
            throw refusal("a priority is from 1 to 9, not \(priority)")
        }
        if let percentComplete, percentComplete != old.percentComplete, !(0...100).contains(percentComplete) {
            throw refusal("a percentage is from 0 to 100, not \(percentComplete)")
        }
    }

    /// A start stays where it is if it can. One that rules count from, or that was the due date, goes with that.
    private mutating func letStartFollow(dueOf old: ToDo, viewer: Zone) {
        guard let oldStart = start else { return }
        guard oldStart != old.due else {
            start = due
            return
        }
        guard let due else { return }

        var time = oldStart.wallTime
        if !oldStart.isAllDay, !due.isAllDay {
            time = due.conforming(oldStart, viewer: viewer).wallTime
        }
        if let oldDue = old.due, !old.rules.isEmpty {
            time = time.adding(seconds: due.wallTime - due.conforming(oldDue, viewer: viewer).wallTime)
        }

        let hasSameForm = oldStart.isAllDay == due.isAllDay && (oldStart.zone == nil) == (due.zone == nil)
        let canStay = hasSameForm && old.rules.isEmpty && oldStart.instant(for: viewer) <= due.instant(for: viewer)
        if !canStay {
            start = due.replacing(min(time, due.wallTime))
        }
    }

    private func requireValidTimes() throws(EventError) {
        for time in [start, due].compactMap(\.self) where !Day.supported.contains(time.wallTime.day) {
            throw refusal("its time is out of range; years run from 1 to 9999")
        }

        guard let start, let due else { return }
        guard start.isAllDay == due.isAllDay, (start.zone == nil) == (due.zone == nil) else {
            throw refusal("its start and due date differ in kind; make both dates, or both times with a zone")
        }
        guard start.instant(for: .utc) <= due.instant(for: .utc) else {
            throw refusal("it would be due before it starts; give a later due date")
        }
    }

    /// Gives the rules a start, and puts each `UNTIL` and excluded date into the form of that.
    private mutating func fitRules(viewer: Zone) throws(EventError) {
        guard !rules.isEmpty else { return }
        guard var event = schedule else {
            throw refusal("a to-do that repeats needs a due date; give one, or have it not repeat")
        }

        do {
            try event.setRules(rules, viewer: viewer)
        } catch  where error.kind == .endBeforeStart {
            throw refusal("its repetition would end before it is due; give a later last day")
        }
        start = event.start
        rules = event.rules
        excludedDates = excludedDates.map { time in
            guard time.isAllDay != event.isAllDay else { return time }
            return event.start.conforming(time, viewer: viewer)
        }
    }

    /// Has each relative alarm count from a time that the to-do has.
    private mutating func fitAlarms(keeping kept: [Alarm]) throws(EventError) {
        for (index, alarm) in alarms.enumerated() where !alarm.isAtFixedInstant && !kept.contains(alarm) {
            guard anchor != nil else { throw refusal("an alarm needs a due date; give one, or remove the alarm") }

            if case .afterStart(let offset) = alarm.trigger, start == nil {
                alarms[index].trigger = .afterEnd(offset)
            } else if case .afterEnd(let offset) = alarm.trigger, due == nil {
                alarms[index].trigger = .afterStart(offset)
            }
        }
    }

    private func refusal(_ reason: String) -> EventError {
        EventError(.invalidEdit, "\(summary.quoted) cannot be saved: \(reason)")
    }
}
