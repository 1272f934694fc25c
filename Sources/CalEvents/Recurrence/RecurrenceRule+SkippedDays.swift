import CalDates

/// A monthly or yearly rule whose day some months or years do not have.
extension RecurrenceRule {
    /// Enough to meet every length of month, and in a yearly rule a common year.
    private static let instancesToCompare: Int = 24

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
