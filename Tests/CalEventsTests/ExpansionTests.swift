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
            rule.until = .floating(last)
            if random.oneIn(3) {
                rule.count = random.int(1...20)
            }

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
            let events = randomSeries(in: zones, &random)
            let main = events[0]
            let viewer = random.pick(zones.filter { $0.identifier != "Pacific/Apia" })
            let whole = try agenda(events, Day(2011, 8, 1)...Day(2012, 2, 1), in: viewer).occurrences

            for _ in 0..<4 {
                let first = main.start.wallTime.day + random.int(0...110)
                let days = first...(first + random.int(0...9))
                let part = try agenda(events, days, in: viewer).occurrences
                #expect(part == whole.filter { $0.days.overlaps(days) }, "\(main.rules) from \(main.start) in \(days)")
                total += part.count
            }
        }
        #expect(total > 30)
    }

    @Test func aPeriodAtAnInstanceGivesItsLengthInEveryWindow() throws {
        let start = WallTime(Day(2014, 9, 1), hour: 10)
        var trip = Event("Trip", start: .utc(start), end: .duration(EventDuration(days: 3)))
        trip.rules = [RecurrenceRule(.weekly)]
        trip.extraDates = [.init(.utc(start.adding(seconds: 7 * .day)), end: .duration(EventDuration(hours: 1)))]

        let week = try agenda([trip], Day(2014, 9, 8)...Day(2014, 9, 14)).occurrences
        #expect(week.map(\.days) == [Day(2014, 9, 8)...Day(2014, 9, 8)])
        #expect(try agenda([trip], Day(2014, 9, 9)...Day(2014, 9, 10)).occurrences.isEmpty)
    }

    /// Apia left out 30 December 2011, so that day's instance is at the same instant as the next one's.
    @Test(arguments: [0, 12]) func instancesThatMeetInAGapAreOneInEveryWindow(hour: Int) throws {
        let start = EventTime.zoned(WallTime(Day(2011, 12, 20), hour: hour), try Fixtures.zone("Pacific/Apia"))
        var shift = Event("Shift", start: start, end: .duration(EventDuration(days: 1)))
        shift.rules = [RecurrenceRule(.daily)]

        let whole = try agenda([shift], Day(2011, 12, 20)...Day(2012, 1, 10)).occurrences
        for day in Day(2011, 12, 28)...Day(2012, 1, 2) {
            let expected = whole.filter { $0.days.contains(day) }
            #expect(try agenda([shift], day...day).occurrences == expected, "on \(day)")
        }
    }

    /// A main event that starts in September 2011, and perhaps a THISANDFUTURE override.
    private func randomSeries(in zones: [Zone], _ random: inout SeededGenerator) -> [Event] {
        let time = WallTime(Day(2011, 9, random.int(1...30)), hour: random.int(0...3), minute: 30)
        let start: EventTime = random.pick([.zoned(time, random.pick(zones)), .floating(time), .allDay(time.day)])
        let length: EventDuration = random.pick([.init(), .init(hours: 1), .init(hours: 50), .init(days: 1)])
        var main = Event("Main", start: start, end: .duration(length), uid: "a")

        var rule = random.rule(random.pick([.hourly, .daily, .daily, .weekly, .weekly, .monthly]))
        if rule.frequency == .hourly {
            rule.interval *= 13
        }
        if random.oneIn(2) {
            rule.count = random.int(1...90)
        }
        main.rules = [rule]
        if random.oneIn(3) {
            main.exclusionRules = [random.rule(random.pick([.daily, .weekly]))]
        }
        guard random.oneIn(2) else { return [main] }

        let instance = start.wallTime.adding(seconds: random.int(0...40) * .day)
        let moved = instance.adding(seconds: random.int(-200...200) * .hour)
        var change = Event("Later", start: start.replacing(moved), uid: "a")
        change.recurrenceID = .init(start.replacing(instance), includesFuture: true)
        return [main, change]
    }
}
