import CalDates

/// Gives a monthly or yearly rule the pattern of the day that one of its instances moves to.
///
/// Taking the second Tuesday a day on gives the second Wednesday, and taking the first of the month a day back gives
/// the last day. Of the patterns that name the new day, the first counts that has a day near each of the old ones.
struct PatternMove {
    /// How many days an instance may end up from where an exact shift would put it. It is less than a step, so a
    /// pattern that loses or gains an instance soon strays further.
    private static let monthlyLeeway: Int = 20
    private static let yearlyLeeway: Int = 60

    let rule: RecurrenceRule
    /// The series' new first day.
    let start: Day
    /// Where the day of each instance goes.
    let newDays: [Day: Day]

    /// - Parameters:
    ///   - oldDays: The days of the rule's instances, in order.
    ///   - source: The one among them that has to move by exactly `shift` days.
    init(_ oldRule: RecurrenceRule, on oldDays: [Day], taking source: Day, by shift: Int) throws(EventError) {
        let patterns = try MonthPatterns(replacing: oldRule, on: oldDays, taking: source, to: source + shift)
        var leeway = Self.monthlyLeeway
        if oldRule.frequency == .yearly {
            leeway = Self.yearlyLeeway
        }

        let shiftedDays = oldDays.map { $0 + shift }
        let starts = oldDays.prefix(1).flatMap { ($0 + shift).neighbours(within: leeway) }
        for candidate in patterns.rules {
            for start in starts {
                guard let days = candidate.days(from: start, near: shiftedDays, leeway: leeway) else { continue }
                let newDays = Dictionary(zip(oldDays, days)) { first, _ in first }
                guard newDays[source] == source + shift else { continue }

                rule = patterns.simplified(candidate)
                self.start = start
                self.newDays = newDays
                return
            }
        }
        throw .moveChangesOccurrences
    }
}

extension RecurrenceRule {
    /// Its first days as if it never ended, provided that `start` is one and each is near its counterpart.
    fileprivate func days(from start: Day, near counterparts: [Day], leeway: Int) -> [Day]? {
        guard let last = counterparts.last else { return nil }
        var iterator = RuleIterator(
            withoutLimit, start: WallTime(start), isAllDay: true, includesStart: true,
            through: WallTime(last + leeway), budget: QueryLimits.workPerSeries)
        guard iterator.peek()?.day == start else { return nil }

        var days: [Day] = []
        for counterpart in counterparts {
            guard let day = iterator.next()?.day, abs(day - counterpart) <= leeway else { return nil }
            days.append(day)
        }
        return days
    }
}

extension Day {
    /// This day and the supported ones around it, the nearest first.
    func neighbours(within distance: Int) -> [Day] {
        let around = (1...distance).flatMap { [self + $0, self - $0] }
        return ([self] + around).filter(Day.supported.contains)
    }
}
