import CalKit
import Foundation
import TestSupport
import Testing

struct IdentityTests {
    private let days: ClosedRange<Day> = Day(2024, 10, 20)...Day(2024, 11, 5)
    private let start: WallTime = WallTime(Day(2024, 10, 25), hour: 9)

    private func starts() throws -> [EventTime] {
        [.allDay(start.day), .floating(start), .utc(start), .zoned(start, try Fixtures.zone("Europe/Berlin"))]
    }

    private func daily(from start: EventTime) -> Event {
        var event = Event("Daily", start: start, uid: "a")
        event.rules = [RecurrenceRule(.daily, count: 4)]
        return event
    }

    private func ids(of series: [EventSeries], in zone: Zone = .utc) throws -> Set<Occurrence.ID> {
        Set(try EventList(series: series).agenda(for: days, in: zone).occurrences.map(\.id))
    }

    @Test func instancesAndCopiesInOtherCalendarsDifferButViewersAgree() throws {
        for start in try starts() {
            let copies = ["Home", "Work"].map { EventSeries(daily(from: start), calendar: $0) }
            #expect(try ids(of: copies).count == 8)
            #expect(try ids(of: copies) == ids(of: copies, in: Fixtures.zone("Pacific/Kiritimati")))
        }
    }

    @Test func anOccurrenceKeepsItsIDWhenItIsMovedAndRetitled() throws {
        let zone = try Fixtures.zone("America/New_York")
        let editor = SeriesEditor(now: Date(timeIntervalSince1970: 0), zone: zone)
        let changes = EventChanges(summary: "Moved", start: .utc(WallTime(Day(2024, 11, 2), hour: 15)))

        for start in try starts() {
            for event in [daily(from: start), Event("Once", start: start)] {
                let series = EventSeries(event)
                let last = try #require(Array(series.occurrences(in: zone)).last)
                let edited = try editor.edit(series, at: last, scope: .this, changes)

                #expect(try edited[0].occurrence(on: Day(2024, 11, 2), in: zone).id == last.id)
                #expect(try ids(of: edited, in: zone) == ids(of: [series], in: zone))
            }
        }
    }

    @Test func theFormOfARecurrenceIDDoesNotMatter() throws {
        let main = daily(from: .zoned(start, try Fixtures.zone("Europe/Berlin")))
        for named in [EventTime.utc(start.adding(seconds: -7200)), .floating(start), .allDay(start.day)] {
            var override = Event("Moved", start: .utc(start.adding(seconds: 600)), uid: "a")
            override.recurrenceID = Event.RecurrenceID(named)
            #expect(try ids(of: [EventSeries(main, overrides: [override])]) == ids(of: [EventSeries(main)]))
        }
    }

    @Test func theTwoTimesThatAClockShowsAlikeDiffer() throws {
        let berlin = try Fixtures.zone("Europe/Berlin")
        let twice = WallTime(Day(2024, 10, 27), hour: 2, minute: 30)
        for start in [EventTime.zoned(twice, berlin), .floating(twice)] {
            var event = Event("Night", start: start)
            event.extraDates = [Event.ExtraDate(.utc(twice.adding(seconds: -3600)))]
            #expect(try ids(of: [EventSeries(event)], in: berlin).count == 2)
        }
    }

    @Test func eachDayOfALongEventHasARowOfItsOwn() throws {
        let event = Event("Trip", start: .allDay(start.day), end: .duration(EventDuration(days: 3)))
        let trip = try #require(EventSeries(event).nominalOccurrence(in: .utc))
        #expect(Set(trip.days.map { DayRow(trip, on: $0).id }).count == 3)
    }

    @Test func remindersDifferAndOutlastAMove() throws {
        var repeating = Alarm(before: EventDuration(minutes: 10))
        repeating.repeatCount = 2
        repeating.repeatInterval = EventDuration(minutes: 5)
        let plain = Alarm(before: EventDuration(minutes: 5))
        var event = Event("Call", start: .utc(start))
        event.alarms = [repeating, plain, plain]

        let before = try EventList([event]).reminders(on: days, in: .utc).map(\.id)
        #expect(before.count == 4)
        #expect(Set(before).count == 4)

        event.start = .utc(start.adding(seconds: 100_000))
        #expect(try Set(EventList([event]).reminders(on: days, in: .utc).map(\.id)) == Set(before))
    }

    @Test func cellsAndCalendarsGoByDayAndName() {
        #expect(CalendarInfo(name: "Work", eventCount: 3).id == "Work")
        let grid = MonthGrid(Month(2024, 10))
        #expect(grid.weeks.flatMap(\.cellsFromLeft).map(\.id) == Array(grid.days))
    }

    @Test(arguments: [0, 19_800, -2670, 86_399, -72_000])
    func aFixedOffsetIsFoundAgain(offset: Int) throws {
        let zone = Zone(secondsFromUTC: offset)
        #expect(try Fixtures.zones.zone(named: zone.identifier) == zone)
        #expect(try Fixtures.zones.zone(named: zone.identifier.lowercased()) == zone)

        let folder = try ScratchFolder()
        let store = EventStore(at: folder["store.db"])
        try store.add(Event("Call", start: .zoned(start, zone)))
        #expect(try store.series(touching: days).first?.main?.start == .zoned(start, zone))
        try Readings(Export(of: store).text).expect(\.event.start, [.zoned(start, zone)])
    }

    @Test(arguments: ["UTC+2400", "UTC+0160", "UTC-0000", "UTC+010000", "GMT+0100x", "UTC+01000000"])
    func otherNamesAreNoFixedOffsets(name: String) {
        #expect(throws: DateError.self) { try Fixtures.zones.zone(named: name) }
    }
}
