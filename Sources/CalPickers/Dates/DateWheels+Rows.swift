import CalDates
import CalSupport

extension DateWheels {
    /// The text of a row, in the picker's locale.
    public func title(ofRow row: Int, inWheel index: Int) -> String {
        guard let value = value(ofRow: row, inWheel: index) else { return "" }
        switch columns[index] {
        case .year:
            if value == wheels[index].value { return locale.yearTitle(on: wallTime.day, in: system) }
            return locale.yearTitle(of: years?.middle(of: value) ?? month)
        case .month: return locale.name(of: months[value])
        case .day: return String(value + 1)
        case .date: return locale.shortTitle(of: Day(number: value), in: system)
        case .hour where mode == .countdown: return String(value)
        case .hour: return locale.uses24HourClock ? value.padded(to: 2) : String((value + 11) % 12 + 1)
        case .minute: return (value * minuteInterval).padded(to: 2)
        case .dayPeriod: return locale.dayPeriod(isAfternoon: value == 1)
        }
    }

    /// Whether the row exists in the calendar and on the clocks, and some of its time is within the bounds.
    public func isValid(row: Int, inWheel index: Int) -> Bool {
        guard let value = value(ofRow: row, inWheel: index), exists(value, in: columns[index]) else { return false }
        return mode == .countdown || span(of: value, in: columns[index]).overlaps(limits.wallTimes)
    }

    /// The row of a year, a month's number, a day of the month, an hour or a minute, rounded down to the interval.
    public func row(forTyped number: Int, inWheel index: Int) -> Int? {
        guard wheels.indices.contains(index), (0...99_999).contains(number) else { return nil }
        let value: Int? =
            switch columns[index] {
            case .year: number
            case .month: months.firstIndex { $0.number == number && !$0.isLeap }
            case .day: number - 1
            case .date: (1...month.dayCount).contains(number) ? month.day(number).number : nil
            case .hour where columns.contains(.dayPeriod) && (1...12).contains(number):
                number % 12 + wallTime.hour / 12 * 12
            case .hour: number
            case .minute: number / minuteInterval
            case .dayPeriod: nil
            }
        return value.flatMap { wheels[index].values.contains($0) ? wheels[index].row(for: $0) : nil }
    }

    private func span(of value: Int, in column: Column) -> ClosedRange<WallTime> {
        func span(_ first: Day, _ last: Day) -> ClosedRange<WallTime> {
            WallTime(first)...WallTime(last, second: .day - 1)
        }
        func span(from start: WallTime, seconds: Int) -> ClosedRange<WallTime> {
            start...start.adding(seconds: seconds - 1)
        }
        switch column {
        case .year:
            let months = months(ofYear: value)
            return span(months[0].firstDay, months[months.count - 1].lastDay)
        case .month: return span(months[value].firstDay, months[value].lastDay)
        case .day, .date: return span(from: WallTime(time(setting: column, to: value).day), seconds: .day)
        case .hour: return span(from: WallTime(wallTime.day, hour: value), seconds: .hour)
        case .minute: return span(from: time(setting: column, to: value), seconds: minuteInterval * .minute)
        case .dayPeriod: return span(from: WallTime(wallTime.day, hour: 12 * value), seconds: 12 * .hour)
        }
    }
}
