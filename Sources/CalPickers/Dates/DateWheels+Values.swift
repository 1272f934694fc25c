import CalDates
import CalSupport

/// Between the chosen time and the values of the wheels.
extension DateWheels {
    private var shownTime: WallTime { mode == .countdown ? WallTime(seconds: countdown / 60 * 60) : wallTime }

    var month: Month {
        let day = wallTime.day
        return months.first { $0.days.contains(day) } ?? Month(containing: day, in: system)
    }

    func makeWheel(for column: Column) -> Wheel {
        let value = value(of: column)
        let hasLongMonths = system.hasGregorianMonths || system == .persian || system == .indian
        let days = Day.supported.lowerBound.number...Day.supported.upperBound.number
        return switch column {
        case .year: Wheel(values: years?.numbers ?? value...value, value: value)
        case .month: Wheel(cycleLength: months.count, value: value)
        case .day: Wheel(cycleLength: hasLongMonths ? 31 : 30, value: value)
        case .date: Wheel(values: days, value: value)
        // Also on a 12-hour clock, so that turning past 11 turns AM to PM.
        case .hour: Wheel(cycleLength: 24, value: value)
        case .minute: Wheel(cycleLength: 60 / minuteInterval, value: value)
        case .dayPeriod: Wheel(values: 0...1, value: value)
        }
    }

    func value(of column: Column) -> Int {
        let time = shownTime
        return switch column {
        case .year: years?.number(startingWith: months[0]) ?? 0
        case .month: months.firstIndex(of: month) ?? 0
        case .day: time.day - month.firstDay
        case .date: time.day.number
        case .hour: time.hour
        case .minute: time.minute / minuteInterval
        case .dayPeriod: time.hour / 12
        }
    }

    /// The time with one column changed, on the nearest day that exists. The clocks may still skip it.
    func time(setting column: Column, to value: Int) -> WallTime {
        let time = shownTime
        var (day, hour, minute) = (time.day, time.hour, time.minute)
        if mode == .countdown { minute -= minute % minuteInterval }
        switch column {
        case .year: day = month.counterpart(in: months(ofYear: value)).day(day - month.firstDay + 1)
        case .month: day = months[value].day(day - month.firstDay + 1)
        case .day: day = month.day(value + 1)
        case .date: day = Day(number: value)
        case .hour: hour = value
        case .minute: minute = value * minuteInterval
        case .dayPeriod: hour = hour % 12 + 12 * value
        }
        return WallTime(day, hour: hour, minute: minute, second: time.second)
    }

    func months(ofYear number: Int) -> [Month] { years?.middle(of: number).monthsOfYear ?? months }

    /// Whether the calendar has that day, and the clocks show that time.
    func exists(_ value: Int, in column: Column) -> Bool {
        guard mode != .countdown, ![.year, .month, .dayPeriod].contains(column) else { return true }
        if column == .day, value >= month.dayCount { return false }
        let time = time(setting: column, to: value)
        guard column == .hour || column == .minute else { return !zone.instants(of: time.day...time.day).isEmpty }
        let shown = zone.wallTime(at: zone.instant(at: time))
        return column == .hour ? shown.hour == time.hour : shown == time
    }
}
