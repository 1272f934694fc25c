import CalKit
import TestSupport
import Testing

/// The recurrence examples of RFC 5545, section 3.8.5.3, and of RFC 7529, section 4.3.
struct RFCExampleTests {
    /// A rule whose instances are at 09:00 in New York.
    struct Example: CustomTestStringConvertible {
        let rule: String
        /// The first of them is the start. For a rule that never ends, they are its first instances.
        let days: [Day]

        init(_ rule: String, _ months: [Day]...) {
            self.rule = rule
            days = months.flatMap { $0 }
        }

        var testDescription: String { rule }
    }

    private static let newYork: String = "America/New_York"

    private static func days(_ year: Int, _ month: Int, _ numbers: some Sequence<Int>) -> [Day] {
        numbers.map { Day(year, month, $0) }
    }

    private static func days(_ year: Int, _ month: Int, _ numbers: Int...) -> [Day] {
        days(year, month, numbers)
    }

    private static let daily: [Example] = [
        Example("FREQ=DAILY;COUNT=10", days(1997, 9, 2...11)),
        Example(
            "FREQ=DAILY;UNTIL=19971224T000000Z",
            days(1997, 9, 2...30), days(1997, 10, 1...31), days(1997, 11, 1...30), days(1997, 12, 1...23)),
        Example(
            "FREQ=DAILY;INTERVAL=2",
            days(1997, 9, stride(from: 2, through: 30, by: 2)), days(1997, 10, stride(from: 2, through: 30, by: 2)),
            days(1997, 11, stride(from: 1, through: 29, by: 2)), days(1997, 12, 1, 3)),
        Example("FREQ=DAILY;INTERVAL=10;COUNT=5", days(1997, 9, 2, 12, 22), days(1997, 10, 2, 12)),
        Example(
            "FREQ=DAILY;UNTIL=20000131T140000Z;BYMONTH=1",
            days(1998, 1, 1...31), days(1999, 1, 1...31), days(2000, 1, 1...31)),
    ]

    private static let weekly: [Example] = [
        Example(
            "FREQ=WEEKLY;COUNT=10", days(1997, 9, 2, 9, 16, 23, 30), days(1997, 10, 7, 14, 21, 28), days(1997, 11, 4)),
        Example(
            "FREQ=WEEKLY;UNTIL=19971224T000000Z",
            days(1997, 9, 2, 9, 16, 23, 30), days(1997, 10, 7, 14, 21, 28), days(1997, 11, 4, 11, 18, 25),
            days(1997, 12, 2, 9, 16, 23)),
        Example(
            "FREQ=WEEKLY;INTERVAL=2;WKST=SU",
            days(1997, 9, 2, 16, 30), days(1997, 10, 14, 28), days(1997, 11, 11, 25), days(1997, 12, 9, 23),
            days(1998, 1, 6, 20), days(1998, 2, 3, 17)),
        Example(
            "FREQ=WEEKLY;UNTIL=19971007T000000Z;WKST=SU;BYDAY=TU,TH",
            days(1997, 9, 2, 4, 9, 11, 16, 18, 23, 25, 30), days(1997, 10, 2)),
        Example(
            "FREQ=WEEKLY;COUNT=10;WKST=SU;BYDAY=TU,TH",
            days(1997, 9, 2, 4, 9, 11, 16, 18, 23, 25, 30), days(1997, 10, 2)),
        Example(
            "FREQ=WEEKLY;INTERVAL=2;UNTIL=19971224T000000Z;WKST=SU;BYDAY=MO,WE,FR",
            days(1997, 9, 1, 3, 5, 15, 17, 19, 29), days(1997, 10, 1, 3, 13, 15, 17, 27, 29, 31),
            days(1997, 11, 10, 12, 14, 24, 26, 28), days(1997, 12, 8, 10, 12, 22)),
        Example(
            "FREQ=WEEKLY;INTERVAL=2;COUNT=8;WKST=SU;BYDAY=TU,TH",
            days(1997, 9, 2, 4, 16, 18, 30), days(1997, 10, 2, 14, 16)),
        Example("FREQ=WEEKLY;INTERVAL=2;COUNT=4;BYDAY=TU,SU;WKST=MO", days(1997, 8, 5, 10, 19, 24)),
        Example("FREQ=WEEKLY;INTERVAL=2;COUNT=4;BYDAY=TU,SU;WKST=SU", days(1997, 8, 5, 17, 19, 31)),
    ]

