import CalDates
import CalSupport

extension RecurrenceRule {
    /// More times of day than this are given as their hours and minutes.
    private static let maxListedTimes = 6

    /// The rule in English: "every 2 weeks on Monday and Thursday, until 1 December 2014".
    ///
    /// - Parameter zone: The zone of the event's start, in which an `until` in UTC is named.
    public func phrase(in zone: Zone = .utc) -> String {
        let phrases = [stepPhrase, daysPhrase, weeksPhrase, monthsPhrase, timesPhrase, systemPhrase]
        let pattern = phrases.compactMap(\.self).joined(separator: " ")
        let clauses = [pattern, positionsClause, skipClause, countClause, untilClause(in: zone)]
        return clauses.compactMap(\.self).joined(separator: ", ")
    }

    private var isEveryWeekday: Bool {
        let mondayToFriday = Weekday.monday.week.prefix(5).map { NthWeekday($0) }
        let passesEveryDay = interval == 1 && (frequency == .daily || frequency == .weekly)
        return passesEveryDay && Set(weekdays) == Set(mondayToFriday) && daysOfMonth.isEmpty && positions.isEmpty
    }

    // MARK: The pattern

    private var stepPhrase: String {
        if isEveryWeekday {
            return "every weekday"
        }
        return interval == 1 ? "every \(frequency.unitName)" : "every \(interval.counted(frequency.unitName))"
    }

    private var daysPhrase: String? {
        var conditions: [String] = []
        if !weekdays.isEmpty, !isEveryWeekday {
            conditions.append(weekdays.map(\.englishName).listed())
        }
        if daysOfMonth.contains(where: { $0 < 0 }) {
            conditions.append("the \(daysOfMonth.ordinalNames) day")
        } else if !daysOfMonth.isEmpty {
            conditions.append("the \(daysOfMonth.ordinalNames)")
        }
        if !daysOfYear.isEmpty {
            conditions.append("the \(daysOfYear.ordinalNames) day of the year")
        }

        guard !conditions.isEmpty else { return nil }
        return "on " + conditions.joined(separator: " if it is ")
    }

    private var weeksPhrase: String? {
        weekNumbers.isEmpty ? nil : "in the \(weekNumbers.ordinalNames) week of the year"
    }

    private var monthsPhrase: String? {
        guard !months.isEmpty else { return nil }
        let names = months.map { $0.englishName(in: system) }.listed()

        let followsDayOfMonth = !daysOfMonth.isEmpty || weekdays.contains { $0.ordinal != nil }
        guard followsDayOfMonth else { return "in \(names)" }
        return "of \(names)"
    }

    private var timesPhrase: String? {
        if seconds.isEmpty, (1...Self.maxListedTimes).contains(hours.count * minutes.count) {
            let times = hours.sorted().flatMap { hour in
                minutes.sorted().map { minute in "\(hour.padded(to: 2)):\(minute.padded(to: 2))" }
            }
            return "at \(times.listed())"
        }

        var parts: [String] = []
        for (name, values) in [("hour", hours), ("minute", minutes), ("second", seconds)] where !values.isEmpty {
            parts.append(name.pluralized(for: values.count) + " " + values.map(String.init).listed())
        }
        guard !parts.isEmpty else { return nil }
        return "at " + parts.joined(separator: ", ")
    }

    private var systemPhrase: String? {
        guard system != .gregorian else { return nil }
        let name = system.rawValue.prefix(1).uppercased() + system.rawValue.dropFirst()
        return "in the \(name) calendar"
    }

    // MARK: The clauses after it

    private var positionsClause: String? {
        positions.isEmpty ? nil : "only the \(positions.ordinalNames) of each \(frequency.unitName)"
    }

    private var skipClause: String? {
        switch skip {
        case .omit: nil
        case .backward: "or the nearest earlier day if there is none"
        case .forward: "or the nearest later day if there is none"
        }
    }

    private var countClause: String? {
        count.map { $0 == 1 ? "once" : "\($0.grouped) times" }
    }

    private func untilClause(in zone: Zone) -> String? {
        guard let until else { return nil }

        let last = until.zone == nil ? until.wallTime : zone.wallTime(at: until.instant(for: zone))
        return "until \(EnglishNames.name(of: last.day))"
    }
}

extension RecurrenceRule.Frequency {
    fileprivate var unitName: String {
        switch self {
        case .secondly: "second"
        case .minutely: "minute"
        case .hourly: "hour"
        case .daily: "day"
        case .weekly: "week"
        case .monthly: "month"
        case .yearly: "year"
        }
    }
}

extension RecurrenceRule.NthWeekday {
    fileprivate var englishName: String {
        guard let ordinal else { return weekday.englishName }
        return "the \(ordinal.ordinalName) \(weekday.englishName)"
    }
}

extension RecurrenceRule.MonthNumber {
    fileprivate func englishName(in system: CalendarSystem) -> String {
        if system.hasGregorianMonths, (1...12).contains(number) {
            return EnglishNames.months[number - 1]
        }
        guard isLeap else { return "month \(number)" }
        return "leap month \(number)"
    }
}

extension [Int] {
    fileprivate var ordinalNames: String { map(\.ordinalName).listed() }
}

extension Int {
    /// "1st", "22nd", "last", "2nd to last".
    fileprivate var ordinalName: String {
        switch self {
        case -1: "last"
        case ..<0: "\(magnitude)\(ordinalSuffix) to last"
        default: "\(self)\(ordinalSuffix)"
        }
    }

    private var ordinalSuffix: String {
        switch magnitude % 10 {
        case _ where (11...13).contains(magnitude % 100): "th"
        case 1: "st"
        case 2: "nd"
        case 3: "rd"
        default: "th"
        }
    }
}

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
