import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

func time(_ text: String) throws -> WallTime {
    try #require(WallTime(text + ":00"))
}

func event(_ rule: String, from start: EventTime) throws -> Event {
    var event = Event("Main", start: start, uid: "sample")
    event.rules = [try RecurrenceRule(parsing: rule)]
    return event
}

func agenda(_ events: [Event], _ days: ClosedRange<Day>, in zone: Zone = .utc, limit: Int? = nil) throws -> Agenda {
    try EventList(events).agenda(for: days, in: zone, limit: limit)
}

extension SeededGenerator {
    /// A rule with no end, whose parts are likely to leave some instances.
    mutating func rule(_ frequency: RecurrenceRule.Frequency) -> RecurrenceRule {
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

    private mutating func list(_ choices: [Int], oneIn count: Int) -> [Int] {
        guard oneIn(count) else { return [] }
        return Array(choices.shuffled(using: &self).prefix(int(1...3)))
    }
}
