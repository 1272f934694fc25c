import CalDates
import CalEvents
import CalSupport

extension YearlyChange {
    /// A year with no leap day, in which the days of a change are worked out.
    private static var sampleYear: Int { 2001 }

    /// The `RRULE` that gives the day of the change, in its simplest form.
    var rule: RecurrenceRule {
        let days = possibleDays
        let month = Month(containing: days.lowerBound)
        let firstNumber = days.lowerBound - month.firstDay + 1

        var rule = RecurrenceRule(.yearly)
        if let weekday {
            rule.weekdays = [RecurrenceRule.NthWeekday(weekday.advanced(by: shiftInDays))]
        }

        let spillsIntoNextMonth = days.upperBound > month.lastDay
        if spillsIntoNextMonth {
            rule.daysOfYear = days.map { $0 - Self.dayZero(forCountingIn: month) }
            return rule
        }

        rule.months = [RecurrenceRule.MonthNumber(month.number)]
        let isLastWeek = days.upperBound == month.lastDay && earliestDay < 0
        let startsWeekOfMonth = firstNumber % 7 == 1
        if weekday != nil, isLastWeek {
            rule.weekdays[0].ordinal = -1
        } else if weekday != nil, startsWeekOfMonth {
            rule.weekdays[0].ordinal = firstNumber / 7 + 1
        } else {
            rule.daysOfMonth = Array(firstNumber..<firstNumber + days.count)
        }
        return rule
    }

    /// A change at 24:00 on a Thursday is, to iCalendar, one at 00:00 on a Friday.
    private var shiftInDays: Int { secondOfDay.floorDivided(by: .day) }

    /// The days of the sample year on which the change can fall: a week if it waits for a weekday.
    private var possibleDays: ClosedRange<Day> {
        let sample = Month(Self.sampleYear, month)
        var first = sample.firstDay + (earliestDay - 1)
        if earliestDay <= 0 {
            first = sample.lastDay + (earliestDay + 1)
        }
        first = first + shiftInDays

        guard weekday != nil else { return first...first }
        return first...(first + 6)
    }

    /// After February, days are counted back from the year's end, so that a leap day cannot move them.
    private static func dayZero(forCountingIn month: Month) -> Day {
        guard month.number > 2 else { return Day(sampleYear - 1, 12, 31) }
        return Day(sampleYear + 1, 1, 1)
    }
}
