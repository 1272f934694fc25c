import CalDates
import CalGrid
import Foundation
import TestSupport
import Testing

struct MonthGridTests {
    @Test func adjacentDaysAreMarked() {
        let cells = MonthGrid(Month(2014, 9), firstWeekday: .sunday).weeks.flatMap(\.cells)
        let leading = cells.filter { $0.placement == .leading }
        let trailing = cells.filter { $0.placement == .trailing }

        #expect(cells.map(\.number) == [31] + Array(1...30) + [1, 2, 3, 4])
        #expect(leading.map(\.day) == [Day(2014, 8, 31)])
        #expect(trailing.map(\.day) == Array(Day(2014, 10, 1)...Day(2014, 10, 4)))
    }

    @Test(arguments: Weekday.allCases) func gregorianMonthsMatchCounting(firstWeekday: Weekday) {
        // 1 January 1900 was a Monday.
        var weekdayOfFirst = Weekday.monday.rawValue
        var previousLength = 31
        var wrong: [Month] = []

        for year in 1900...2100 {
            for (index, length) in monthLengths(inYear: year).enumerated() {
                let leadingCount = (weekdayOfFirst - firstWeekday.rawValue + 7) % 7
                let trailingCount = (7 - (leadingCount + length) % 7) % 7
                var expected = Array((1...previousLength).suffix(leadingCount))
                expected += 1...length
                expected += (1...7).prefix(trailingCount)

                let grid = MonthGrid(Month(year, index + 1), firstWeekday: firstWeekday)
                if grid.weeks.flatMap(\.cells).map(\.number) != expected {
                    wrong.append(grid.month)
                }

                weekdayOfFirst = (weekdayOfFirst - 1 + length) % 7 + 1
                previousLength = length
            }
        }

        #expect(wrong == [])
    }

    @Test(arguments: CalendarSystem.allCases.dropFirst()) func noDayIsSkippedOrRepeated(system: CalendarSystem) {
        var month = Month(containing: Day(1900, 1, 1), in: system)
        var expectedDay = month.firstDay
        var wrong: [Month] = []

        while expectedDay < Day(2101, 1, 1) && wrong.isEmpty {
            let cells = MonthGrid(month).weeks.flatMap(\.cells).filter(\.isInMonth)
            for (index, cell) in cells.enumerated() {
                if cell.day != expectedDay || cell.number != index + 1 {
                    wrong.append(month)
                }
                expectedDay = expectedDay + 1
            }

            if !(5...31).contains(cells.count) {
                wrong.append(month)
            }
            month = month.next
        }

        #expect(wrong == [])
    }

    /// An instant in a zone with an odd history, and the cell that its day has.
    struct ZoneSample {
        let zone: String
        let seconds: Double
        let day: Day
        let row: Int
        let column: Int
    }

    @Test(arguments: [
        ZoneSample(zone: "America/Sao_Paulo", seconds: 1_541_300_400, day: Day(2018, 11, 4), row: 1, column: 0),
        ZoneSample(zone: "Pacific/Apia", seconds: 1_325_239_200, day: Day(2011, 12, 31), row: 4, column: 6),
        ZoneSample(zone: "Pacific/Kiritimati", seconds: 1_420_020_000, day: Day(2015, 1, 1), row: 0, column: 4),
    ])
    func oddZonesFindTheirCell(sample: ZoneSample) throws {
        let day = Day(Date(timeIntervalSince1970: sample.seconds), in: try Fixtures.zone(sample.zone))
        let grid = MonthGrid(Month(containing: day))

        #expect(day == sample.day)
        #expect(grid.cell(row: sample.row, column: sample.column)?.day == sample.day)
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

    private func monthLengths(inYear year: Int) -> [Int] {
        var lengths = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
        let isLeapYear = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
        if isLeapYear {
            lengths[1] = 29
        }
        return lengths
    }
}
