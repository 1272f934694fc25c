import CalDates
import CalSupport

extension DateWheels {
    /// No wheel has a greater number than this.
    private static let greatestTypedNumber: Int = 99_999

    /// The text of a row, in the picker's locale.
    public func title(ofRow row: Int, inWheel index: Int) -> String {
        guard let value = value(ofRow: row, inWheel: index) else { return "" }

        return switch columns[index] {
        case .year: title(ofYear: value, isChosen: value == wheels[index].value)
        case .month: locale.name(of: months[value])
        case .day: String(value + 1)
        case .date: locale.shortTitle(of: Day(number: value), in: system)
        case .hour: title(ofHour: value)
        case .minute: (value * minuteInterval).padded(to: 2)
        case .dayPeriod: locale.dayPeriod(isAfternoon: value == 1)
        }
    }

    /// Whether the row exists in the calendar and on the clocks, and some of its time is within the bounds.
    public func isValid(row: Int, inWheel index: Int) -> Bool {
        guard let value = value(ofRow: row, inWheel: index) else { return false }
        guard exists(value, in: columns[index]) else { return false }

        let hasBounds = mode != .countdown
        return !hasBounds || span(of: value, in: columns[index]).overlaps(limits.wallTimes)
    }

    /// The row of a year, a month's number, a day of the month, an hour or a minute, rounded down to the interval.
    public func row(forTyped number: Int, inWheel index: Int) -> Int? {
        guard wheels.indices.contains(index), (0...Self.greatestTypedNumber).contains(number) else { return nil }
        guard let value = value(forTyped: number, in: columns[index]) else { return nil }
        guard wheels[index].values.contains(value) else { return nil }
        return wheels[index].row(for: value)
    }

    private func title(ofYear number: Int, isChosen: Bool) -> String {
        // An era can begin within a year, so the chosen year is named after the chosen day.
        if isChosen {
            return locale.yearTitle(on: wallTime.day, in: system)
        }
        return locale.yearTitle(of: years?.middle(of: number) ?? month)
    }

    private func title(ofHour hour: Int) -> String {
        if mode == .countdown {
            return String(hour)
        }
        if locale.uses24HourClock {
            return hour.padded(to: 2)
        }

        let hourOnDial = (hour + 11) % 12 + 1
        return String(hourOnDial)
    }

    private func value(forTyped number: Int, in column: Column) -> Int? {
        switch column {
        case .year:
            return number
        case .month:
            return months.firstIndex { month in month.number == number && !month.isLeap }
        case .day:
            return number - 1
        case .date:
            guard (1...month.dayCount).contains(number) else { return nil }
            return month.day(number).number
        case .hour:
            let isHourOnDial = columns.contains(.dayPeriod) && (1...12).contains(number)
            guard isHourOnDial else { return number }
            let startOfPeriod = wallTime.hour / 12 * 12
            return startOfPeriod + number % 12
        case .minute:
            return number / minuteInterval
        case .dayPeriod:
            return nil
        }
    }

    /// The times that a value stands for, while the wheels of larger units stay as they are.
    private func span(of value: Int, in column: Column) -> ClosedRange<WallTime> {
        switch column {
        case .year:
            let months = months(ofYear: value)
            return span(of: months[0].firstDay...months[months.count - 1].lastDay)
        case .month:
            return span(of: months[value].days)
        case .day, .date:
            let day = time(setting: column, to: value).day
            return span(from: WallTime(day), seconds: .day)
        case .hour:
            return span(from: WallTime(wallTime.day, hour: value), seconds: .hour)
        case .minute:
            return span(from: time(setting: column, to: value), seconds: minuteInterval * .minute)
        case .dayPeriod:
            return span(from: WallTime(wallTime.day, hour: 12 * value), seconds: 12 * .hour)
        }
    }

    private func span(of days: ClosedRange<Day>) -> ClosedRange<WallTime> {
        WallTime(days.lowerBound)...WallTime(days.upperBound, second: .day - 1)
    }

    private func span(from start: WallTime, seconds: Int) -> ClosedRange<WallTime> {
        start...start.adding(seconds: seconds - 1)
    }
}
