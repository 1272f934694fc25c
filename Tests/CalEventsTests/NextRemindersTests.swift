import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

struct NextRemindersTests {
    let now: Date = Zone.utc.date(at: WallTime(Day(2014, 9, 1)))

    private func reminding(_ rule: String, from day: Day, leads: [Int], uid: String = "a") throws -> Event {
        var event = try event(rule, from: .utc(WallTime(day, hour: 9)))
        event.uid = uid
        event.alarms = leads.map { Alarm(before: EventDuration(seconds: $0)) }
        return event
    }

    @Test(arguments: [1, 2, 7, 64, 200])
    func theyAreTheFirstOfAllReminders(count: Int) throws {
        let source = EventList([
            try reminding("FREQ=DAILY", from: Day(2010, 1, 1), leads: [600, 9 * 3600], uid: "daily"),
            try reminding("FREQ=WEEKLY", from: Day(2014, 9, 20), leads: [600, 14 * 86400], uid: "weekly"),
            try reminding("FREQ=HOURLY;COUNT=30", from: Day(2014, 9, 3), leads: [0], uid: "hourly"),
        ])
        let all = try source.reminders(on: Day(2014, 9, 1)...Day(2015, 3, 1), in: .utc)

        let next = try source.nextReminders(count, after: now, in: .utc)

        #expect(all[0].date == now)
        #expect(Array(next) == Array(all.dropFirst().prefix(count)))
    }

    @Test func aDenseSeriesFarAheadDoesNotCrowdOutItsEarlierAlarm() throws {
        let day = Day(2016, 1, 1)
        let source = EventList([try reminding("FREQ=MINUTELY", from: day, leads: [0, 90])])

        let next = try source.nextReminders(4, after: now, in: .utc)

        let start = Zone.utc.date(at: WallTime(day, hour: 9))
        #expect(next.map { $0.date.timeIntervalSince(start) } == [-90, -30, 0, 30])
        #expect(next.cutShort == [])
    }

    @Test func theSearchEndsAtItsReach() throws {
        let source = EventList([
            try reminding("FREQ=YEARLY;INTERVAL=8", from: Day(2015, 1, 1), leads: [0]),
            try reminding("FREQ=DAILY", from: Day(2014, 1, 1), leads: [], uid: "silent"),
        ])

        #expect(try source.nextReminders(.max, after: now, in: .utc).count == 2)
        #expect(try source.nextReminders(5, after: now, within: EventDuration(days: 30), in: .utc).isEmpty)
        #expect(try source.nextReminders(5, after: now, within: EventDuration(days: -1), in: .utc).isEmpty)
        #expect(try source.nextReminders(.max, after: now, within: EventDuration(days: .max), in: .utc).count == 999)
        #expect(try source.nextReminders(.min, after: now, in: .utc).isEmpty)
        #expect(try source.nextReminders(5, after: Date(timeIntervalSince1970: .infinity), in: .utc).isEmpty)
        #expect(try EventList(series: []).nextReminders(5, after: .distantPast, in: .utc).isEmpty)
    }
}
