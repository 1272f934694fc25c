import CalKit
import Testing

/// Whether an event is all-day, and how long its occurrences last.
struct LengthTests {
    @Test(arguments: [
        "DTSTART;VALUE=DATE:20240304", "DTSTART:20240304", "DTSTART;VALUE=DATE;TZID=Asia/Tokyo:20240304",
        "DTSTART;TZID=Asia/Tokyo:20240304", "DTSTART;VALUE=DATE:20240304Z", "DTSTART:20240304Z",
        "DTSTART;VALUE=DATE:20240304T000000",
    ])
    func aDateIsOneWholeDayForEveryViewer(start: String) throws {
        let readings = try Readings(event: start)

        try readings.expect(\.event.start, [.allDay(Day(2024, 3, 4))])
        try readings.expect(\.span, ["2024-03-04/2024-03-05"], in: "Pacific/Auckland")
        try readings.expect(\.span, ["2024-03-04/2024-03-05"], in: "Pacific/Honolulu")
    }

    @Test func aDateWithAnotherTimeOfDayIsTimed() throws {
        try Readings(event: "DTSTART;VALUE=DATE:20240304T093000Z").expect(\.startText, ["2024-03-04T09:30Z"])
    }

    @Test func midnightToMidnightIsTimed() throws {
        try Readings(event: "DTSTART:20240304T000000Z", "DTEND:20240305T000000Z").expect(\.isAllDay, [false])
    }

    @Test func theStartDecidesWhetherAnEventIsAllDay() throws {
        try Readings(event: "DTSTART;VALUE=DATE:20240304", "DTEND:20240306T000000")
            .expect(\.span, ["2024-03-04/2024-03-06"])
        try Readings(event: "DTSTART:20240304T090000Z", "DTEND;VALUE=DATE:20240306").expect(\.isAllDay, [false])
    }

    @Test(arguments: ["DTEND;VALUE=DATE:20240307", "DURATION:P3D"])
    func anAllDayEndIsExclusive(end: String) throws {
        try Readings(event: "DTSTART;VALUE=DATE:20240304", end).expect(\.days, [Day(2024, 3, 4)...Day(2024, 3, 6)])
    }

    @Test(arguments: ["SUMMARY:No end", "DTEND:20240304T090000Z", "DTEND:20240304T080000Z", "DURATION:-PT1H"])
    func aTimedEventWithNoLaterEndEndsAtItsStart(line: String) throws {
        try Readings(event: "DTSTART:20240304T090000Z", line).expect(\.span, ["2024-03-04T09:00Z/2024-03-04T09:00Z"])
    }

    @Test(arguments: ["SUMMARY:No end", "DTEND;VALUE=DATE:20240304", "DTEND;VALUE=DATE:20240301", "DURATION:P0D"])
    func anAllDayEventWithNoLaterEndLastsOneDay(line: String) throws {
        try Readings(event: "DTSTART;VALUE=DATE:20240304", line).expect(\.span, ["2024-03-04/2024-03-05"])
    }

    @Test func anEndWinsOverADurationInEitherOrder() throws {
        let start = "DTSTART:20240304T090000Z"
        let end = "DTEND:20240304T100000Z"
        let expected = ["2024-03-04T09:00Z/2024-03-04T10:00Z"]

        try Readings(event: start, end, "DURATION:PT5H").expect(\.span, expected)
        try Readings(event: start, "DURATION:PT5H", end).expect(\.span, expected)
    }

    @Test func anEndMayBeInAnotherZone() throws {
        try Readings(event: "DTSTART;TZID=Europe/Berlin:20240304T100000", "DTEND;TZID=America/New_York:20240304T130000")
            .expect(\.span, ["2024-03-04T09:00Z/2024-03-04T18:00Z"])
    }

    @Test func anEndGivesEveryOccurrenceTheSameExactLength() throws {
        // The first night is an hour short, so both occurrences last 23 hours.
        let readings = try Readings(
            event: "DTSTART;TZID=Europe/Berlin:20240330T120000", "DTEND;TZID=Europe/Berlin:20240331T120000",
            "RRULE:FREQ=WEEKLY;COUNT=2")

        try readings.expect(\.span, ["2024-03-30T11:00Z/2024-03-31T10:00Z", "2024-04-06T10:00Z/2024-04-07T09:00Z"])
    }

    @Test(arguments: [
        ("P1D", "2024-03-31T10:00Z"), ("P1W", "2024-04-06T10:00Z"), ("PT24H", "2024-03-31T11:00Z"),
        ("PT1440M", "2024-03-31T11:00Z"), ("PT86400S", "2024-03-31T11:00Z"), ("P1DT2H3M4S", "2024-03-31T12:03:04Z"),
    ])
    func daysAreWallClockAndHoursAreExact(duration: String, end: String) throws {
        try Readings(event: "DTSTART;TZID=Europe/Berlin:20240330T120000", "DURATION:\(duration)")
            .expect(\.endText, [end])
    }

    @Test func aDurationInDaysFollowsTheClockOfEachOccurrence() throws {
        try Readings(event: "DTSTART;TZID=Europe/Berlin:20240323T120000", "DURATION:P1D", "RRULE:FREQ=WEEKLY;COUNT=2")
            .expect(\.span, ["2024-03-23T11:00Z/2024-03-24T11:00Z", "2024-03-30T11:00Z/2024-03-31T10:00Z"])
    }
}
