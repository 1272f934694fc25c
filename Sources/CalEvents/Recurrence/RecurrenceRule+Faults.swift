import CalDates
import CalSupport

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

    var namesTimesOfDay: Bool { !(hours.isEmpty && minutes.isEmpty && seconds.isEmpty) }

    /// The rule as if it never ended.
    package var withoutLimit: RecurrenceRule {
        var rule = self
        rule.count = nil
        rule.until = nil
        return rule
    }

    /// The reader of rules knows the range of every part.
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
