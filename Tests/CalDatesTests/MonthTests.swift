import CalDates
import Foundation
import TestSupport
import Testing

struct MonthTests {
    @Test(arguments: CalendarSystem.allCases)
    func jumpingMatchesStepping(system: CalendarSystem) {
        let first = Month(containing: Day(2011, 3, 9), in: system)
        var month = first
        for count in 1...40 {
            #expect(month.next.firstDay == month.lastDay + 1)
            month = month.next
            #expect(first.advanced(by: count) == month)
            #expect(month.advanced(by: -count) == first)
            #expect(first.distance(to: month) == count)
        }

        for count in [-1500, 777, 2400] {
            #expect(first.advanced(by: count).next == first.advanced(by: count + 1))
            #expect(first.distance(to: first.advanced(by: count)) == count)
        }
    }

    @Test(arguments: CalendarSystem.allCases)
    func yearsHoldTheirMonthsInOrder(system: CalendarSystem) {
        for year in [1989, 2014, 2023, 2033, 2057] {
            let month = Month(containing: Day(year, 9, 28), in: system)
            let months = month.monthsOfYear
            #expect(months.contains(month))
            #expect(months.filter { !$0.isLeap }.map(\.number) == Array(1...system.monthNumberCount))
            #expect(months.last?.next == month.adding(years: 1).monthsOfYear.first)
        }
    }

    @Test func hebrewMatchesFoundation() {
        var calendar = Calendar(identifier: .hebrew)
        calendar.timeZone = .gmt

        var random = SeededGenerator(seed: 1)
        for _ in 0..<1000 {
            let day = Day(1700, 1, 1) + random.int(0...200_000)
            let month = Month(containing: day, in: .hebrew)
            // Foundation starts these years a day late: it postpones a Sunday new moon twice.
            guard ![5462, 5560, 5807].contains(where: { $0 == month.year || $0 == month.year + 1 }) else { continue }
            #expect(calendar.component(.day, from: day.noonUTC) == day - month.firstDay + 1, "\(month)")
            #expect(calendar.component(.year, from: day.noonUTC) == month.year)
        }
    }

    @Test(arguments: [
        (CalendarSystem.hebrew, "2014-09-25", "hebrew 5775-01", 30), (.hebrew, "2024-02-10", "hebrew 5784-05L", 30),
        (.hebrew, "2046-10-01", "hebrew 5807-01", 30), (.chinese, "2023-03-22", "chinese 0040-02L", 29),
        (.persian, "2014-03-21", "persian 1393-01", 31), (.coptic, "2014-09-06", "coptic 1730-13", 5),
    ])
    func knownMonths(system: CalendarSystem, first: String, name: String, length: Int) throws {
        let month = Month(containing: try #require(Day(first)) + 3, in: system)
        #expect(month.firstDay.description == first)
        #expect(month.description == name)
        #expect(month.dayCount == length)
    }

    @Test func aMissingLeapMonthHasAStandIn() {
        let adarOne = Month(containing: Day(2024, 2, 20), in: .hebrew)
        #expect(adarOne.adding(years: 1).description == "hebrew 5785-06")
        #expect(adarOne.adding(years: 3).description == "hebrew 5787-05L")

        let secondAgain = Month(containing: Day(2023, 4, 1), in: .chinese)
        #expect(secondAgain.adding(years: 1).description == "chinese 0041-02")
    }

    @Test func monthsSortAndSurviveCoding() throws {
        let months = [Month(2014, 9), Month(containing: Day(2024, 2, 20), in: .hebrew)]
        #expect(months.reversed().sorted() == months)
        #expect(try JSONDecoder().decode([Month].self, from: JSONEncoder().encode(months)) == months)
    }
}
