import CalSupport
import Foundation

/// Finds months through a Foundation calendar, by asking only for the day of the month at noon UTC.
///
/// Foundation's ranges and intervals are wrong in some months; that one answer is dependable.
struct FoundationMonths {
    /// Made once, because a new calendar costs far more than a question to one.
    private static let calendars: [CalendarSystem: Calendar] = Dictionary(
        uniqueKeysWithValues: CalendarSystem.allCases.map { system in
            var calendar = Calendar(identifier: system.identifier)
            calendar.timeZone = .gmt
            return (system, calendar)
        })

    let calendar: Calendar

    init(_ system: CalendarSystem) {
        calendar = Self.calendars[system] ?? Calendar(identifier: system.identifier)
    }

    func month(containing day: Day) -> MonthExtent {
        let first = firstDay(ofMonthContaining: day)
        var next = firstDay(ofMonthContaining: first + 31)

        // The jump may have passed over a short thirteenth month.
        let before = firstDay(ofMonthContaining: next - 1)
        if before > first {
            next = before
        }
        return MonthExtent(firstDay: first, dayCount: max(next - first, day - first + 1))
    }

    func label(of month: Month) -> MonthLabel {
        let parts = calendar.dateComponents([.year, .month], from: month.middleDay.noonUTC)
        return MonthLabel(year: parts.year ?? 0, number: parts.month ?? 1, isLeap: parts.isLeapMonth ?? false)
    }

    private func firstDay(ofMonthContaining day: Day) -> Day {
        let number = calendar.component(.day, from: day.noonUTC)
        guard number < 1 else { return day - (min(number, 31) - 1) }

        // The Chinese calendars call a few thirtieth days "day 0" of the next month, such as 2057-09-28.
        let numberOfDayBefore = calendar.component(.day, from: (day - 1).noonUTC)
        return day - numberOfDayBefore.clamped(to: 0...30)
    }
}

extension Day {
    /// An instant that stands for this day when Foundation is asked about it in UTC.
    package var noonUTC: Date { Date(unixSeconds: number * .day + 12 * .hour) }
}
