import CalDates
import CalEvents

/// Google's birthday: `FREQ=YEARLY;BYMONTHDAY=18` from an 18th. It is in the start's month, and not in every month.
///
/// The rule is valid as it is, so there is no warning.
enum YearlyDayOfMonth {
    static func completed(_ rule: RecurrenceRule, from start: Day) -> RecurrenceRule {
        guard rule.frequency == .yearly, rule.system == .gregorian else { return rule }

        let date = start.components
        let otherParts = [rule.weekNumbers, rule.daysOfYear, rule.hours, rule.minutes, rule.seconds, rule.positions]
        let hasNoOtherPart = rule.months.isEmpty && rule.weekdays.isEmpty && otherParts.allSatisfy(\.isEmpty)
        guard rule.daysOfMonth == [date.day], hasNoOtherPart else { return rule }

        var completed = rule
        completed.months = [RecurrenceRule.MonthNumber(date.month)]
        return completed
    }
}
