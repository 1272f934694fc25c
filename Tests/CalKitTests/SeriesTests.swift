import CalKit
import Testing

/// Which instances a series has. 4 March 2024 is a Monday.
struct SeriesTests {
    private static let start: String = "DTSTART:20240304T090000Z"
    private static let allDayStart: String = "DTSTART;VALUE=DATE:20240304"

    // MARK: The set of instances

    @Test func aRuleKeepsItsTimeOfDayWhenTheClocksChange() throws {
        try Readings(event: "DTSTART;TZID=Europe/Berlin:20240325T090000", "RRULE:FREQ=WEEKLY;COUNT=2")
            .expect(\.startText, ["2024-03-25T08:00Z", "2024-04-01T07:00Z"], in: "America/New_York")
    }

    @Test func aRulesWeekdaysAreThoseOfItsZone() throws {
        try Readings(event: "DTSTART;TZID=America/Los_Angeles:20240304T200000", "RRULE:FREQ=WEEKLY;BYDAY=MO,WE;COUNT=2")
            .expect(\.startText, ["2024-03-05T04:00Z", "2024-03-07T04:00Z"])
    }

    @Test func aStartOffTheRuleOccursAndUsesUpOneOfTheCount() throws {
        try Readings(event: Self.start, "RRULE:FREQ=WEEKLY;BYDAY=FR;COUNT=3")
            .expect(\.startText, ["2024-03-04T09:00Z", "2024-03-08T09:00Z", "2024-03-15T09:00Z"])
    }

    @Test func anExcludedStartUsesUpOneOfTheCount() throws {
        try Readings(event: Self.start, "RRULE:FREQ=DAILY;COUNT=3", "EXDATE:20240304T090000Z")
            .expect(\.startText, ["2024-03-05T09:00Z", "2024-03-06T09:00Z"])
    }

    @Test func theStartOccursEvenAfterTheRulesEnd() throws {
        try Readings(event: Self.start, "RRULE:FREQ=DAILY;UNTIL=20240101T000000Z")
            .expect(\.startText, ["2024-03-04T09:00Z"])
    }

    @Test func rulesAndDatesAddUpWithNoInstantTwice() throws {
        let readings = try Readings(
            event: Self.start, "RRULE:FREQ=DAILY;INTERVAL=2;COUNT=3", "RRULE:FREQ=DAILY;INTERVAL=4;COUNT=3",
            "RDATE:20240304T090000Z,20240305T090000Z", "RDATE;TZID=Europe/Berlin:20240305T100000,20240306T100000")

        try readings.expect(
            \.startText,
            ["2024-03-04T09:00Z", "2024-03-05T09:00Z", "2024-03-06T09:00Z", "2024-03-08T09:00Z", "2024-03-12T09:00Z"])
    }

    @Test func twoWallClockTimesThatAreOneInstantOccurOnce() throws {
        // 02:30 does not exist, and becomes 03:30.
        try Readings(event: "DTSTART;TZID=Europe/Berlin:20240331T013000", "RRULE:FREQ=HOURLY;UNTIL=20240331T023000Z")
            .expect(\.startText, ["2024-03-31T00:30Z", "2024-03-31T01:30Z", "2024-03-31T02:30Z"])
    }

    @Test func aPeriodHasItsOwnLength() throws {
        let readings = try Readings(
            event: Self.start, "DURATION:PT1H",
            "RDATE;VALUE=PERIOD:20240305T100000Z/20240305T130000Z,20240306T100000Z/PT15M",
            "RDATE;VALUE=PERIOD;TZID=Europe/Berlin:20240307T100000/20240307T120000", "RDATE:20240308T100000Z")

        try readings.expect(
            \.span,
            [
                "2024-03-04T09:00Z/2024-03-04T10:00Z", "2024-03-05T10:00Z/2024-03-05T13:00Z",
                "2024-03-06T10:00Z/2024-03-06T10:15Z", "2024-03-07T09:00Z/2024-03-07T11:00Z",
                "2024-03-08T10:00Z/2024-03-08T11:00Z",
            ])
    }

