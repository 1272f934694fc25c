import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

/// It is Friday, 25 December 2026, 10:00 in Berlin.
struct TypedPhraseTests {
    /// What is typed as the start, with any end after a `|`, and the start and end in Berlin.
    private static let times: [String: String] = [
        "tomorrow 9:00-10:00": "2026-12-26T09:00 2026-12-26T10:00",
        "tomorrow 9:00 - 10:30": "2026-12-26T09:00 2026-12-26T10:30",
        "tomorrow 9:00–10:30": "2026-12-26T09:00 2026-12-26T10:30",
        "tomorrow from 9am to 5pm": "2026-12-26T09:00 2026-12-26T17:00",
        "9:00 to 10:30 tomorrow": "2026-12-26T09:00 2026-12-26T10:30",
        "2027-01-05 9:00-10:30": "2027-01-05T09:00 2027-01-05T10:30",
        "2-3pm": "2026-12-25T14:00 2026-12-25T15:00",
        "2:30-4 PM": "2026-12-25T14:30 2026-12-25T16:00",
        "11-1pm": "2026-12-25T11:00 2026-12-25T13:00",
        "12-2pm": "2026-12-25T12:00 2026-12-25T14:00",
        "9am-5": "2026-12-25T09:00 2026-12-25T17:00",
        "10-2am": "2026-12-25T22:00 2026-12-26T02:00",
        "10-noon": "2026-12-25T10:00 2026-12-25T12:00",
        "noon-2": "2026-12-25T12:00 2026-12-25T14:00",
        "8pm-midnight": "2026-12-25T20:00 2026-12-26T00:00",
        "22:00-2:00": "2026-12-25T22:00 2026-12-26T02:00",
        "2-4pm tomorrow": "2026-12-26T14:00 2026-12-26T16:00",
        "jan 5 2-4pm": "2027-01-05T14:00 2027-01-05T16:00",
        "2027-01-05T09:00-10:00": "2027-01-05T20:00 2027-01-05T21:00",
        "2027-01-05 09:00:00-05:00": "2027-01-05T15:00 2027-01-05T16:00",
        "2027-01-05 09:00 -0500": "2027-01-05T15:00 2027-01-05T16:00",
        "2027-01-05 9:00+02:00": "2027-01-05T08:00 2027-01-05T09:00",
        "2027-01-05T09:00/2027-01-06T10:00": "2027-01-05T09:00 2027-01-06T10:00",
        "today 20:00 to sunday 9:00": "2026-12-25T20:00 2026-12-27T09:00",
        "dec 30/jan 2": "2026-12-30 2027-01-02",

        "noon": "2026-12-25T12:00 2026-12-25T13:00",
        "tomorrow at noon": "2026-12-26T12:00 2026-12-26T13:00",
        "Noon on Monday": "2026-12-28T12:00 2026-12-28T13:00",
        "saturday midnight": "2026-12-27T00:00 2026-12-27T01:00",
        "3pm tomorrow": "2026-12-26T15:00 2026-12-26T16:00",
        "3 pm 5 jan": "2027-01-05T15:00 2027-01-05T16:00",
        "14:30 next friday": "2027-01-01T14:30 2027-01-01T15:30",
        "in 2 weeks": "2027-01-08 2027-01-08",
        "in a month": "2027-01-25 2027-01-25",
        "in 3 days at 9:00": "2026-12-28T09:00 2026-12-28T10:00",
        "2 days ago": "2026-12-23 2026-12-23",
        "+0d": "2026-12-25 2026-12-25",
        "+30m": "2029-06-25 2029-06-25",
        "now": "2026-12-25T10:00 2026-12-25T11:00",
        "+2h": "2026-12-25T12:00 2026-12-25T13:00",
        "-2h": "2026-12-25T08:00 2026-12-25T09:00",
        "+30min": "2026-12-25T10:30 2026-12-25T11:30",
        "+1h30m": "2026-12-25T11:30 2026-12-25T12:30",
        "in 20 minutes": "2026-12-25T10:20 2026-12-25T11:20",
        "in an hour": "2026-12-25T11:00 2026-12-25T12:00",
        "now|+3h": "2026-12-25T10:00 2026-12-25T13:00",

        "9:00 America/New_York": "2026-12-25T15:00 2026-12-25T16:00",
        "9am america/new_york tomorrow": "2026-12-26T15:00 2026-12-26T16:00",
        "tomorrow 9:00-11:00 America/Port-au-Prince": "2026-12-26T15:00 2026-12-26T17:00",
        "20:00 America/New_York|22:00": "2026-12-26T02:00 2026-12-26T04:00",
        "20:00 America/New_York|8:00 Europe/London": "2026-12-26T02:00 2026-12-26T09:00",
        "noon UTC": "2026-12-25T13:00 2026-12-25T14:00",

        "jan 5": "2027-01-05 2027-01-05",
        "dec 25": "2026-12-25 2026-12-25",
        "24th December": "2027-12-24 2027-12-24",
        "feb 29": "2028-02-29 2028-02-29",
        "tue 5 jan": "2027-01-05 2027-01-05",
        "fri 2026-12-25 9:00": "2026-12-25T09:00 2026-12-25T10:00",
        "jan 5 2026": "2026-01-05 2026-01-05",
        "dec 30|jan 2": "2026-12-30 2027-01-02",
        "2030-12-30|thu jan 2": "2030-12-30 2031-01-02",
        "2020-03-01 9:00|mar 2 10:00": "2020-03-01T09:00 2020-03-02T10:00",
        "next friday|sunday": "2027-01-01 2027-01-03",
        "20:00|2:00": "2026-12-25T20:00 2026-12-26T02:00",
        "9:00|0:00": "2026-12-25T09:00 2026-12-26T00:00",
        "2027-03-27 20:00|4:00": "2027-03-27T20:00 2027-03-28T04:00",
    ]

