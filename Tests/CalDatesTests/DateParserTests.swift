import CalDates
import Foundation
import TestSupport
import Testing

struct DateParserTests {
    private let parser: DateParser = DateParser(today: Day(2014, 9, 2))

    @Test(arguments: [
        "2014-09-02": 0, "2014-9-2": 0, "2014/09/02": 0, "20140902": 0, "2 Sep 2014": 0, "September 3rd, 2014": 1,
        "today": 0, "Tomorrow": 1, "friday": 3, "next tuesday": 7, "last tuesday": -7, "+3d": 3, "-2w": -14,
        "+1m": 30, "13/09/2014": 11,
    ])
    func days(text: String, offset: Int) throws {
        #expect(try parser.day(text) == parser.today + offset)
    }

    @Test func periods() throws {
        #expect(try parser.period("sep 2014") == .month(Month(2014, 9)))
        #expect(try parser.period("next month") == .month(Month(2014, 10)))
        #expect(try parser.period("2015") == .year(2015))
    }

    @Test(arguments: [
        "2014-09-02T09:30": "09:30", "2014-09-02 9:30pm": "21:30", "12am": "00:00", "2 Sep 2014 at 12pm": "12:00",
        "2014-09-02T09:30:00+02:00": "07:30", "20140902T093000Z": "09:30",
    ])
    func moments(text: String, time: String) throws {
        let date = try parser.moment(text).date(in: .utc, defaultDay: parser.today)
        #expect(Zone.utc.timestamp(for: date) == "2014-09-02T\(time):00+00:00")
    }

    @Test(arguments: ["90m", "1h30m", "1:30", "PT1H30M"])
    func lengths(text: String) throws {
        #expect(try DateParser.seconds(text) == 5400)
    }

    @Test(arguments: ["", "P1M", "90", "1:60", "-5m", ":"])
    func badLengths(text: String) {
        #expect(throws: DateError.self) { try DateParser.seconds(text) }
    }

    @Test(arguments: [
        "03/04/2014": DateError.Kind.ambiguous, "2014-02-30": .noSuchDate, "2014-13-01": .noSuchDate,
        "0000-01-01": .noSuchDate, "10000-01-01": .noSuchDate, "+9223372036854775807y": .noSuchDate,
        "": .unreadable, "-": .unreadable, "soon": .unreadable, "2014-09-02T25:00": .unreadable,
    ])
    func errors(text: String, kind: DateError.Kind) {
        #expect(#expect(throws: DateError.self) { try parser.moment(text) }?.kind == kind)
    }
}
