import CalDates
import CalEvents

extension SeededGenerator {
    /// A rule with no end, whose parts are likely to leave some instances.
    package mutating func rule(_ frequency: RecurrenceRule.Frequency) -> RecurrenceRule {
        var rule = RecurrenceRule(frequency, interval: pick([1, 1, 2, 3, 7]))
        let isLong = frequency == .monthly || frequency == .yearly
        rule.firstWeekday = pick(Weekday.allCases)
        rule.months = list([1, 2, 3, 10, 12], oneIn: 4).map { .init($0) }
        rule.daysOfMonth = list([1, 2, 15, 29, 31, -1, -30], oneIn: 4)
        rule.daysOfYear = list([1, 2, 60, 366, -1, -306], oneIn: 8)
        if frequency == .yearly {
            rule.weekNumbers = list([1, 9, 52, 53, -1], oneIn: 4)
        }

        for day in list(Array(0...6), oneIn: 2) {
            var ordinal: Int?
            if isLong, rule.weekNumbers.isEmpty, oneIn(2) {
                ordinal = pick([1, 2, 5, -1, -2])
            }
            rule.weekdays.append(.init(Weekday.allCases[day], ordinal: ordinal))
        }

        rule.hours = list([0, 1, 2, 9, 23], oneIn: 3)
        rule.minutes = list([0, 1, 30, 59], oneIn: 4)
        rule.seconds = list([0, 7, 59], oneIn: 5)
        rule.positions = list([1, 2, 3, -1, -2], oneIn: 4)
        return rule
    }

    /// A main event that starts in the last months of 2011, with some of all that can make a series irregular.
    package mutating func series(uid: String, in zones: [Zone]) -> [Event] {
        let wallTime = WallTime(Day(2011, 10, 1) + int(0...95), hour: pick([0, 1, 2, 12, 23]), minute: 30)
        let start = time(wallTime, in: zones)
        var main = Event("Main \(uid)", start: start, end: end(after: start, in: zones), uid: uid)
        guard !oneIn(5) else { return [main] }

        var rule = rule(pick([.daily, .daily, .weekly, .weekly, .weekly, .monthly, .yearly]))
        if oneIn(2) {
            rule = RecurrenceRule(rule.frequency, interval: rule.interval)
        }
        if oneIn(3) {
            rule.count = int(1...200)
        }
        main.rules = [rule]
        if oneIn(8) {
            main.extraDates = [Event.ExtraDate(start.replacing(wallTime.adding(seconds: int(-9...90) * .day)))]
        }
        if oneIn(4) {
            main.excludedDates = [start.replacing(wallTime.adding(seconds: int(0...14) * .day))]
        }
        guard oneIn(3) else { return [main] }

        let instance = wallTime.adding(seconds: int(0...8) * 7 * .day)
        let moved = time(instance.adding(seconds: int(-200...200) * .hour), in: zones)
        var override = Event("Moved \(uid)", start: moved, end: end(after: moved, in: zones), uid: uid)
        override.recurrenceID = Event.RecurrenceID(start.replacing(instance), includesFuture: oneIn(3))
        return [main, override]
    }

    private mutating func time(_ time: WallTime, in zones: [Zone]) -> EventTime {
        pick([.zoned(time, pick(zones)), .zoned(time, pick(zones)), .utc(time), .floating(time), .allDay(time.day)])
    }

    private mutating func end(after start: EventTime, in zones: [Zone]) -> EventEnd? {
        let later = start.wallTime.adding(seconds: pick([1, 24, 50]) * .hour)
        let length = EventDuration(days: pick([0, 0, 1, 3]), hours: pick([0, 1]))
        return pick([nil, .duration(length), .time(start.replacing(later)), .time(time(later, in: zones))])
    }

    private mutating func list(_ choices: [Int], oneIn count: Int) -> [Int] {
        guard oneIn(count) else { return [] }
        return Array(choices.shuffled(using: &self).prefix(int(1...3)))
    }
}
