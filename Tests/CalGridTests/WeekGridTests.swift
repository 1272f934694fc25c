import CalDates
import CalGrid
import Foundation
import Testing

struct WeekGridTests {
    private let blankEdges: MonthGrid = MonthGrid(Month(2014, 9), options: .init(showsAdjacentDays: false))

    @Test func aWeekOnItsOwnMarksTheNextMonthButShowsIt() {
        let week = WeekGrid(containing: september(30))

        #expect(week.days == september(28...34))
        #expect(week.cells.map(\.number) == [28, 29, 30, 1, 2, 3, 4])
        #expect(week.cells.map(\.isInMonth) == [true, true, true, false, false, false, false])
        #expect(week.cells.allSatisfy { !$0.isBlank })
    }

    @Test func weeksFromMondayHaveISONumbers() {
        let grid = MonthGrid(Month(2016, 1), firstWeekday: .monday)
        #expect(grid.weeks.map(\.number) == [53, 1, 2, 3, 4])
    }

    @Test func columnsRunTheOtherWayFromRightToLeft() {
        let grid = MonthGrid(Month(2014, 9), options: .rightToLeft)

        #expect(grid.title == "September 2014")
        #expect(grid.weekdays == [.saturday, .friday, .thursday, .wednesday, .tuesday, .monday, .sunday])
        #expect(grid.weekdaySymbols(.full).first == "Saturday")
        #expect(grid.position(of: september(1))?.column == 5)
        #expect(grid.cell(row: 0, column: 5)?.day == september(1))
    }

    @Test func placesOutsideTheGridHaveNoCell() {
        #expect(blankEdges.position(of: september(35)) == nil)
        #expect(blankEdges.cell(row: 5, column: 0) == nil)
        #expect(blankEdges.cell(row: 0, column: 7) == nil)
    }

    @Test func blankCellsCannotBeHit() {
        let geometry = GridGeometry(grid: blankEdges, size: CGSize(width: 70, height: 60), headerHeight: 10)

        #expect(geometry.day(at: CGPoint(x: 5, y: 15)) == nil)
        #expect(geometry.day(at: CGPoint(x: 15, y: 15)) == september(1))
        #expect(geometry.frame(of: september(40)) == nil)
        #expect(geometry.headerFrame(column: 99) == CGRect(x: 60, y: 0, width: 10, height: 10))
    }

    @Test func barsStopAtBlankCells() throws {
        let lanes = WeekLanes([september(-3...2)], in: blankEdges.weeks[0], maximumLanes: 1)
        let bar = try #require(lanes.bars.first)

        #expect(bar.columns == 1...2)
        #expect(bar.continuesBefore)
        #expect(lanes.hiddenCount(on: september(20)) == 0)
    }

    @Test func aRowOfBlankCellsHasNoBars() {
        let grid = MonthGrid(Month(2014, 9), options: .init(rows: .six, showsAdjacentDays: false))
        let rows = WeekLanes.lanes([september(25...45)], in: grid, maximumLanes: 2)

        #expect(rows.map(\.bars.count) == [0, 0, 0, 1, 1, 0])
    }
}
