import CalDates
import Foundation
import TestSupport
import Testing

/// It is Friday, 25 December 2026, 10:00 in Berlin.
struct TypedTimeTests {
    private let zone: Zone
    private let parser: DateParser

    init() throws {
        zone = try Fixtures.zone("Europe/Berlin")
        let now = zone.date(at: WallTime(Day(2026, 12, 25), hour: 10))
        parser = DateParser(now: now, zone: zone, zones: Fixtures.zones)
    }

    @Test(arguments: [
        "next week": "2026-12-27 2027-01-02",
        "this week": "2026-12-20 2026-12-26",
        "next month": "2027-01-01 2027-01-31",
        "2014/09": "2014-09-01 2014-09-30",
        "2014/09/02": "2014-09-02 2014-09-02",
        "2014-09-02/2014-09-05": "2014-09-02 2014-09-05",
        "2014/09/02/2014/09/05": "2014-09-02 2014-09-05",
        "2014-09/2014-11": "2014-09-01 2014-11-30",
        "today/tomorrow": "2026-12-25 2026-12-26",
        "dec 28/jan 5": "2026-12-28 2027-01-05",
        "dec 28 / jan 5": "2026-12-28 2027-01-05",
        "monday to friday": "2026-12-28 2027-01-01",
        "2026-12-01/saturday": "2026-12-01 2026-12-26",
        "now": "2026-12-25 2026-12-25 from 10:00",
        "now/tomorrow": "2026-12-25 2026-12-26 from 10:00",
        "today 14:00": "2026-12-25 2026-12-25 from 14:00",
        "tomorrow 9:00-12:00": "2026-12-26 2026-12-26 from 09:00 to 12:00",
        "22:00-2:00": "2026-12-25 2026-12-26 from 22:00 to 02:00",
        "today/tomorrow noon": "2026-12-25 2026-12-26 to 12:00",
    ])
    func spans(text: String, expected: String) throws {
        let span = try parser.span(text)

        var shown = "\(span.days.lowerBound) \(span.days.upperBound)"
        if let start = span.start {
            shown += " from " + zone.wallTime(at: start).hourAndMinute
        }
        if let end = span.end {
            shown += " to " + zone.wallTime(at: end).hourAndMinute
        }
        #expect(shown == expected)
    }

    @Test(arguments: ["12/25", "2014/13", "2014-09-05/2014-09-02", "today/soon", "10:00-9:00", "1/5/2027", "/", ""])
    func badSpans(text: String) {
        #expect(throws: DateError.self) { try parser.span(text) }
    }

    @Test func aWeekStartsAsTheLocaleSays() throws {
        let german = DateParser(
            now: zone.date(at: WallTime(parser.today)), zone: zone, locale: .init(identifier: "de_DE"))
        #expect(try german.span("next week").days == Day(2026, 12, 28)...Day(2027, 1, 3))
    }

    @Test(arguments: [
        ("de_DE", "5.1.2027", Day(2027, 1, 5)), ("en_GB", "1/5/2027", Day(2027, 5, 1)),
        ("en_US", "1/5/2027", Day(2027, 1, 5)), ("en_US", "13/5/2027", Day(2027, 5, 13)),
        ("C", "1/5/2027", nil), ("ja_JP", "1/5/2027", nil),
    ])
    func dayAndMonthAreInTheOrderOfTheLocale(locale: String, text: String, day: Day?) throws {
        let local = DateParser(now: Date(timeIntervalSince1970: 0), zone: zone, locale: .init(identifier: locale))
        guard let day else {
            let error = #expect(throws: DateError.self) { try local.start(text) }
            #expect(error?.description.contains("2027-05-01 for 1 May 2027 or 2027-01-05") == true)
            return
        }
        #expect(try local.start(text).start.day == day)
    }

    @Test(arguments: [
        "mon 5 jan": "5 January 2027 is a Tuesday", "Sat 25 Dec 2026 9:00": "is a Friday",
        "thu 2026-12-25": "is a Friday",
        "9:00 America/New_Yrok": "did you mean America/New_York", "tomorrow UTC": "as a time", "9:00 EST": "as a",
        "9:00-0500": "as a time", "9:00Z UTC": "as a time", "feb 30": "28 days", "in 2 moons": "as a date",
        "+9999999h+": "as a date", "in 99999 years": "out of range",
    ])
    func badStarts(text: String, words: String) {
        let error = #expect(throws: DateError.self) { try parser.start(text) }
        #expect(error?.description.contains(words) == true)
    }

    @Test func aRangeIsNoEnd() {
        #expect(#expect(throws: DateError.self) { try parser.end("9:00-10:00") }?.kind == .ambiguous)
    }

    @Test(arguments: ["dec 20": Day(2026, 12, 20), "jan 5": Day(2027, 1, 5), "last friday": Day(2026, 12, 18)])
    func anOccurrenceIsNotLookedForLongAgo(text: String, day: Day) throws {
        #expect(try parser.occurrence(text).day == day)
    }

    @Test func aParserWithNoTimeOfDayCannotCountFromNow() {
        #expect(throws: DateError.self) { try DateParser(today: parser.today).moment("+2h") }
    }

    @Test func hoursFromNowAreExactWhenTheClocksGoBack() throws {
        let now = zone.date(at: WallTime(Day(2026, 10, 25), hour: 2, minute: 30))
        let later = try DateParser(now: now, zone: zone).moment("+1h")
        #expect(later.date(in: zone, defaultDay: parser.today) == now + 3600)
    }
}
