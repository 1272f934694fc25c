import CalDates

extension Event {
    /// One of its rules in English, ending on a day that the rule really reaches.
    ///
    /// Many programs end a series a second before the first occurrence that is gone, whose day must not be named.
    package func phrase(of rule: RecurrenceRule, for viewer: Zone) -> String {
        let clock = start.zone ?? viewer
        guard let until = rule.until, !until.isAllDay, !isAllDay else { return rule.phrase(in: clock) }

        let limit = until.instant(for: clock)
        let isWholeDay = clock.wallTime(at: limit).secondOfDay == .day - 1 && start.wallTime.secondOfDay != 0
        guard !isWholeDay else { return rule.phrase(in: clock) }

        var shown = rule
        if let last = InstanceSet(self, viewer: viewer).lastInstance(of: rule, before: InstanceKey(limit + 1)) {
            shown.until = .allDay(last.time.day)
        }
        return shown.phrase(in: clock)
    }
}
