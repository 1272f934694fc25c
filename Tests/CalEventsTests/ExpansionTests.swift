import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

struct ExpansionTests {
    @Test(arguments: RecurrenceRule.Frequency.allCases)
    func rulesMatchBruteForce(frequency: RecurrenceRule.Frequency) {
        var random = SeededGenerator(seed: frequency.rawValue.utf8.reduce(0) { $0 + Int($1) })
        let reference = BruteForce(frequency)
        var total = 0
        for _ in 0..<40 {
            var rule = random.rule(frequency)
            let start = WallTime(Day(random.int(1965...2030), 12, 31), hour: 23, second: random.int(3000...4000))
            let last = start.adding(seconds: reference.reach)
            (rule.until, rule.count) = (.floating(last), random.oneIn(3) ? random.int(1...20) : nil)
            let expected = reference.instances(of: rule, from: start, through: last)
            #expect(Array(rule.instances(from: start)) == expected, "\(rule) from \(start)")
            total += expected.count
        }
        #expect(total > 150)
    }

    @Test(arguments: 0..<6)
    func aWindowIsPartOfALongerOne(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let zones = try ["America/New_York", "Australia/Lord_Howe", "Pacific/Apia", "UTC"].map(Fixtures.zone)
        var total = 0
        for _ in 0..<25 {
            let start = WallTime(Day(2011, 9, random.int(1...30)), hour: random.int(0...3), minute: 30)
            let form: EventTime = random.pick([.zoned(start, random.pick(zones)), .floating(start), .allDay(start.day)])
            var main = Event("Main", start: form, end: .duration(.init(hours: random.pick([0, 1, 50]))), uid: "a")
            var rule = random.rule(random.pick([.hourly, .daily, .daily, .weekly, .weekly, .monthly]))
            if rule.frequency == .hourly { rule.interval *= 13 }
            rule.count = random.oneIn(2) ? random.int(1...90) : nil
            main.rules = [rule]
            if random.oneIn(3) { main.exclusionRules = [random.rule(random.pick([.daily, .weekly]))] }
            var events = [main]
            if random.oneIn(2) {
                let id = form.wallTime.adding(seconds: random.int(0...40) * .day)
                let moved = id.adding(seconds: random.int(-200...200) * .hour)
                events.append(Event("Later", start: form.replacing(moved), uid: "a"))
                events[1].recurrenceID = .init(form.replacing(id), includesFuture: true)
            }
            let viewer = random.pick(zones.filter { $0.identifier != "Pacific/Apia" })
            let whole = try agenda(events, Day(2011, 8, 1)...Day(2012, 2, 1), in: viewer).occurrences
            for _ in 0..<4 {
                let first = start.day + random.int(0...110)
                let days = first...(first + random.int(0...9))
                let part = try agenda(events, days, in: viewer).occurrences
                #expect(part == whole.filter { $0.days.overlaps(days) }, "\(rule) from \(form) in \(days)")
                total += part.count
            }
        }
        #expect(total > 30)
    }
}

/// Lists every time in every period and asks whether the rule allows it.
private struct BruteForce {
    /// The length of a period in seconds, or of a day if periods are longer.
    private let unit: Int
    /// How far to look, in seconds.
    let reach: Int

    init(_ frequency: RecurrenceRule.Frequency) {
        (unit, reach) =
            switch frequency {
            case .secondly: (1, 700)
            case .minutely: (60, 30_000)
            case .hourly: (3600, 12 * .day)
            case .daily, .weekly: (.day, 150 * .day)
            case .monthly: (.day, 500 * .day)
            case .yearly: (.day, 1200 * .day)
            }
    }

    func instances(of rule: RecurrenceRule, from start: WallTime, through last: WallTime) -> [WallTime] {
        // Whole periods, as BYSETPOS also counts what lies outside the series.
        let margin = ([.weekly: 7, .monthly: 31, .yearly: 366][rule.frequency] ?? 1) * unit
        let first = period(of: start, rule)
        var periods: [Int: [WallTime]] = [:]
        for seconds in stride(
            from: start.seconds - start.secondOfDay % unit - margin, to: last.seconds + margin, by: unit)
        {
            let slot = WallTime(seconds: seconds)
            let index = period(of: slot, rule) - first
            guard index >= 0, index % rule.interval == 0, allows(slot.day, rule, start: start.day) else { continue }
            func values(_ list: [Int], size: Int, own: Int, usual: Int) -> [Int] {
                size < unit ? (list.isEmpty ? [usual] : list.sorted()) : list.isEmpty || list.contains(own) ? [own] : []
            }
            for hour in values(rule.hours, size: 3600, own: slot.hour, usual: start.hour) {
                for minute in values(rule.minutes, size: 60, own: slot.minute, usual: start.minute) {
                    for second in values(rule.seconds, size: 1, own: slot.second, usual: start.second) {
                        periods[index, default: []].append(
                            WallTime(slot.day, hour: hour, minute: minute, second: second))
                    }
                }
            }
        }
        let kept = periods.values.flatMap { times in
            times.indices.filter { has(rule.positions, $0 + 1, of: times.count) }.map { times[$0] }
        }
        return Array(([start] + kept.filter { $0 > start && $0 <= last }.sorted()).prefix(rule.count ?? .max))
    }

    private func period(of time: WallTime, _ rule: RecurrenceRule) -> Int {
        switch rule.frequency {
        case .yearly: time.day.year
        case .monthly: time.day.year * 12 + time.day.components.month
        case .weekly: (time.day.startOfWeek(firstWeekday: rule.firstWeekday).number + 70_000) / 7
        default: (time.seconds + 70_000 * .day) / unit
        }
    }

    private func has(_ list: [Int], _ position: Int, of count: Int) -> Bool {
        list.isEmpty || list.contains(position) || list.contains(position - count - 1)
    }

    private func allows(_ day: Day, _ rule: RecurrenceRule, start: Day) -> Bool {
        let (year, month, number) = day.components
        guard rule.months.isEmpty || rule.months.contains(.init(month)) else { return false }
        let inMonth = (number, Month(year, month).dayCount)
        let inYear = (day - Day(year, 1, 1) + 1, Day(year + 1, 1, 1) - Day(year, 1, 1))
        guard has(rule.daysOfMonth, number, of: inMonth.1), has(rule.daysOfYear, inYear.0, of: inYear.1) else {
            return false
        }
        if !rule.weekNumbers.isEmpty {
            let week = day.weekNumber(firstWeekday: rule.firstWeekday)
            let isLast = (day + 7).weekNumber(firstWeekday: rule.firstWeekday) == 1
            guard rule.weekNumbers.contains(week) || (isLast && rule.weekNumbers.contains(-1)) else { return false }
        }
        if !rule.weekdays.isEmpty {
            let (place, count) = rule.frequency == .yearly && rule.months.isEmpty ? inYear : inMonth
            let ordinals: [Int?] = [nil, (place + 6) / 7, -((count - place) / 7) - 1]
            return rule.weekdays.contains { $0.weekday == day.weekday && ordinals.contains($0.ordinal) }
        }
        guard rule.daysOfMonth.isEmpty, rule.daysOfYear.isEmpty else { return true }
        if rule.frequency == .weekly || !rule.weekNumbers.isEmpty { return day.weekday == start.weekday }
        if rule.frequency == .yearly, rule.months.isEmpty, month != start.components.month { return false }
        return ![.monthly, .yearly].contains(rule.frequency) || number == start.components.day
    }
}
