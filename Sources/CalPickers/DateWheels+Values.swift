import CalDates
import CalSupport

/// Between the chosen time and the values of the wheels.
extension DateWheels {
    /// A countdown shows its whole minutes as a time of day.
    private var shownTime: WallTime {
        mode == .countdown ? WallTime(seconds: countdown - countdown % .minute) : wallTime
    }

    private var maxDaysInMonth: Int { system.hasGregorianMonths || system == .persian || system == .indian ? 31 : 30 }

    var month: Month {
        let day = wallTime.day
        return months.first { $0.days.contains(day) } ?? Month(containing: day, in: system)
    }

    private var dayOfMonth: Int { shownTime.day - month.firstDay + 1 }

    func makeWheel(for column: Column) -> Wheel {
        let value = value(of: column)

        return switch column {
        case .year: makeYearWheel(on: value)
        case .month: Wheel(cycleLength: months.count, value: value)
        case .day: Wheel(cycleLength: maxDaysInMonth, value: value)
        case .date: Wheel(windowOn: allValues(of: column), around: value)
        // Also on a 12-hour clock, so that turning past 11 turns AM to PM.
        case .hour: Wheel(cycleLength: 24, value: value)
        case .minute: Wheel(cycleLength: 60 / minuteInterval, value: value)
        case .dayPeriod: Wheel(values: 0...1, value: value)
        }
    }

    /// What a wheel that has ends can reach, of which its rows may be only a window.
    func allValues(of column: Column) -> ClosedRange<Int> {
        switch column {
        case .year: years?.numbers ?? 0...0
        case .date: Day.supported.lowerBound.number...Day.supported.upperBound.number
        default: makeWheel(for: column).values
        }
    }

    /// Lunar years outnumber the rows. The latest are preferred, since they hold every year that can be typed.
    private func makeYearWheel(on year: Int) -> Wheel {
        let numbers = allValues(of: .year)
        var latest = Wheel(windowOn: numbers, around: numbers.upperBound)
        guard latest.hasRoom(around: year, of: numbers) else { return Wheel(windowOn: numbers, around: year) }

        latest.turn(to: year)
        return latest
    }

    func value(of column: Column) -> Int {
        let time = shownTime
        return switch column {
        case .year: years?.number(startingWith: months[0]) ?? 0
        case .month: months.firstIndex(of: month) ?? 0
        case .day: dayOfMonth - 1
        case .date: time.day.number
        case .hour: time.hour
        case .minute: time.minute / minuteInterval
        case .dayPeriod: time.hour / 12
        }
    }

    /// The time with one column changed, on the nearest day that exists. The clocks may still skip it.
    func time(setting column: Column, to value: Int) -> WallTime {
        let time = shownTime
        var day = time.day
        var hour = time.hour
        var minute = time.minute
        // A countdown that was set from code may lie between two rows.
        if mode == .countdown {
            minute -= minute % minuteInterval
        }

        switch column {
        case .year: day = month.counterpart(in: months(ofYear: value)).day(dayOfMonth)
        case .month: day = months[value].day(dayOfMonth)
        case .day: day = month.day(value + 1)
        case .date: day = Day(number: value)
        case .hour: hour = value
        case .minute: minute = value * minuteInterval
        case .dayPeriod: hour = hour % 12 + 12 * value
        }
        return WallTime(day, hour: hour, minute: minute, second: time.second)
    }

    func months(ofYear number: Int) -> [Month] {
        years?.middle(of: number).monthsOfYear ?? months
    }

    /// Whether the calendar has that day, and the clocks show that time.
    func exists(_ value: Int, in column: Column) -> Bool {
        guard mode != .countdown else { return true }

        switch column {
        case .year, .month, .dayPeriod:
            return true
        case .day where value >= month.dayCount:
            return false
        case .day, .date:
            let day = time(setting: column, to: value).day
            return !zone.instants(of: day...day).isEmpty
        case .hour:
            let time = time(setting: column, to: value)
            return timeOnClocks(for: time).hour == time.hour
        case .minute:
            let time = time(setting: column, to: value)
            return timeOnClocks(for: time) == time
        }
    }

    /// The same time, unless the zone's clocks skip it.
    private func timeOnClocks(for time: WallTime) -> WallTime {
        zone.wallTime(at: zone.instant(at: time))
    }
}

/// Numbers the years of a system without a break, which their own numbers do not do across eras and cycles.
struct YearScale: Hashable, Sendable {
    private static let anchorDay = Day(2000, 7, 1)
    /// These start their count again with each era or cycle, so their years go by the Gregorian numbers.
    private static let restartingSystems: [CalendarSystem] = [.japanese, .chinese, .dangi]
    private static let daysToMiddleOfYear = 180

    /// The first month of the year from which the others are counted.
    private let anchor: Month
    private let anchorNumber: Int
    /// The years that hold a supported day.
    private(set) var numbers: ClosedRange<Int> = 0...0

    init(_ system: CalendarSystem) {
        anchor = Month(containing: Self.anchorDay, in: system).monthsOfYear[0]
        anchorNumber = Self.restartingSystems.contains(system) ? Self.anchorDay.year : anchor.year
        numbers = number(containing: Day.supported.lowerBound)...number(containing: Day.supported.upperBound)
    }

    func number(startingWith first: Month) -> Int {
        let yearsFromAnchor = Double(first.firstDay - anchor.firstDay) / anchor.system.meanYear
        return anchorNumber + Int(yearsFromAnchor.rounded())
    }

    /// A month well inside the year, which the drift of the new year cannot move out of it.
    func middle(of number: Int) -> Month {
        let daysFromAnchor = Int(Double(number - anchorNumber) * anchor.system.meanYear)
        return Month(containing: anchor.firstDay + Self.daysToMiddleOfYear + daysFromAnchor, in: anchor.system)
    }

    private func number(containing day: Day) -> Int {
        let firstMonth = Month(containing: day, in: anchor.system).monthsOfYear[0]
        return number(startingWith: firstMonth)
    }
}
