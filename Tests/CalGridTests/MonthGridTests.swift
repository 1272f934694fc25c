import CalDates
import CalGrid
import Foundation
import TestSupport
import Testing

struct MonthGridTests {
    @Test func adjacentDaysAreMarked() {
        let cells = MonthGrid(Month(2014, 9), firstWeekday: .sunday).weeks.flatMap(\.cells)
        #expect(cells.map(\.number) == [31] + Array(1...30) + [1, 2, 3, 4])
        #expect(cells.filter { $0.placement == .leading }.map(\.day) == [Day(2014, 8, 31)])
        #expect(cells.filter { $0.placement == .trailing }.map(\.day) == Array(Day(2014, 10, 1)...Day(2014, 10, 4)))
    }

    @Test(arguments: Weekday.allCases) func gregorianMonthsMatchCounting(firstWeekday: Weekday) {
        // 1 January 1900 was a Monday.
        var (weekday, previousLength) = (2, 31)
        var wrong: [Month] = []
        for year in 1900...2100 {
            let february = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28
            for (index, length) in [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31].enumerated() {
                let leading = (weekday - firstWeekday.rawValue + 7) % 7
                var expected: [Int] = (0..<leading).map { previousLength - leading + 1 + $0 }
                expected += 1...length
                expected += (0..<(7 - expected.count % 7) % 7).map { $0 + 1 }
                let grid = MonthGrid(Month(year, index + 1), firstWeekday: firstWeekday)
                if grid.weeks.flatMap(\.cells).map(\.number) != expected { wrong.append(grid.month) }
                (weekday, previousLength) = ((weekday - 1 + length) % 7 + 1, length)
            }
        }
        #expect(wrong == [])
    }

    @Test(arguments: CalendarSystem.allCases.dropFirst()) func noDayIsSkippedOrRepeated(system: CalendarSystem) {
        var month = Month(containing: Day(1900, 1, 1), in: system)
        var next = month.firstDay
        var wrong: [Month] = []
        while next < Day(2101, 1, 1) && wrong.isEmpty {
            var count = 0
            for week in MonthGrid(month).weeks {
                for cell in week.cells where cell.isInMonth {
                    count += 1
                    if cell.day != next || cell.number != count { wrong.append(month) }
                    next = next + 1
                }
            }
            if !(5...31).contains(count) { wrong.append(month) }
            month = month.next
        }
        #expect(wrong == [])
    }

    @Test(arguments: [
        ("America/Sao_Paulo", 1_541_300_400.0, Day(2018, 11, 4), 1, 0),
        ("Pacific/Apia", 1_325_239_200.0, Day(2011, 12, 31), 4, 6),
        ("Pacific/Kiritimati", 1_420_020_000.0, Day(2015, 1, 1), 0, 4),
    ])
    func oddZonesFindTheirCell(zone: String, seconds: Double, expected: Day, row: Int, column: Int) throws {
        let day = Day(Date(timeIntervalSince1970: seconds), in: try Fixtures.zone(zone))
        let grid = MonthGrid(Month(containing: day))
        #expect(day == expected)
        #expect(grid.cell(row: row, column: column)?.day == expected)
        #expect(grid.weeks.flatMap(\.cells).map(\.day) == Array(grid.days))
    }

    @Test func february2015HasFourRows() {
        #expect(MonthGrid(Month(2015, 2), firstWeekday: .sunday).weeks.count == 4)
        #expect(MonthGrid(Month(2015, 2), firstWeekday: .monday).weeks.count == 5)
        #expect(MonthGrid(Month(2015, 2), options: .init(rows: .six)).days == Day(2015, 2, 1)...Day(2015, 3, 14))
    }

    @Test func theThirteenthCopticMonthFitsOneRow() {
        let grid = MonthGrid(Month(containing: Day(2014, 9, 8), in: .coptic), firstWeekday: .saturday)
        #expect(grid.weeks.map { $0.cells.map(\.number) } == [[1, 2, 3, 4, 5, 1, 2]])
    }
}