    private static let monthly: [Example] = [
        Example(
            "FREQ=MONTHLY;COUNT=10;BYDAY=1FR",
            days(1997, 9, 5), days(1997, 10, 3), days(1997, 11, 7), days(1997, 12, 5), days(1998, 1, 2),
            days(1998, 2, 6), days(1998, 3, 6), days(1998, 4, 3), days(1998, 5, 1), days(1998, 6, 5)),
        Example(
            "FREQ=MONTHLY;UNTIL=19971224T000000Z;BYDAY=1FR",
            days(1997, 9, 5), days(1997, 10, 3), days(1997, 11, 7), days(1997, 12, 5)),
        Example(
            "FREQ=MONTHLY;INTERVAL=2;COUNT=10;BYDAY=1SU,-1SU",
            days(1997, 9, 7, 28), days(1997, 11, 2, 30), days(1998, 1, 4, 25), days(1998, 3, 1, 29),
            days(1998, 5, 3, 31)),
        Example(
            "FREQ=MONTHLY;COUNT=6;BYDAY=-2MO",
            days(1997, 9, 22), days(1997, 10, 20), days(1997, 11, 17), days(1997, 12, 22), days(1998, 1, 19),
            days(1998, 2, 16)),
        Example(
            "FREQ=MONTHLY;BYMONTHDAY=-3",
            days(1997, 9, 28), days(1997, 10, 29), days(1997, 11, 28), days(1997, 12, 29), days(1998, 1, 29),
            days(1998, 2, 26)),
        Example(
            "FREQ=MONTHLY;COUNT=10;BYMONTHDAY=2,15",
            days(1997, 9, 2, 15), days(1997, 10, 2, 15), days(1997, 11, 2, 15), days(1997, 12, 2, 15),
            days(1998, 1, 2, 15)),
        Example(
            "FREQ=MONTHLY;COUNT=10;BYMONTHDAY=1,-1",
            days(1997, 9, 30), days(1997, 10, 1, 31), days(1997, 11, 1, 30), days(1997, 12, 1, 31),
            days(1998, 1, 1, 31), days(1998, 2, 1)),
        Example(
            "FREQ=MONTHLY;INTERVAL=18;COUNT=10;BYMONTHDAY=10,11,12,13,14,15",
            days(1997, 9, 10...15), days(1999, 3, 10...13)),
        Example(
            "FREQ=MONTHLY;INTERVAL=2;BYDAY=TU",
            days(1997, 9, 2, 9, 16, 23, 30), days(1997, 11, 4, 11, 18, 25), days(1998, 1, 6, 13, 20, 27),
            days(1998, 3, 3, 10, 17, 24, 31)),
        Example(
            "FREQ=MONTHLY;BYDAY=SA;BYMONTHDAY=7,8,9,10,11,12,13",
            days(1997, 9, 13), days(1997, 10, 11), days(1997, 11, 8), days(1997, 12, 13), days(1998, 1, 10),
            days(1998, 2, 7), days(1998, 3, 7), days(1998, 4, 11), days(1998, 5, 9), days(1998, 6, 13)),
        Example(
            "FREQ=MONTHLY;COUNT=3;BYDAY=TU,WE,TH;BYSETPOS=3", days(1997, 9, 4), days(1997, 10, 7), days(1997, 11, 6)),
        Example(
            "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-2",
            days(1997, 9, 29), days(1997, 10, 30), days(1997, 11, 27), days(1997, 12, 30), days(1998, 1, 29),
            days(1998, 2, 26), days(1998, 3, 30)),
        Example(
            "FREQ=MONTHLY;BYMONTHDAY=15,30;COUNT=5", days(2007, 1, 15, 30), days(2007, 2, 15), days(2007, 3, 15, 30)),
    ]

