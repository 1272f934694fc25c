import CalDates
import CalEvents

/// A slow reference for rules: it lists every time in every period, and asks whether the rule allows it.
struct BruteForce {
    /// Makes the numbers of periods before 1970 positive, so that dividing rounds down.
    private static let dayBias: Int = 70_000

    private let frequency: RecurrenceRule.Frequency

    init(_ frequency: RecurrenceRule.Frequency) {
        self.frequency = frequency
    }

    /// How far to look, in seconds.
    var reach: Int {
        switch frequency {
        case .secondly: 700
        case .minutely: 30_000
        case .hourly: 12 * .day
        case .daily, .weekly: 150 * .day
        case .monthly: 500 * .day
        case .yearly: 1200 * .day
        }
    }

    /// The length of a slot in seconds: a period, or a day if periods are longer.
    private var unit: Int {
        switch frequency {
        case .secondly: 1
        case .minutely: 60
        case .hourly: 3600
        default: .day
        }
    }

    private var maxSlotsInPeriod: Int {
        switch frequency {
        case .weekly: 7
        case .monthly: 31
        case .yearly: 366
        default: 1
        }
    }

    func instances(of rule: RecurrenceRule, from start: WallTime, through last: WallTime) -> [WallTime] {
        // Whole periods, as BYSETPOS also counts what lies outside the series.
        let margin = maxSlotsInPeriod * unit
        let firstSlot = start.seconds - start.secondOfDay % unit - margin
        let firstPeriod = period(of: start, rule)

        var periods: [Int: [WallTime]] = [:]
        for seconds in stride(from: firstSlot, to: last.seconds + margin, by: unit) {
            let slot = WallTime(seconds: seconds)
            let index = period(of: slot, rule) - firstPeriod
            guard index >= 0, index % rule.interval == 0, allows(slot.day, rule, start: start.day) else { continue }
            periods[index, default: []] += times(in: slot, rule, start: start)
        }

        var kept = [start]
        for times in periods.values {
            for (index, time) in times.enumerated() where time > start && time <= last {
                if has(rule.positions, index + 1, of: times.count) {
                    kept.append(time)
                }
            }
        }
        return Array(kept.sorted().prefix(rule.count ?? .max))
    }

    private func times(in slot: WallTime, _ rule: RecurrenceRule, start: WallTime) -> [WallTime] {
        func values(_ list: [Int], size: Int, _ part: (WallTime) -> Int) -> [Int] {
            if size >= unit {
                return [part(slot)].filter { list.isEmpty || list.contains($0) }
            }
            guard !list.isEmpty else { return [part(start)] }
            return list.sorted()
        }

        var times: [WallTime] = []
        for hour in values(rule.hours, size: 3600, \.hour) {
            for minute in values(rule.minutes, size: 60, \.minute) {
                for second in values(rule.seconds, size: 1, \.second) {
                    times.append(WallTime(slot.day, hour: hour, minute: minute, second: second))
                }
            }
        }
        return times
    }

    private func period(of time: WallTime, _ rule: RecurrenceRule) -> Int {
        switch frequency {
        case .yearly: time.day.year
        case .monthly: time.day.year * 12 + time.day.components.month
        case .weekly: (time.day.startOfWeek(firstWeekday: rule.firstWeekday).number + Self.dayBias) / 7
        default: (time.seconds + Self.dayBias * .day) / unit
        }
    }

    private func has(_ list: [Int], _ position: Int, of count: Int) -> Bool {
        list.isEmpty || list.contains(position) || list.contains(position - count - 1)
    }

    private func allows(_ day: Day, _ rule: RecurrenceRule, start: Day) -> Bool {
        let date = day.components
        let month = Month(date.year, date.month).days
        let year = Day(date.year, 1, 1)...Day(date.year, 12, 31)

        guard rule.months.isEmpty || rule.months.contains(.init(date.month)) else { return false }
        guard has(rule.daysOfMonth, date.day, of: month.count) else { return false }
        guard has(rule.daysOfYear, day - year.lowerBound + 1, of: year.count) else { return false }
        guard allowsWeek(of: day, rule) else { return false }

        guard !rule.weekdays.isEmpty else { return isLike(start, day, rule) }
        if frequency == .yearly, rule.months.isEmpty {
            return allowsWeekday(of: day, among: year, rule)
        }
        return allowsWeekday(of: day, among: month, rule)
    }

    private func allowsWeek(of day: Day, _ rule: RecurrenceRule) -> Bool {
        guard !rule.weekNumbers.isEmpty else { return true }
        let week = day.weekNumber(firstWeekday: rule.firstWeekday)
        let isLast = (day + 7).weekNumber(firstWeekday: rule.firstWeekday) == 1
        return rule.weekNumbers.contains(week) || (isLast && rule.weekNumbers.contains(-1))
    }

    private func allowsWeekday(of day: Day, among days: ClosedRange<Day>, _ rule: RecurrenceRule) -> Bool {
        let place = day - days.lowerBound + 1
        let ordinals: [Int?] = [nil, (place + 6) / 7, -((days.count - place) / 7) - 1]
        return rule.weekdays.contains { $0.weekday == day.weekday && ordinals.contains($0.ordinal) }
    }

    /// Whether `day` is like `start` in what the rule leaves open.
    private func isLike(_ start: Day, _ day: Day, _ rule: RecurrenceRule) -> Bool {
        guard rule.daysOfMonth.isEmpty, rule.daysOfYear.isEmpty else { return true }
        if frequency == .weekly || !rule.weekNumbers.isEmpty {
            return day.weekday == start.weekday
        }
        if frequency == .yearly, rule.months.isEmpty, day.components.month != start.components.month {
            return false
        }
        return ![.monthly, .yearly].contains(frequency) || day.components.day == start.components.day
    }
}