    @Test func aLongPeriodIsFoundOnItsLastDay() throws {
        try Readings(event: Self.start, "RDATE;VALUE=PERIOD:20240401T090000Z/P60D")
            .expect(\.span, ["2024-04-01T09:00Z/2024-05-31T09:00Z"], on: Day(2024, 5, 31)...Day(2024, 5, 31))
    }

    @Test func anExcludedDateMatchesByInstant() throws {
        let readings = try Readings(
            event: Self.start, "RRULE:FREQ=DAILY;COUNT=3", "RDATE;VALUE=PERIOD:20240310T090000Z/PT1H",
            "EXDATE;TZID=Asia/Tokyo:20240305T180000,20240306T090000", "EXDATE:20240310T090000Z")

        try readings.expect(\.startText, ["2024-03-04T09:00Z", "2024-03-06T09:00Z"])
    }

    @Test func anExclusionRuleRemovesInstancesOfRulesAndDates() throws {
        let readings = try Readings(
            event: Self.start, "RRULE:FREQ=DAILY;COUNT=5", "RDATE:20240312T090000Z,20240312T150000Z",
            "EXRULE:FREQ=WEEKLY;BYDAY=TU,TH")

        try readings.expect(
            \.startText, ["2024-03-04T09:00Z", "2024-03-06T09:00Z", "2024-03-08T09:00Z", "2024-03-12T15:00Z"])
    }

    @Test(arguments: ["COUNT=2", "UNTIL=20240306T090000Z"])
    func anExclusionRuleMayRemoveTheStartAndMayEnd(end: String) throws {
        try Readings(event: Self.start, "RRULE:FREQ=DAILY;COUNT=5", "EXRULE:FREQ=DAILY;INTERVAL=2;\(end)")
            .expect(\.startText, ["2024-03-05T09:00Z", "2024-03-07T09:00Z", "2024-03-08T09:00Z"])
    }

    @Test func aDateThatDoesNotExistIsNoInstance() throws {
        try Readings(event: "DTSTART;VALUE=DATE:20920229", "RRULE:FREQ=YEARLY;COUNT=3")
            .expect(\.startText, ["2092-02-29", "2096-02-29", "2104-02-29"], on: Day.supported)
        try Readings(event: "DTSTART;VALUE=DATE:20240131", "RRULE:FREQ=MONTHLY;COUNT=3")
            .expect(\.startText, ["2024-01-31", "2024-03-31", "2024-05-31"])
    }

    @Test(arguments: [
        "FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30", "FREQ=SECONDLY;BYMONTH=4;BYMONTHDAY=31",
        "FREQ=DAILY;INTERVAL=7;BYDAY=TU", "FREQ=MONTHLY;BYDAY=MO;BYSETPOS=6",
    ])
    func aRuleThatNeverMatchesOccursOnce(rule: String) throws {
        try Readings(event: Self.start, "RRULE:\(rule)")
            .expect(\.startText, ["2024-03-04T09:00Z"], on: Day(2024, 1, 1)...Day(2124, 1, 1))
    }

    // MARK: Dates beside a timed start

    @Test func anAddedDateTakesTheSeriesTimeOfDay() throws {
        try Readings(event: "DTSTART;TZID=Europe/Berlin:20240304T090000", "RDATE;VALUE=DATE:20240704")
            .expect(\.startText, ["2024-03-04T08:00Z", "2024-07-04T07:00Z"], in: "Asia/Tokyo")
    }

    @Test func aRecurrenceIDThatIsADateTakesTheSeriesTimeOfDay() throws {
        let series = vevent("UID:a", "DTSTART;TZID=Europe/Berlin:20240304T090000", "RRULE:FREQ=DAILY;COUNT=2")
        let override = vevent("UID:a", "RECURRENCE-ID;VALUE=DATE:20240305", "DTSTART:20240305T150000Z")

        try Readings(vcalendar(series, override)).expect(\.startText, ["2024-03-04T08:00Z", "2024-03-05T15:00Z"])
    }

    @Test func anExcludedDateCoversItsWholeDayInTheSeriesZone() throws {
        let readings = try Readings(
            event: "DTSTART;TZID=Asia/Tokyo:20240304T010000", "RRULE:FREQ=DAILY;BYHOUR=1,23;COUNT=5",
            "EXDATE;VALUE=DATE:20240305")

        try readings.expect(\.startText, ["2024-03-03T16:00Z", "2024-03-04T14:00Z", "2024-03-05T16:00Z"])
    }

