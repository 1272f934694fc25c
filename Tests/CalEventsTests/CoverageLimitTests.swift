import CalDates
import CalEvents
import Testing

struct CoverageLimitTests {
    let days: ClosedRange<Day> = Day(2000, 1, 1)...(Day(2000, 1, 1) + 999)

    @Test func manyVeryLongOccurrencesAreCutShort() throws {
        var event = Event(
            "Long", start: .utc(WallTime(days.lowerBound - 100)), end: .duration(EventDuration(days: 2000)))
        event.rules = [RecurrenceRule(.hourly, count: 2000)]
        let agenda = try EventList([event]).agenda(for: days, in: .utc)
        #expect(agenda.occurrences.count == 1001)
        #expect(agenda.cutShort.map(\.summary) == ["Long"])
    }

    @Test func oneEventMayCoverEveryDay() throws {
        let event = Event(
            "Always", start: .allDay(Day.supported.lowerBound), end: .time(.allDay(Day.supported.upperBound)))
        let agenda = try EventList([event]).agenda(for: Day.supported, in: .utc)
        #expect(agenda.occurrences.count == 1)
        #expect(agenda.cutShort.isEmpty)
    }
}
