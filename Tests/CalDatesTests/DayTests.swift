import CalDates
import Foundation
import TestSupport
import Testing

struct DayTests {
    @Test(arguments: [1, 1580, 1896, 1968, 1996, 9992])
    func daysMatchCountingOneByOne(firstYear: Int) {
        let past = firstYear - 1
        // 1 January of the year 1 was a Monday, 719,162 days before 1970.
        var elapsed = past * 365 + past / 4 - past / 100 + past / 400
        for year in firstYear..<firstYear + 8 {
            var february = 28
            if year % 400 == 0 || (year % 4 == 0 && year % 100 != 0) {
                february = 29
            }

            for (month, length) in zip(1..., [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]) {
                #expect(Month(year, month).dayCount == length)
                for number in [1, 15, length] {
                    let day = Day(year, month, number)
                    #expect(day.number == elapsed + number - 1 - 719_162)
                    #expect(day.components == (year, month, number))
                    #expect(day.weekday.rawValue == (elapsed + number) % 7 + 1)
                    #expect(Day(day.description) == day)
                }
                elapsed += length
            }
        }
    }

    @Test func weekNumbersMatchFoundation() {
        var calendar = Calendar(identifier: .iso8601)
        calendar.timeZone = .gmt
        for day in (2000...2028).flatMap({ Day($0, 12, 26)...Day($0 + 1, 1, 8) }) {
            #expect(day.weekNumber() == calendar.component(.weekOfYear, from: day.noonUTC))
        }
    }

    @Test func weeksAndShortMonths() {
        #expect(Weekday.monday.advanced(by: -9) == .saturday)
        #expect(Weekday.friday.days(until: .monday) == 3)
        #expect(Day(2014, 9, 2).startOfWeek(firstWeekday: .saturday) == Day(2014, 8, 30))
        #expect(Month(2015, 2).weekCount(firstWeekday: .sunday) == 4)
        #expect(Month(2015, 2).weekCount(firstWeekday: .monday) == 5)
        #expect(Day(2016, 1, 31).adding(months: 1) == Day(2016, 2, 29))
    }

    @Test(arguments: ["2014-02-30", "0000-01-01", "2014-9-2", "14-009-002", "", "2014-09-0x"])
    func malformedTextIsNoDay(text: String) {
        #expect(Day(text) == nil)
    }

    @Test(arguments: CalendarSystem.allCases)
    func extremeArithmeticStopsAtTheLimit(system: CalendarSystem) {
        let day = Day(2014, 9, 2)
        #expect((day + .max).number == Day.limit)
        #expect((day - Int.max).number == -Day.limit)
        #expect(day.adding(months: .max, in: system) > day)
        #expect(day.adding(months: .min, in: system) < day)
    }
}
