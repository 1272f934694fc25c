import CalDates
import CalSupport

extension Event {
    /// What RFC 5545 forbids in the event's times and rules. Each is a cause and a remedy.
    ///
    /// A fault names the values that cause it, so comparing faults tells those that an edit added from older ones.
    package var faults: [String] {
        let periods = [ExtraDate(start, end: end)] + extraDates
        return (rules + exclusionRules).flatMap { $0.faults(beside: start) }
            + periods.compactMap { $0.start.fault(ofEnd: $0.end) }
    }

    /// Whether it has a `DTEND` that is its very start, which says no more than having none.
    package var endsAtItsStart: Bool {
        guard case .time(let end) = end else { return false }
        return end.instant(for: .utc) == start.instant(for: .utc)
    }
}

extension EventTime {
    fileprivate func fault(ofEnd end: EventEnd?) -> String? {
        switch end {
        case nil: nil
        case .time(let time): fault(ofEndAt: time)
        case .duration(let length): fault(ofLength: length)
        }
    }

    private func fault(ofEndAt end: EventTime) -> String? {
        let times = "the start, \(written), and the end, \(end.written),"
        guard isAllDay == end.isAllDay else { return "\(times) are a date and a time; make both dates, or both times" }
        guard (zone == nil) == (end.zone == nil) else { return "\(times) must both have a zone, or neither" }
        guard end.instant(for: .utc) < instant(for: .utc) else { return nil }
        return "the end, \(end.written), is before the start, \(written); give a later end"
    }

    private func fault(ofLength length: EventDuration) -> String? {
        if length.nominalSeconds < 0 {
            return "the length, -\(length), puts the end before the start; give a positive one"
        }
        guard isAllDay, !length.seconds.isMultiple(of: .day) else { return nil }
        return "an all-day event lasts whole days, not \(length); give the start a time, or the length in days"
    }

    private var written: String {
        isAllDay ? wallTime.day.description : wallTime.description
    }
}

extension RecurrenceRule {
    /// What RFC 5545 forbids in the rule beside this start. Each is a cause and a remedy.
    func faults(beside start: EventTime) -> [String] {
        var faults = misplacedParts
        if let outOfRange = valueOutOfRange {
            faults.append(outOfRange)
        }
        if count != nil, until != nil {
            faults.append("the rule \(description) has both COUNT and UNTIL; keep one of them")
        }

        if start.isAllDay, frequency.isWithinDay {
            faults.append("an all-day event cannot repeat within a day; give the start a time")
        } else if start.isAllDay, namesTimesOfDay {
            faults.append("an all-day event's rule cannot have BYHOUR, BYMINUTE or BYSECOND; give the start a time")
        }
        if case .floating = start, until?.zone != nil {
            faults.append("the start has no zone, but the rule's UNTIL has one; give both one, or neither")
        }
        return faults
    }

    /// The parser checks the range of every part.
    private var valueOutOfRange: String? {
        guard interval >= 1 else { return "the rule's interval is \(interval); it must be at least 1" }
        if let count, count < 1 {
            return "the rule's count is \(count); it must be at least 1"
        }

        do {
            _ = try RecurrenceRule(parsing: description)
            return nil
        } catch {
            return "\(error); keep each value within its range"
        }
    }

    private var misplacedParts: [String] {
        let unit = frequency.rawValue
        var faults: [String] = []

        if let numbered = weekdays.first(where: { $0.ordinal != nil }) {
            let remedy = "write \(numbered.weekday.code) for \(numbered.code)"
            if !frequency.countsMonths {
                faults.append("a \(unit) rule cannot number its weekdays; \(remedy), or make the rule monthly")
            } else if !weekNumbers.isEmpty {
                faults.append("a rule with BYWEEKNO cannot number its weekdays; \(remedy)")
            }
        }
        if frequency == .weekly, !daysOfMonth.isEmpty {
            faults.append("a weekly rule cannot have BYMONTHDAY; make the rule monthly")
        }
        if [.daily, .weekly, .monthly].contains(frequency), !daysOfYear.isEmpty {
            faults.append("a \(unit) rule cannot have BYYEARDAY; make the rule yearly")
        }
        if frequency != .yearly, !weekNumbers.isEmpty {
            faults.append("only a yearly rule can have BYWEEKNO; make the rule yearly")
        }

        let namesDays = !(months.isEmpty && weekNumbers.isEmpty && daysOfYear.isEmpty && daysOfMonth.isEmpty)
        if !positions.isEmpty, !namesDays, weekdays.isEmpty, !namesTimesOfDay {
            faults.append("BYSETPOS has nothing to pick from; add a part such as BYDAY")
        }
        return faults
    }
}

/// A monthly or yearly rule whose day some months or years do not have.
extension RecurrenceRule {
    /// Enough to meet every length of month, and in a yearly rule a common year.
    private static let instancesToCompare = 24

    /// What to tell someone who may not expect the rule to skip, if it does.
    func warningOfSkippedDays(from start: Day) -> String? {
        if frequency == .monthly, let fifth = weekdays.first(where: { $0.ordinal == 5 }), weekdays.count == 1 {
            let name = fifth.weekday.englishName
            return "the rule skips the months that have no fifth \(name); "
                + "for every month, repeat on the \"last \(name.lowercased()) of the month\""
        }
        guard skip == .omit, positions.isEmpty, missesDays(from: start) else { return nil }

        let month = Month(containing: start, in: system)
        let number = month.number(of: start)
        guard frequency == .yearly else {
            return "the rule skips the months that are too short for its day; "
                + "for every month, repeat on the \"last day of the month\""
        }

        var everyYear = withoutLimit
        everyYear.months = [MonthNumber(of: month)]
        everyYear.daysOfMonth = [-1]
        return "the rule skips the years in which its month has no day \(number); for every year, use \(everyYear)"
    }

    /// A yearly rule without its `SKIP`, if no year lacks the start's day.
    func withoutNeedlessSkip(from start: Day) -> RecurrenceRule {
        let repeatsStart = frequency == .yearly && months.isEmpty && daysOfMonth.isEmpty
        guard skip != .omit, repeatsStart, !withoutLimit.missesDays(from: start) else { return self }

        var rule = self
        rule.skip = .omit
        return rule
    }

    private func missesDays(from start: Day) -> Bool {
        guard frequency.countsMonths else { return false }

        func days(skipping skip: Skip) -> [WallTime] {
            var rule = self
            rule.skip = skip
            let iterator = RuleIterator(
                rule, start: WallTime(start), isAllDay: true, through: lastWallTime, budget: QueryLimits.workPerSeries)
            return Array(IteratorSequence(iterator).prefix(Self.instancesToCompare))
        }
        return days(skipping: .omit) != days(skipping: .backward)
    }
}
