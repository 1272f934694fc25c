/// A change of the clocks that happens every year, such as on the last Sunday of March at 02:00.
package struct YearlyChange: Hashable, Sendable {
    /// The ``earliestDay`` of a change on the last such weekday of its month.
    static let lastWeek: Int = -7

    package let month: Int
    /// The earliest day of the month on which it can happen. Negative days count back from the month's end.
    package let earliestDay: Int
    /// The change waits for this weekday, if there is one.
    package let weekday: Weekday?
    /// The time on the clocks before the change. It can be negative or more than a day.
    package let secondOfDay: Int
    package let setting: ZoneRules.Setting

    package init(month: Int, earliestDay: Int, weekday: Weekday?, secondOfDay: Int, setting: ZoneRules.Setting) {
        self.month = month
        self.earliestDay = earliestDay
        self.weekday = weekday
        self.secondOfDay = secondOfDay
        self.setting = setting
    }

    /// What the clocks show just before they change in `year`.
    package func wallTime(in year: Int) -> WallTime {
        var dayOfMonth = earliestDay
        if earliestDay <= 0 {
            dayOfMonth += Gregorian.dayCount(year: year, month: month) + 1
        }

        var day = Day(number: Gregorian.dayNumber(year: year, month: month, day: dayOfMonth))
        if let weekday {
            day = day + day.weekday.days(until: weekday)
        }
        return WallTime(day, second: secondOfDay)
    }
}