    private static let yearly: [Example] = [
        Example(
            "FREQ=YEARLY;UNTIL=20000131T140000Z;BYMONTH=1;BYDAY=SU,MO,TU,WE,TH,FR,SA",
            days(1998, 1, 1...31), days(1999, 1, 1...31), days(2000, 1, 1...31)),
        Example(
            "FREQ=YEARLY;COUNT=10;BYMONTH=6,7",
            days(1997, 6, 10), days(1997, 7, 10), days(1998, 6, 10), days(1998, 7, 10), days(1999, 6, 10),
            days(1999, 7, 10), days(2000, 6, 10), days(2000, 7, 10), days(2001, 6, 10), days(2001, 7, 10)),
        Example(
            "FREQ=YEARLY;INTERVAL=2;COUNT=10;BYMONTH=1,2,3",
            days(1997, 3, 10), days(1999, 1, 10), days(1999, 2, 10), days(1999, 3, 10), days(2001, 1, 10),
            days(2001, 2, 10), days(2001, 3, 10), days(2003, 1, 10), days(2003, 2, 10), days(2003, 3, 10)),
        Example(
            "FREQ=YEARLY;INTERVAL=3;COUNT=10;BYYEARDAY=1,100,200",
            days(1997, 1, 1), days(1997, 4, 10), days(1997, 7, 19), days(2000, 1, 1), days(2000, 4, 9),
            days(2000, 7, 18), days(2003, 1, 1), days(2003, 4, 10), days(2003, 7, 19), days(2006, 1, 1)),
        Example("FREQ=YEARLY;BYDAY=20MO", days(1997, 5, 19), days(1998, 5, 18), days(1999, 5, 17)),
        Example("FREQ=YEARLY;BYWEEKNO=20;BYDAY=MO", days(1997, 5, 12), days(1998, 5, 11), days(1999, 5, 17)),
        Example(
            "FREQ=YEARLY;BYMONTH=3;BYDAY=TH",
            days(1997, 3, 13, 20, 27), days(1998, 3, 5, 12, 19, 26), days(1999, 3, 4, 11, 18, 25)),
        Example(
            "FREQ=YEARLY;BYDAY=TH;BYMONTH=6,7,8",
            days(1997, 6, 5, 12, 19, 26), days(1997, 7, 3, 10, 17, 24, 31), days(1997, 8, 7, 14, 21, 28),
            days(1998, 6, 4, 11, 18, 25), days(1998, 7, 2, 9, 16, 23, 30), days(1998, 8, 6, 13, 20, 27),
            days(1999, 6, 3, 10, 17, 24), days(1999, 7, 1, 8, 15, 22, 29), days(1999, 8, 5, 12, 19, 26)),
        Example(
            "FREQ=YEARLY;INTERVAL=4;BYMONTH=11;BYDAY=TU;BYMONTHDAY=2,3,4,5,6,7,8",
            days(1996, 11, 5), days(2000, 11, 7), days(2004, 11, 2)),
    ]

    /// Expects a series that starts at 09:00 in New York on `firstDay` to have these starts on that city's clocks.
    /// Of a rule that never ends, only the days up to the last of them are looked at.
    private func expect(
        _ starts: [WallTime],
        of rule: String,
        from firstDay: Day,
        _ otherLines: String...,
        sourceLocation: SourceLocation = #_sourceLocation
    ) throws {
        let start = "DTSTART;TZID=\(Self.newYork):\(firstDay.description.filter(\.isNumber))T090000"
        let readings = try Readings(vcalendar(component("VEVENT", ["UID:a", start, "RRULE:\(rule)"] + otherLines)))

        var lastDay = try #require(starts.last).day
        if rule.contains("COUNT=") || rule.contains("UNTIL=") {
            lastDay = Day.supported.upperBound
        }

        let zone = try Fixtures.zone(Self.newYork)
        try readings.expect(starts, sourceLocation: sourceLocation) { source in
            let agenda = try source.agenda(for: Day.supported.lowerBound...lastDay, in: zone)
            return agenda.occurrences.map { zone.wallTime(at: $0.start) }
        }
    }