    private static let repetitions: [String: String] = [
        "every 2 weeks": "WEEKLY;INTERVAL=2",
        "Every Day": "DAILY",
        "every 3 days": "DAILY;INTERVAL=3",
        "every other month": "MONTHLY;INTERVAL=2",
        "every second week": "WEEKLY;INTERVAL=2",
        "quarterly": "MONTHLY;INTERVAL=3",
        "every year": "YEARLY",
        "mon,wed,fri": "WEEKLY;BYDAY=MO,WE,FR",
        "every Tuesday and Thursday": "WEEKLY;BYDAY=TU,TH",
        "tues, thurs": "WEEKLY;BYDAY=TU,TH",
        "mon-thu": "WEEKLY;BYDAY=MO,TU,WE,TH",
        "weekends": "WEEKLY;BYDAY=SA,SU",
        "every weekday": "WEEKLY;BYDAY=MO,TU,WE,TH,FR",
        "every other friday": "WEEKLY;INTERVAL=2;BYDAY=FR",
        "every 2 weeks on mondays": "WEEKLY;INTERVAL=2;BYDAY=MO",
        "last friday of the month": "MONTHLY;BYDAY=-1FR",
        "2nd tuesday of every month": "MONTHLY;BYDAY=2TU",
        "first and third monday of the month": "MONTHLY;BYDAY=1MO,3MO",
        "last day of the month": "MONTHLY;BYMONTHDAY=-1",
        "monthly on the 1st and 15th": "MONTHLY;BYMONTHDAY=1,15",
        "every 3 months on the last weekday": "MONTHLY;INTERVAL=3;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1",
    ]

    private let zone: Zone
    private let parser: DateParser
    private let editor: SeriesEditor

    init() throws {
        zone = try Fixtures.zone("Europe/Berlin")
        let now = zone.date(at: WallTime(Day(2026, 12, 25), hour: 10))
        parser = DateParser(now: now, zone: zone, zones: Fixtures.zones)
        editor = SeriesEditor(now: now, zone: zone)
    }

    private func typed(_ times: String, repeating pattern: String? = nil, system: CalendarSystem = .gregorian) throws
        -> TypedChanges
    {
        let parts = times.split(separator: "|").map(String.init)
        return TypedChanges(
            times: try TypedTimes(parsingStart: parts[0], end: parts.dropFirst().first, with: parser),
            repetition: try pattern.map { try TypedRepetition(parsing: $0, system: system) })
    }

    private func make(_ typed: TypedChanges) throws -> EventSeries {
        EventSeries(try editor.makeEvent("New", typed: typed))
    }

    private func shown(_ date: Date) -> String {
        String(zone.wallTime(at: date).description.dropLast(":00".count))
    }

    @Test(arguments: times)
    func startsAndEnds(text: String, expected: String) throws {
        let first = try #require(make(typed(text)).nominalOccurrence(in: zone))
        if first.isAllDay {
            #expect("\(first.days.lowerBound) \(first.days.upperBound)" == expected)
        } else {
            #expect("\(shown(first.start)) \(shown(first.end))" == expected)
        }
    }

