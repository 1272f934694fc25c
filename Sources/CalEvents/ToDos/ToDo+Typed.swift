import CalDates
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

        // A person's rule is about the due date, and rules count from the start. Only even steps suit both.
        guard start == nil || due == nil || !rules.allSatisfy(\.takesEvenSteps) else { return }
        var event = Event(summary, start: first, uid: uid)
        event.rules = rules
        due = try event.startingOnNewRule(viewer: zone).start
        start = due
    }

    /// What is probably a slip in its rule, with the remedy.
    package var warningOfSkippedDays: String? {
        guard let anchor else { return nil }
        return rules.first?.warningOfSkippedDays(from: anchor.wallTime.day)
    }
}

extension RecurrenceRule {
    fileprivate var takesEvenSteps: Bool {
        !frequency.countsMonths && withoutLimit == RecurrenceRule(frequency, interval: interval)
    }
}
