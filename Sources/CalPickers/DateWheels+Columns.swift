import CalDates
import CalSupport

extension DateWheels {
    /// What a picker chooses.
    public enum Mode: String, CaseIterable, Hashable, Codable, Sendable {
        case time, date, dateAndTime, countdown
    }

    /// What a wheel chooses.
    public enum Column: Hashable, Sendable {
        case year, month, day
        /// A whole day on one wheel: "Tue 2 Sep".
        case date
        case hour, minute
        /// AM or PM.
        case dayPeriod
    }

    /// The name of a wheel's column: "Month".
    public func name(ofWheel index: Int) -> String {
        switch columns.indices.contains(index) ? columns[index] : nil {
        case .year: "Year"
        case .month: "Month"
        case .day: "Day"
        case .date: "Date"
        case .hour: "Hour"
        case .minute: "Minute"
        case .dayPeriod: "Morning or afternoon"
        case nil: ""
        }
    }

    /// The indices of the wheels from left to right: mirrored if the locale's `isRightToLeft` is set.
    ///
    /// Hours stay to the left of minutes, as they are written in those languages too.
    public var displayOrder: [Int] {
        guard locale.isRightToLeft else { return Array(columns.indices) }

        var order = Array(columns.indices.reversed())
        let hour = order.firstIndex { columns[$0] == .hour }
        let minute = order.firstIndex { columns[$0] == .minute }
        if let hour, let minute, minute < hour {
            order.swapAt(hour, minute)
        }
        return order
    }

    static func columns(for mode: Mode, system: CalendarSystem, locale: CalendarLocale) -> [Column] {
        switch mode {
        case .countdown:
            return [.hour, .minute]
        case .date:
            let pattern = locale.pattern(forTemplate: "yMMMMd", in: system)
            return ordered([.month, .day, .year], asIn: pattern)
        case .time where locale.uses24HourClock:
            return [.hour, .minute]
        case .time:
            let pattern = locale.pattern(forTemplate: "hm", in: system)
            return ordered([.hour, .minute, .dayPeriod], asIn: pattern)
        case .dateAndTime:
            return [.date] + columns(for: .time, system: system, locale: locale)
        }
    }

    /// The columns in the order of a date pattern's fields. Those that it lacks come last.
    private static func ordered(_ columns: [Column], asIn pattern: String?) -> [Column] {
        guard let pattern else { return columns }

        // Every other part is literal text, such as the 'de' of Spanish dates.
        let parts = pattern.split(separator: "'", omittingEmptySubsequences: false)
        let fields = stride(from: 0, to: parts.count, by: 2).flatMap { parts[$0] }

        func place(of column: Column) -> Int {
            fields.firstIndex(where: column.letters.contains) ?? fields.count
        }
        return columns.sorted { place(of: $0) < place(of: $1) }
    }
}

extension DateWheels.Column {
    /// What stands for the column in a date pattern.
    fileprivate var letters: String {
        switch self {
        case .year: "yUr"
        case .month: "ML"
        case .day, .date: "d"
        case .hour: "hHkK"
        case .minute: "m"
        case .dayPeriod: "abB"
        }
    }
}

/// What the rows say, and which of them can be chosen.
extension DateWheels {
    /// No wheel has a greater number than this.
    private static let maxTypedNumber = 99_999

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
        guard wheels.indices.contains(index), (0...Self.maxTypedNumber).contains(number) else { return nil }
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
        return locale.uses24HourClock ? hour.padded(to: 2) : String((hour + 11) % 12 + 1)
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
            return (1...month.dayCount).contains(number) ? month.day(number).number : nil
        case .hour:
            let isHourOnDial = columns.contains(.dayPeriod) && (1...12).contains(number)
            let startOfPeriod = wallTime.hour / 12 * 12
            return isHourOnDial ? startOfPeriod + number % 12 : number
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
