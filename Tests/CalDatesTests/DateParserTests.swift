import CalDates
import Foundation
import TestSupport
import Testing

struct DateParserTests {
    private let parser = DateParser(today: Day(2014, 9, 2))

    @Test(arguments: [
        "2014-09-02": 0, "2014-9-2": 0, "2014/09/02": 0, "20140902": 0, "2 Sep 2014": 0, "September 3rd, 2014": 1,
        "today": 0, "Tomorrow": 1, "friday": 3, "next tuesday": 7, "last tuesday": -7, "+3d": 3, "-2w": -14,
        "+1m": 30, "13/09/2014": 11, "9.13.2014": 11, "9/9/2014": 7, "-1y": -365, "last week": -7,
        "this tuesday": 0, "Wed 3 Sep": 1,
    ])
    func days(text: String, offset: Int) throws {
        #expect(try parser.day(text) == parser.today + offset)
    }

    @Test func periods() throws {
        #expect(try parser.period("sep 2014") == .month(Month(2014, 9)))
        #expect(try parser.period("next month") == .month(Month(2014, 10)))
        #expect(try parser.period("2015") == .year(2015))
        #expect(try parser.period("last year") == .year(2013))
        #expect(try parser.period("2014-09") == .month(Month(2014, 9)))
        #expect(try parser.period("9/2014") == .month(Month(2014, 9)))
        #expect(throws: DateError.self) { try parser.day("2014-09") }
    }

    @Test func aYearHasTheMonthsOfTheSystemsYearThatHoldsItsMiddle() {
        #expect(
            DateParser.Period.year(2014).months(in: .hebrew)
                == Month(containing: Day(2014, 1, 1), in: .hebrew).monthsOfYear)
        #expect(DateParser.Period.day(parser.today).months(in: .gregorian) == [Month(2014, 9)])
    }

    @Test(arguments: ["9": 9 * 3600, "0930": 34_200, "9:30PM": 77_400, "24:00": 86_400, "00:00:01.5": 1])
    func timesOfDay(text: String, seconds: Int) throws {
        #expect(try DateParser.timeOfDay(text) == seconds)
    }

    @Test(arguments: ["", "24:01", "13pm", "0am", "9:60", "930", "9:30Z", "9:30+24", "9:30x1", "1:2:3:4"])
    func badTimesOfDay(text: String) {
        #expect(throws: DateError.self) { try DateParser.timeOfDay(text) }
    }

    @Test func daysAndWeeksAreKeptApartFromHours() throws {
        let length = try DateParser.length("1 week 2d 25h 5s")
        #expect(length.days == 9)
        #expect(length.seconds == 25 * 3600 + 5)
    }

    @Test(arguments: [
        "2014-09-02T09:30": "09:30", "2014-09-02 9:30pm": "21:30", "12am": "00:00", "2 Sep 2014 at 12pm": "12:00",
        "2014-09-02T09:30:00+02:00": "07:30", "20140902T093000Z": "09:30", "9:30-0130": "11:00",
    ])
    func moments(text: String, time: String) throws {
        let date = try parser.moment(text).date(in: .utc, defaultDay: parser.today)
        #expect(Zone.utc.timestamp(for: date) == "2014-09-02T\(time):00+00:00")
    }

    @Test(arguments: ["90m", "1h30m", "1:30", "PT1H30M"])
    func lengths(text: String) throws {
        #expect(try DateParser.seconds(text) == 5400)
    }

    @Test(arguments: ["", "P1M", "90", "1:60", "-5m", ":", "12345678h", "1:2:3:4", "3 moons"])
    func badLengths(text: String) {
        #expect(throws: DateError.self) { try DateParser.seconds(text) }
    }

    @Test(arguments: [
        "03/04/2014": DateError.Kind.ambiguous, "2014-02-30": .noSuchDate, "2014-13-01": .noSuchDate,
        "0000-01-01": .noSuchDate, "10000-01-01": .noSuchDate, "+9223372036854775807y": .noSuchDate,
        "": .unreadable, "-": .unreadable, "soon": .unreadable, "2014-09-02T25:00": .unreadable,
        "31/02/2014": .noSuchDate, "2 3 Sep": .unreadable, "Sep 2014 2015": .unreadable, "next time": .unreadable,
    ])
    func errors(text: String, kind: DateError.Kind) {
        let error = #expect(throws: DateError.self) { try parser.moment(text) }
        #expect(error?.kind == kind)
    }
}
