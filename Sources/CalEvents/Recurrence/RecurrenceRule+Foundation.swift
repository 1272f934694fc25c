import CalDates
import CalSupport
import Foundation

extension RecurrenceRule {
    private static let foundationFrequencies: [Frequency: Calendar.RecurrenceRule.Frequency] = [
        .minutely: .minutely, .hourly: .hourly, .daily: .daily, .weekly: .weekly, .monthly: .monthly, .yearly: .yearly,
    ]
    private static let foundationPolicies: [Skip: Calendar.MatchingPolicy] = [
        .omit: .strict, .forward: .nextTimePreservingSmallerComponents,
        .backward: .previousTimePreservingSmallerComponents,
    ]
    /// In the order of ``Weekday``.
    private static let foundationWeekdays: [Locale.Weekday] = [
        .sunday, .monday, .tuesday, .wednesday, .thursday, .friday, .saturday,
    ]

    /// The rule that Foundation's is, for an event that begins at `start`.
    ///
    /// - Throws: ``EventError`` that names the part for which RFC 5545 and RFC 7529 have no words.
    @available(macOS 15.2, iOS 18.2, *)
    public init(_ rule: Calendar.RecurrenceRule, start: Date) throws(EventError) {
        guard let frequency = Self.foundationFrequencies.first(where: { $0.value == rule.frequency })?.key else {
            throw Self.noCounterpart("its frequency", "use one from minutely to yearly")
        }
        guard let system = CalendarSystem(rule.calendar.identifier) else {
            throw Self.noCounterpart("its calendar", "use one that CalendarSystem has")
        }
        guard rule.repeatedTimePolicy == .first else {
            throw Self.noCounterpart("the second of two equal times on the clock", "use the policy .first")
        }

        let until = rule.end.date.map { EventTime(inUTC: Instant($0)) }
        self.init(frequency, interval: rule.interval, count: rule.end.occurrences, until: until)
        self.system = system.hasGregorianMonths ? .gregorian : system
        firstWeekday = Weekday(rawValue: rule.calendar.firstWeekday) ?? .monday
        months = rule.months.map { MonthNumber($0.index, isLeap: $0.isLeap) }
        (weekNumbers, daysOfYear, daysOfMonth) = (rule.weeks, rule.daysOfTheYear, rule.daysOfTheMonth)
        (hours, minutes, seconds, positions) = (rule.hours, rule.minutes, rule.seconds, rule.setPositions)
        weekdays = Self.weekdays(of: rule)
        try requireSameMonthNumbers()
        guard weekNumbers.isEmpty || rule.calendar.minimumDaysInFirstWeek == 4 else {
            throw Self.noCounterpart("its numbers of weeks", "set the calendar's minimumDaysInFirstWeek to 4")
        }

        // Few programs read SKIP, so it is set only where a month can lack the day.
        let namesOtherDays = !weekdays.isEmpty || !daysOfYear.isEmpty
        let days = daysOfMonth.isEmpty && !namesOtherDays ? [rule.calendar.component(.day, from: start)] : daysOfMonth
        guard frequency.countsMonths, self.system != .gregorian || days.contains(where: { $0.magnitude > 28 }) else {
            return
        }
        guard let skip = Self.foundationPolicies.first(where: { $0.value == rule.matchingPolicy })?.key else {
            throw Self.noCounterpart("the policy .nextTime, which drops the time of day", "use another")
        }
        self.skip = skip
    }

    /// The same rule as Foundation's, on the clocks of `zone`.
    ///
    /// Foundation gives the start only if the rule does, where RFC 5545 always counts it. Foundation 6.3 also expands
    /// some correct rules wrongly, such as the last Friday or the last weekday of a month.
    ///
    /// - Throws: ``EventError`` that names the part which Foundation cannot express: a secondly rule, `COUNT` together
    ///   with `UNTIL`, Hebrew months after Shevat, the second of two equal times, or another way to number weeks.
    public func foundationRule(in zone: Zone) throws(EventError) -> Calendar.RecurrenceRule {
        guard let frequency = Self.foundationFrequencies[frequency] else {
            throw Self.noCounterpart("FREQ=SECONDLY", "use a minutely rule with BYSECOND")
        }
        guard count == nil || until == nil else {
            throw Self.noCounterpart("COUNT together with UNTIL", "keep the one that ends the rule first")
        }
        guard let timeZone = TimeZone(identifier: zone.identifier) else {
            throw Self.noCounterpart("the zone \(zone.identifier.quoted)", "use a zone of the tz database")
        }
        try requireSameMonthNumbers()

        var calendar = Calendar(identifier: system.identifier)
        calendar.timeZone = timeZone
        calendar.firstWeekday = firstWeekday.rawValue
        calendar.minimumDaysInFirstWeek = 4

        var rule = Calendar.RecurrenceRule(calendar: calendar, frequency: frequency, interval: interval)
        if let count {
            rule.end = .afterOccurrences(count)
        } else if let until {
            rule.end = .afterDate(until.isAllDay ? zone.date(at: until.lastWallTime) : until.date(for: zone))
        }
        // Other rules keep the default, which moves a time that the clocks skip as RFC 5545 does.
        if self.frequency.countsMonths {
            rule.matchingPolicy = Self.foundationPolicies[skip] ?? .strict
        }
        rule.months = months.map { Calendar.RecurrenceRule.Month($0.number, isLeap: $0.isLeap) }
        (rule.weeks, rule.daysOfTheYear, rule.daysOfTheMonth) = (weekNumbers, daysOfYear, daysOfMonth)
        (rule.hours, rule.minutes, rule.seconds, rule.setPositions) = (hours, minutes, seconds, positions)
        rule.weekdays = weekdays.map { day in
            let weekday = Self.foundationWeekdays[day.weekday.rawValue - 1]
            return day.ordinal.map { .nth($0, weekday) } ?? .every(weekday)
        }
        return rule
    }

    private static func weekdays(of rule: Calendar.RecurrenceRule) -> [NthWeekday] {
        func weekday(_ day: Locale.Weekday) -> Weekday {
            Weekday.sunday.advanced(by: foundationWeekdays.firstIndex(of: day) ?? 0)
        }

        return rule.weekdays.compactMap { day in
            if case .nth(let ordinal, let day) = day {
                return NthWeekday(weekday(day), ordinal: ordinal)
            }
            guard case .every(let day) = day else { return nil }
            return NthWeekday(weekday(day))
        }
    }

    /// Foundation counts Adar I as a month of its own, where RFC 7529 calls it `5L`.
    private func requireSameMonthNumbers() throws(EventError) {
        guard system == .hebrew, months.contains(where: { $0.number > 5 || $0.isLeap }) else { return }
        throw Self.noCounterpart(
            "Hebrew months after Shevat, which the two number differently", "let the start name the month")
    }

    private static func noCounterpart(_ part: String, _ remedy: String) -> EventError {
        EventError(.unreadableRule, "the rule cannot be converted, because of \(part); \(remedy)")
    }
}
