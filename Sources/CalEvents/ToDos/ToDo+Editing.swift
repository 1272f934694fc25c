import CalDates
import CalSupport
import Foundation

/// Due dates and repetition as a person types them.
extension ToDo {
    /// Sets when it is due. A time alone keeps the day, or is on `today`; a day alone keeps any time of day.
    public mutating func setDue(_ moment: DateParser.Moment, today: Day, in zone: Zone) {
        let day = moment.day ?? dueDay(in: zone) ?? today
        if moment.secondOfDay != nil {
            due = EventTime(moment.date(in: zone, defaultDay: day), in: moment.zone ?? zone)
        } else if let old = due, !old.isAllDay, let oldDay = dueDay(in: zone) {
            due = old.replacing(old.wallTime.adding(seconds: (day - oldDay) * .day))
        } else {
            due = .allDay(day)
        }
    }

    /// Sets when work on it can begin. Beside a due time, a day alone stands for its midnight, as RFC 5545 asks.
    mutating func setStart(_ moment: DateParser.Moment, today: Day, in zone: Zone) {
        let day = moment.day ?? today
        let date = moment.secondOfDay == nil ? Date(zone.start(of: day)) : moment.date(in: zone, defaultDay: day)
        if moment.secondOfDay == nil, due?.isAllDay != false {
            start = .allDay(day)
        } else if case .floating = due {
            start = .floating(zone.wallTime(at: date))
        } else {
            start = EventTime(date, in: moment.zone ?? due?.zone ?? zone)
        }
    }

    mutating func shift(by length: EventDuration, in zone: Zone) throws(EventError) {
        guard let anchor else { throw refusal("it has no date to shift; give it a due date") }
        guard !anchor.isAllDay || length.nominalSeconds.isMultiple(of: .day) else {
            throw refusal("it has no time of day; shift it by whole days, like 2d")
        }

        func shifted(_ time: EventTime) -> EventTime {
            guard let own = time.zone else {
                return time.replacing(time.wallTime.adding(seconds: length.nominalSeconds))
            }
            // A time in UTC is most often another program's way to write one on its user's clock.
            return EventTime(Date(length.added(to: time.instant(for: zone), in: own == .utc ? zone : own)), in: own)
        }
        (start, due) = (start.map(shifted), due.map(shifted))
    }

    /// Sets how it repeats. It becomes due on the first instance of a new rule: from `today`, if it had no due date.
    ///
    /// A rule that picks days, as a monthly one does, moves the start to the due date.
    ///
    /// - Throws: ``EventError`` if the rule gives no instance, or there is a limit and no rule.
    public mutating func setRepetition(_ repetition: TypedRepetition, today: Day, in zone: Zone) throws(EventError) {
        let first = due ?? start ?? .allDay(today)
        let limit = try repetition.limit(from: first.wallTime.day, in: zone)
        let patterns = repetition.rules ?? rules
        guard limit == nil || !patterns.isEmpty else { throw .limitNeedsRule }

        rules = patterns.map { (limit?.applied(to: $0) ?? $0).withoutNeedlessSkip(from: first.wallTime.day) }
        guard repetition.rules != nil else { return }

        extraDates = []
        excludedDates = []
        exclusionRules = []
        guard !rules.isEmpty else { return }

        // People mean the due date, but rules count from the start. The two can differ only if all steps are equal.
        guard start == nil || due == nil || !rules.allSatisfy(\.takesEvenSteps) else { return }
        var event = Event(summary, start: first, uid: uid)
        event.rules = rules
        due = try event.startingOnNewRule(viewer: zone).start
        start = due
    }

    /// A warning if its rule skips months or years that lack its day.
    var warningOfSkippedDays: String? {
        guard let anchor else { return nil }
        return rules.first?.warningOfSkippedDays(from: anchor.wallTime.day)
    }
}

extension RecurrenceRule {
    fileprivate var takesEvenSteps: Bool {
        !frequency.countsMonths && withoutLimit == RecurrenceRule(frequency, interval: interval)
    }
}

/// Makes what a caller changed agree with the rest of a to-do, and with RFC 5545.
///
/// Only what has changed is checked. Faults that the to-do was imported with are left alone.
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
        try toDo.fitAlarms(keeping: hasNewTimes ? [] : old.alarms)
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

    /// Moves the start with the due date if rules count from it or the two were equal. Otherwise it stays if it can.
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
            time.isAllDay == event.isAllDay ? time : event.start.conforming(time, viewer: viewer)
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
