import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

struct SeriesTests {
    private func at(_ day: Int, _ hour: Int = 9) -> EventTime {
        .utc(WallTime(Day(2014, 9, day), hour: hour))
    }

    private func override(_ day: Int, to start: EventTime, includesFuture: Bool = false) -> Event {
        var event = Event("Moved", start: start, uid: "sample")
        event.recurrenceID = .init(at(day), includesFuture: includesFuture)
        return event
    }

    private func starts(_ events: Event...) throws -> [EventTime] {
        try agenda(events, Month(2014, 9).days).occurrences.map { EventTime($0.start, in: .utc) }
    }

    @Test func overridesMoveAndCancel() throws {
        var main = try event("FREQ=DAILY;COUNT=4", from: at(1))
        var cancelled = override(3, to: at(3))
        cancelled.status = .cancelled
        #expect(try starts(main, override(2, to: at(20)), cancelled) == [at(1), at(4), at(20)])

        let future = override(2, to: at(2, 11), includesFuture: true)
        #expect(try starts(main, future, override(3, to: at(3, 7))) == [at(1), at(2, 11), at(3, 7), at(4, 11)])

        main.excludedDates = [at(1), .allDay(Day(2014, 9, 3))]
        main.extraDates = [.init(at(2)), .init(at(8))]
        #expect(try starts(main, override(3, to: at(5))) == [at(2), at(4), at(5), at(8)])

        main.sequence = 1
        #expect(try starts(main, override(3, to: at(5))) == [at(2), at(4), at(8)])
    }

    @Test func aGapGivesNoInstantTwice() throws {
        let zone = try Fixtures.zone("America/New_York")
        let main = try event("FREQ=HOURLY;COUNT=4", from: .zoned(time("2014-03-09T01:30"), zone))
        let occurrences = try agenda([main], Month(2014, 3).days).occurrences
        #expect(occurrences.map { zone.wallTime(at: $0.start).hour } == [1, 3, 4])
    }

    @Test(arguments: ["MINUTELY;INTERVAL=5;COUNT=5000", "WEEKLY;COUNT=60", "YEARLY;INTERVAL=900"])
    func theLazySequenceMatchesTheAgenda(rule: String) throws {
        let main = try event("FREQ=" + rule, from: at(1))
        let expected = try agenda([main], Day.supported).occurrences
        #expect(expected.count > 8)
        #expect(Array(EventSeries(main).occurrences(in: .utc)) == expected)
    }
}
