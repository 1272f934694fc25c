import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

struct QuestionTests {
    private let day: Day = Day(2014, 9, 2)

    private func meeting(_ uid: String, hour: Int, hours: Int) -> Event {
        Event(uid, start: .utc(WallTime(day, hour: hour)), end: .duration(EventDuration(hours: hours)), uid: uid)
    }

    @Test(arguments: 0..<20) func conflictsAndFreeTimeAgreeWithCountingHours(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let spans = (0..<8).map { _ in
            let start = random.int(0...19)
            return start..<(start + random.int(0...4))
        }
        let meetings = spans.enumerated().map { index, span in
            meeting("\(index)", hour: span.lowerBound, hours: span.count)
        }
        let list = EventList(meetings)

        var pairs: [String] = []
        for later in spans.indices {
            for earlier in 0..<later where spans[earlier].overlaps(spans[later]) {
                pairs.append("\(earlier)\(later)")
            }
        }
        let found = try list.conflicts(on: day...day, in: .utc).map { conflict in
            [conflict.first.summary, conflict.second.summary].sorted().joined()
        }
        #expect(found.sorted() == pairs.sorted())

        let busy = Double(Set(spans.joined()).count * 3600)
        #expect(try list.busyIntervals(on: day...day, in: .utc).map(\.duration).reduce(0, +) == busy)
        #expect(try list.freeIntervals(on: day...day, in: .utc).map(\.duration).reduce(0, +) == 86400 - busy)
    }

    @Test func copiesOfAMeetingAreOne() throws {
        let copies = ["ann", "bob"].map { EventSeries(meeting("a", hour: 9, hours: 2), calendar: $0) }
        let list = EventList(series: copies + [EventSeries(meeting("b", hour: 11, hours: 1))])
        #expect(try list.conflicts(on: day...day, in: .utc).isEmpty)
        #expect(
            try list.conflicts(with: EventSeries(meeting("c", hour: 10, hours: 1)), in: .utc).map(\.summary) == ["a"])
        #expect(try list.conflicts(with: copies[0], in: .utc).isEmpty)
    }

    @Test func tooManyConflictsAreRefused() {
        let list = EventList((0..<1100).map { meeting("\($0)", hour: 9, hours: 1) })
        #expect(throws: EventError.self) { try list.conflicts(on: day...day, in: .utc) }
    }

    @Test(arguments: [
        ("22:00-06:00", Day(2014, 10, 25), 9.0), ("22-6", Day(2014, 3, 29), 7), ("2:30-4", Day(2014, 3, 30), 1),
    ])
    func hoursFollowTheClock(hours: String, day: Day, length: Double) throws {
        let free = try EventList([]).freeIntervals(
            on: day...day, in: Fixtures.zone("Europe/Berlin"), within: DailyHours(hours))
        #expect(free.map(\.duration) == [length * 3600])
    }

    @Test func aDayBeforeFollowsTheClock() throws {
        let berlin = try Fixtures.zone("Europe/Berlin")
        let eve = Day(2014, 10, 25)
        var event = Event("Run", start: .zoned(WallTime(eve + 1, hour: 9), berlin))
        event.alarms = [Alarm(before: EventDuration(days: 1)), Alarm(before: EventDuration(hours: 24))]

        let reminders = try EventList([event]).reminders(on: eve...eve, in: berlin)
        #expect(reminders.map { berlin.wallTime(at: $0.date).hour } == [9, 10])
    }

    @Test func overridesHaveTheirOwnAlarmsAndAFixedOneFiresOnce() throws {
        var main = try event("FREQ=DAILY;COUNT=3", from: .utc(WallTime(day, hour: 9)))
        let fixed = Alarm(.at(Zone.utc.date(at: WallTime(day, hour: 1))))
        var silent = Alarm(before: EventDuration(hours: 5))
        silent.action = "NONE"
        main.alarms = [Alarm(before: EventDuration(hours: 1)), fixed, silent]

        var moved = Event("Moved", start: .utc(WallTime(day + 1, hour: 15)), uid: main.uid)
        moved.recurrenceID = .init(.utc(WallTime(day + 1, hour: 9)))
        moved.alarms = [Alarm(before: EventDuration(hours: 2)), fixed]

        var cancelled = moved
        cancelled.recurrenceID = .init(.utc(WallTime(day + 2, hour: 9)))
        cancelled.status = .cancelled

        let reminders = try EventList([main, moved, cancelled]).reminders(on: day...(day + 5), in: .utc)
        #expect(reminders.map { Zone.utc.wallTime(at: $0.date).hour } == [1, 8, 13])
    }

    @Test func endlessRepeatsAreBounded() throws {
        var event = meeting("a", hour: 9, hours: 1)
        event.alarms = [Alarm(before: EventDuration())]
        event.alarms[0].repeatCount = .max
        event.alarms[0].repeatInterval = EventDuration(seconds: 1)

        let reminders = try EventList([event]).reminders(on: Day(9000, 1, 1)...Day(9000, 12, 31), in: .utc)
        #expect(reminders.count == QueryLimits.occurrencesPerSeries)
        #expect(reminders.cutShort.map(\.uid) == ["a"])
    }

    @Test(arguments: ["America/Sao_Paulo", "Pacific/Apia", "UTC"])
    func anEventConflictsWithAllThatTheAgendaShowsBesideIt(zoneName: String) throws {
        var random = SeededGenerator(seed: 17)
        let viewer = try Fixtures.zone(zoneName)
        let zones = [viewer, try Fixtures.zone("Asia/Tokyo")]
        let list = EventList((0..<25).flatMap { random.series(uid: "\($0)", in: zones) })
        var overlapCount = 0

        for _ in 0..<25 {
            var event = random.series(uid: "new", in: zones)[0]
            event.rules = []
            event.extraDates = []
            event.excludedDates = []
            let series = EventSeries(event)
            let own = try #require(series.occurrences(from: Day(2011, 1, 1), in: viewer).first { _ in true })

            let beside = try list.agenda(for: own.days, in: viewer).occurrences.filter { other in
                own.isBusy && other.isBusy && other.instants.overlaps(own.instants)
            }
            let found = try list.conflicts(with: series, in: viewer)

            #expect(
                Set(found.map { "\($0.event.uid) \($0.start)" }) == Set(beside.map { "\($0.event.uid) \($0.start)" }))
            overlapCount += found.count
        }
        #expect(overlapCount > 0)
    }
}
