import CalSupport
import Foundation

/// Helpers for months and weeks. They follow the calendar's system, zone and first weekday.
///
/// Where one returns a day, it is that day's first instant, which is not midnight if the clocks skipped it.
/// A day that the zone left out altogether is never returned.
extension Calendar {
    /// The start of the first day of the month that holds `date`.
    public func firstOfMonth(for date: Date) -> Date {
        start(of: days(ofMonthContaining: day(of: date)).lowerBound)
    }

    /// The start of the last day of the month that holds `date`.
    public func lastOfMonth(for date: Date) -> Date {
        start(of: day(of: firstOfNextMonth(for: date) - 1))
    }

    /// The start of the first day of the month after the one that holds `date`.
    public func firstOfNextMonth(for date: Date) -> Date {
        start(of: days(ofMonthContaining: day(of: date)).upperBound + 1)
    }

    /// The start of the first day of the month before the one that holds `date`.
    public func firstOfPreviousMonth(for date: Date) -> Date {
        firstOfMonth(for: firstOfMonth(for: date) - 1)
    }

    /// How many days the month that holds `date` has.
    public func numberOfDaysInMonth(for date: Date) -> Int {
        days(ofMonthContaining: day(of: date)).count
    }

    /// How many weeks the month that holds `date` touches: the rows of its grid.
    public func numberOfWeeksInMonth(for date: Date) -> Int {
        let days = days(ofMonthContaining: day(of: date))
        return (days.upperBound - days.lowerBound.startOfWeek(firstWeekday: weekStart)) / 7 + 1
    }

    /// The start of the first day of the week that holds `date`.
    public func startOfWeek(for date: Date) -> Date {
        start(of: day(of: date).startOfWeek(firstWeekday: weekStart))
    }

    /// How many dates lie between two instants: 23:59 to 00:01 is one day. Negative if `end` is on an earlier day.
    public func numberOfDays(from start: Date, to end: Date) -> Int {
        day(of: end) - day(of: start)
    }

    /// The same day and time of a later or earlier month, or its last day if the month is too short.
    public func date(byAddingMonths count: Int, to date: Date) -> Date {
        guard count != 0 else { return date }
        let time = wallTime(at: date)
        let day = day(addingMonths: count, to: time.day)

        let fractionOfSecond = date.timeIntervalSince1970 - TimeInterval(date.unixSeconds)
        return self.date(at: WallTime(day, second: time.secondOfDay)) + fractionOfSecond
    }

    // MARK: Days and months

    private var system: CalendarSystem? { CalendarSystem(identifier) }
    private var weekStart: Weekday { Weekday(rawValue: firstWeekday) ?? .sunday }

    private var inUTC: Calendar {
        var calendar = self
        calendar.timeZone = .gmt
        return calendar
    }

    /// Foundation's months are Julian until October 1582, and these helpers must agree with the calendar they extend.
    private func agreesWithSystem(on day: Day) -> Bool {
        system?.hasGregorianMonths == false || day >= Day(1582, 11, 1)
    }

    private func day(addingMonths count: Int, to day: Day) -> Day {
        if let system {
            let moved = day.adding(months: count, in: system)
            if agreesWithSystem(on: day), agreesWithSystem(on: moved) {
                return moved
            }
        }

        let months = count.limited(to: 1_000_000)
        guard let moved = inUTC.date(byAdding: .month, value: months, to: day.noonUTC) else { return day }
        return Day(moved, in: .utc)
    }

    private func days(ofMonthContaining day: Day) -> ClosedRange<Day> {
        if let system, agreesWithSystem(on: day) {
            return Month(containing: day, in: system).days
        }

        let calendar = inUTC
        let number = calendar.component(.month, from: day.noonUTC)
        func isInMonth(_ other: Day) -> Bool {
            calendar.component(.month, from: other.noonUTC) == number
        }

        let daysBefore = (1...31).prefix { isInMonth(day - $0) }.count
        let daysAfter = (1...31).prefix { isInMonth(day + $0) }.count
        return (day - daysBefore)...(day + daysAfter)
    }

    // MARK: The calendar's zone

    private func offset(at instant: Instant) -> Int {
        timeZone.secondsFromGMT(for: Date(instant))
    }

    private func wallTime(at date: Date) -> WallTime {
        let instant = Instant(date)
        return instant.wallTime(offset: offset(at: instant))
    }

    private func day(of date: Date) -> Day {
        wallTime(at: date).day
    }

    private func date(at time: WallTime) -> Date {
        Date(Zone.instant(at: time, offsetAt: offset(at:)))
    }

    private func start(of day: Day) -> Date {
        Date(Zone.firstInstant(reaching: WallTime(day), offsetAt: offset(at:)))
    }
}

/// The helpers of `Calendar`, for code that holds an `NSCalendar`.
extension NSCalendar {
    private var value: Calendar {
        // Bridging alone loses the settings on Linux.
        var calendar = self as Calendar
        calendar.timeZone = timeZone
        calendar.firstWeekday = firstWeekday
        return calendar
    }

    /// The start of the first day of the month that holds `date`.
    public func firstOfMonth(for date: Date) -> Date { value.firstOfMonth(for: date) }

    /// The start of the last day of the month that holds `date`.
    public func lastOfMonth(for date: Date) -> Date { value.lastOfMonth(for: date) }

    /// The start of the first day of the month after the one that holds `date`.
    public func firstOfNextMonth(for date: Date) -> Date { value.firstOfNextMonth(for: date) }

    /// The start of the first day of the month before the one that holds `date`.
    public func firstOfPreviousMonth(for date: Date) -> Date { value.firstOfPreviousMonth(for: date) }

    /// How many days the month that holds `date` has.
    public func numberOfDaysInMonth(for date: Date) -> Int { value.numberOfDaysInMonth(for: date) }

    /// How many weeks the month that holds `date` touches.
    public func numberOfWeeksInMonth(for date: Date) -> Int { value.numberOfWeeksInMonth(for: date) }

    /// The start of the first day of the week that holds `date`.
    public func startOfWeek(for date: Date) -> Date { value.startOfWeek(for: date) }

    /// How many dates lie between two instants.
    public func numberOfDays(from start: Date, to end: Date) -> Int { value.numberOfDays(from: start, to: end) }

    /// The same day and time of a later or earlier month, or its last day if the month is too short.
    public func date(byAddingMonths count: Int, to date: Date) -> Date { value.date(byAddingMonths: count, to: date) }
}
