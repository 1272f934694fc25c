import CalDates
import Foundation
import Testing

struct WallTimeTests {
    private let day = Day(1969, 12, 31)

    @Test func fieldsPastTheirRangeRunOn() {
        #expect(WallTime(day, hour: 23, minute: 61, second: -1).description == "1970-01-01T00:00:59")
        #expect(WallTime(day).adding(seconds: -1).description == "1969-12-30T23:59:59")
        #expect(WallTime(day, hour: 2) - WallTime(day - 1) == 26 * .hour)
        #expect(WallTime(day).adding(seconds: .max) > .endOfTime)
    }

    @Test func filesMayWriteTheEndOfTheDayAndALeapSecond() {
        #expect(WallTime(day, writtenHour: 24, minute: 0, second: 0) == WallTime(day + 1))
        #expect(WallTime(day, writtenHour: 23, minute: 59, second: 60) == WallTime(day + 1, second: -1))
        #expect(WallTime(day, writtenHour: 24, minute: 0, second: 1) == nil)
        #expect(WallTime(day, writtenHour: 9, minute: 60, second: 0) == nil)
    }

    @Test(arguments: ["2014-09-02", "2014-09-02T09:30", "2014-09-02T24:00:00", "2014-09-02T09:3x:00", "T09:30:00"])
    func malformedTextIsNoTime(text: String) {
        #expect(WallTime(text) == nil)
    }

    @Test func daysAndTimesAreCodedAsTheirText() throws {
        let json = Data(#"["1969-12-31T09:30:00"]"#.utf8)
        let times = [WallTime(day, hour: 9, minute: 30)]

        #expect(try JSONEncoder().encode(times) == json)
        #expect(try JSONDecoder().decode([WallTime].self, from: json) == times)
        #expect(throws: DecodingError.self) { try JSONDecoder().decode([Day].self, from: json) }
    }
}