    // MARK: RFC 5545

    @Test(arguments: daily + weekly + monthly + yearly)
    func aRuleOfDays(example: Example) throws {
        try expect(example.days.map { WallTime($0, hour: 9) }, of: example.rule, from: example.days[0])
    }

    @Test func everyFridayThe13th() throws {
        let fridays = [Day(1998, 2, 13), Day(1998, 3, 13), Day(1998, 11, 13), Day(1999, 8, 13), Day(2000, 10, 13)]

        try expect(
            fridays.map { WallTime($0, hour: 9) }, of: "FREQ=MONTHLY;BYDAY=FR;BYMONTHDAY=13", from: Day(1997, 9, 2),
            "EXDATE;TZID=America/New_York:19970902T090000")
    }

    @Test(arguments: [
        // The RFC lists 15:00 for the first rule too, but its UNTIL is 13:00 in New York. The second ends at 17:00.
        ("FREQ=HOURLY;INTERVAL=3;UNTIL=19970902T170000Z", ["09:00", "12:00"]),
        ("FREQ=HOURLY;INTERVAL=3;UNTIL=19970902T210000Z", ["09:00", "12:00", "15:00"]),
        ("FREQ=MINUTELY;INTERVAL=15;COUNT=6", ["09:00", "09:15", "09:30", "09:45", "10:00", "10:15"]),
        ("FREQ=MINUTELY;INTERVAL=90;COUNT=4", ["09:00", "10:30", "12:00", "13:30"]),
    ])
    func aRuleWithinOneDay(rule: String, times: [String]) throws {
        let starts = try times.map { try #require(WallTime("1997-09-02T\($0):00")) }

        try expect(starts, of: rule, from: Day(1997, 9, 2))
    }

    @Test(arguments: [
        "FREQ=DAILY;BYHOUR=9,10,11,12,13,14,15,16;BYMINUTE=0,20,40",
        "FREQ=MINUTELY;INTERVAL=20;BYHOUR=9,10,11,12,13,14,15,16",
    ])
    func every20MinutesOfTheWorkingDay(rule: String) throws {
        var starts: [WallTime] = []
        for day in Self.days(1997, 9, 2, 3) {
            for hour in 9...16 {
                starts += [0, 20, 40].map { WallTime(day, hour: hour, minute: $0) }
            }
        }

        try expect(starts, of: rule, from: Day(1997, 9, 2))
    }

    // MARK: RFC 7529

    @Test(arguments: [
        ("RSCALE=CHINESE;FREQ=YEARLY", ["2013-02-10", "2014-01-31", "2015-02-19", "2016-02-08", "2017-01-28"]),
        (
            "RSCALE=ETHIOPIC;FREQ=MONTHLY;BYMONTH=13",
            ["2013-09-06", "2014-09-06", "2015-09-06", "2016-09-06", "2017-09-06"]
        ),
        (
            "RSCALE=HEBREW;FREQ=YEARLY;BYMONTH=5L;BYMONTHDAY=8;SKIP=FORWARD",
            ["2014-02-08", "2015-02-27", "2016-02-17", "2017-03-06", "2018-02-23"]
        ),
        ("FREQ=YEARLY", ["2012-02-29", "2016-02-29"]),
        (
            "RSCALE=GREGORIAN;FREQ=YEARLY;SKIP=FORWARD",
            ["2012-02-29", "2013-03-01", "2014-03-01", "2015-03-01", "2016-02-29", "2017-03-01"]
        ),
    ])
    func aRuleInACalendarSystem(rule: String, days: [String]) throws {
        let lastDay = try #require(Day(days[days.count - 1]))
        let readings = try Readings(event: "DTSTART;VALUE=DATE:\(days[0].filter(\.isNumber))", "RRULE:\(rule)")

        try readings.expect(\.startText, days, on: Day.supported.lowerBound...lastDay)
    }
}