    // MARK: Where a series ends

    @Test(arguments: [
        ("UNTIL=20240307T040000Z", 3), ("UNTIL=20240307T035959Z", 2),
        ("UNTIL=20240306T200000", 3), ("UNTIL=20240306T195959", 2),
        ("UNTIL=20240306", 3), ("UNTIL=20240305", 2),
        ("UNTIL=20240306;COUNT=2", 2), ("UNTIL=20240305;COUNT=3", 2),
    ])
    func untilIsInclusiveAndInTheSeriesZone(end: String, count: Int) throws {
        let evenings = ["2024-03-05T04:00Z", "2024-03-06T04:00Z", "2024-03-07T04:00Z"]

        try Readings(event: "DTSTART;TZID=America/Los_Angeles:20240304T200000", "RRULE:FREQ=DAILY;\(end)")
            .expect(\.startText, Array(evenings.prefix(count)), in: "Asia/Tokyo")
    }

    // MARK: Times beside an all-day start

    @Test(arguments: [":20240305T230000Z", ":20240305T000000", ";TZID=Asia/Tokyo:20240305T010000"])
    func aTimedExceptionCountsByItsDateAsWritten(time: String) throws {
        let rule = "RRULE:FREQ=DAILY;COUNT=3"
        let override = vevent("UID:a", "RECURRENCE-ID\(time)", "DTSTART;VALUE=DATE:20240309")

        try Readings(event: Self.allDayStart, rule, "EXDATE\(time)")
            .expect(\.startText, ["2024-03-04", "2024-03-06"], in: "Europe/Berlin")
        try Readings(vcalendar(vevent("UID:a", Self.allDayStart, rule), override))
            .expect(\.startText, ["2024-03-04", "2024-03-06", "2024-03-09"], in: "Europe/Berlin")
    }

    @Test(arguments: ["20240305", "20240305T230000", "20240305T000000Z", "20240305T120000Z", "20240305T235959Z"])
    func untilCountsByItsDateAsWritten(until: String) throws {
        try Readings(event: Self.allDayStart, "RRULE:FREQ=DAILY;UNTIL=\(until)")
            .expect(\.startText, ["2024-03-04", "2024-03-05"], in: "Asia/Tokyo")
    }

    @Test(arguments: ["20240305T230000Z", "20240305T183000Z", "20240305T123000Z"])
    func anEasternMidnightInUTCMeansTheNextDate(until: String) throws {
        try Readings(event: Self.allDayStart, "RRULE:FREQ=DAILY;UNTIL=\(until)")
            .expect(\.startText, ["2024-03-04", "2024-03-05", "2024-03-06"], in: "America/New_York")
    }

    @Test(arguments: [
        ("Asia/Tokyo", "20240304T151500Z"), ("America/New_York", "20240306T045959Z"),
        ("America/New_York", "20240305T230000Z"),
    ])
    func aUTCUntilIsFirstMovedIntoTheZoneThatIsNamed(zone: String, until: String) throws {
        let rule = "RRULE:FREQ=DAILY;UNTIL=\(until)"
        let expected = ["2024-03-04", "2024-03-05"]

        try Readings(event: "DTSTART;VALUE=DATE;TZID=\(zone):20240304", rule).expect(\.startText, expected)
        try Readings(vcalendar("X-WR-TIMEZONE:\(zone)", vevent("UID:a", Self.allDayStart, rule)))
            .expect(\.startText, expected)
    }

    // MARK: Days that a month lacks

    @Test(arguments: [
        ("OMIT", ["2024-01-31", "2024-03-31", "2024-05-31", "2024-07-31"]),
        ("BACKWARD", ["2024-01-31", "2024-02-29", "2024-03-31", "2024-04-30"]),
        ("FORWARD", ["2024-01-31", "2024-03-01", "2024-03-31", "2024-05-01"]),
    ])
    func skipSaysWhatStandsInForAMissingDay(skip: String, days: [String]) throws {
        try Readings(event: "DTSTART;VALUE=DATE:20240131", "RRULE:RSCALE=GREGORIAN;FREQ=MONTHLY;SKIP=\(skip);COUNT=4")
            .expect(\.startText, days)
    }
}