    @Test func contradictionsAreRefused() {
        expectRefusal(.endBeforeStart, saying: "later end") { try make(typed("10:00|9:00")) }
        expectRefusal(.endBeforeStart, saying: "later end") { try make(typed("15:00-14:00")) }
        expectRefusal(.invalidEdit, saying: "is a Saturday") { try make(typed("dec 30|fri jan 2")) }
        expectRefusal(.invalidEdit, saying: "only one") { try make(typed("2-3pm|4pm")) }
    }

    @Test(arguments: repetitions)
    func repetitionPhrases(text: String, rule: String) throws {
        #expect(try TypedRepetition(parsing: text).rules?.map(\.description) == ["FREQ=" + rule])
    }

    @Test(arguments: [
        "", "every", "every 2", "every 2nd tuesday", "last friday", "friday of the month", "daily on mon",
    ])
    func unclearRepetitionsAreRefused(text: String) {
        expectRefusal(.unreadableRule, saying: "every 2 weeks") { try TypedRepetition(parsing: text) }
    }

    @Test(arguments: [
        ("2026-09-12", "RSCALE=HEBREW;FREQ=YEARLY", Day(2027, 10, 2)),
        ("2027-02-15", "RSCALE=HEBREW;FREQ=YEARLY;SKIP=FORWARD", Day(2028, 3, 6)),
    ])
    func aYearIsThatOfTheSystem(start: String, rule: String, second: Day) throws {
        let series = try make(typed(start, repeating: "yearly", system: .hebrew))
        #expect(series.main?.rules.map(\.description) == [rule])
        #expect(Array(series.occurrences(in: zone).prefix(2)).last?.days.lowerBound == second)
    }

    /// New York changes its clocks on 14 March, two weeks before Berlin.
    @Test func aSeriesKeepsTheZoneThatIsNamed() throws {
        func starts(_ series: EventSeries?) -> [String]? {
            series?.occurrences(in: zone).prefix(2).map { shown($0.start) }
        }
        let expected = ["2027-03-08T15:00", "2027-03-15T14:00"]
        #expect(try starts(make(typed("mar 8 9:00 America/New_York", repeating: "weekly"))) == expected)

        let local = try make(typed("mar 8 15:00", repeating: "weekly"))
        let edited = try editor.edit(local, at: nil, scope: .all, typed: typed("9:00 America/New_York"))
        #expect(starts(edited.series.first) == expected)
    }

    @Test func aLastDayIsTheNextFromTheStart() throws {
        var changes = try typed("2030-12-30")
        changes.repetition = try TypedRepetition(parsing: "daily", limit: .until(parser.end("jan 2")))
        #expect(try make(changes).main?.rules.first?.until == .allDay(Day(2031, 1, 2)))
    }

    @Test(arguments: ["jan 5": Day(2027, 1, 5), "dec 20": Day(2026, 12, 20), "monday": Day(2026, 12, 28)])
    func theLastDayOfAnOldSeriesIsNearToday(text: String, day: Day) throws {
        let series = try make(typed("2020-01-01", repeating: "daily"))
        let changes = TypedChanges(repetition: try TypedRepetition(parsing: nil, limit: .until(parser.end(text))))

        let edited = try editor.edit(series, at: nil, scope: .all, typed: changes)
        #expect(edited.series.first?.main?.rules.first?.until == .allDay(day))
    }

    @Test(arguments: [
        ("jan 31", "monthly", "last day of the month"), ("jan 29", "monthly", "last day of the month"),
        ("jan 29", "5th friday of the month", "last friday of the month"), ("feb 29", "yearly", "BYMONTHDAY=-1"),
        ("saturday", "weekdays", "first occurrence, on 2026-12-28"), ("+30m", nil, "+30min"),
        ("jan 28", "monthly", nil), ("jan 31", "last day of the month", nil), ("jan 31", "every 2 years", nil),
        ("+1m", nil, nil), ("in 30 months", nil, nil),
    ])
    func slipsGetAWarningWithARemedy(start: String, pattern: String?, remedy: String?) throws {
        let changes = try typed(start, repeating: pattern)
        let warnings = editor.warnings(about: changes, giving: try make(changes).main)

        guard let remedy else { return #expect(warnings == []) }
        #expect(warnings.map { $0.contains(remedy) } == [true], "\(warnings)")
    }
}
