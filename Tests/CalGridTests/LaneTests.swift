import CalDates
import CalGrid
import TestSupport
import Testing

struct LaneTests {
    private let grid: MonthGrid = MonthGrid(Month(2014, 9))

    @Test func aFullDayKeepsItsLastLaneFree() {
        let lanes = WeekLanes([5...9, 9...11, 9...9, 12...20].map(september), in: grid.weeks[1], maximumLanes: 2)

        #expect(lanes.bars.map(\.index) == [0, 3])
        #expect(lanes.bars.map(\.columns) == [0...2, 5...6])
        #expect(lanes.bars.map(\.continuesBefore) == [true, false])
        #expect(lanes.bars.map(\.continuesAfter) == [false, true])
        #expect(september(8...14).map(lanes.hiddenCount) == [0, 2, 1, 1, 0, 0, 0])
    }

    @Test func anEventKeepsItsLaneInTheNextRow() {
        let rows = WeekLanes.lanes([1...4, 3...10, 8...8].map(september), in: grid, maximumLanes: .max)
        #expect(rows.map { $0.bars.map(\.lane) } == [[0, 1], [1, 0], [], [], []])
    }

    @Test func everyEventIsShownOrCounted() {
        var random = SeededGenerator(seed: 7)
        let grids = [grid, MonthGrid(grid.month, options: .rightToLeft)]

        for round in 0..<100 {
            let grid = grids[round % grids.count]
            let starts = (0..<20).map { _ in random.int(-5...35) }
            let spans = starts.map { start in september(start...start + random.int(0...9)) }
            let laneCount = random.int(-1...6)
            let rows = WeekLanes.lanes(spans, in: grid, maximumLanes: laneCount)

            for (week, row) in zip(grid.weeks, rows) {
                for (column, cell) in week.cellsFromLeft.enumerated() {
                    let usedLanes = row.bars.filter { $0.columns.contains(column) }.map(\.lane)
                    let hiddenCount = row.hiddenCount(on: cell.day)
                    let eventCount = spans.count { $0.contains(cell.day) }
                    #expect(Set(usedLanes).count + hiddenCount == eventCount)

                    let lanesKeptFree = min(hiddenCount, 1)
                    #expect(usedLanes.allSatisfy { $0 < laneCount - lanesKeptFree })
                }
            }
        }
    }

    @Test func clustersHaveTheirOwnColumnCounts() {
        let places = TimeColumns.arrange([10..<12, 9..<11, 11..<13, 13..<14, 20..<20, 20..<20, Int.max..<Int.max])
        #expect(places.map(\.column) == [1, 0, 0, 0, 0, 1, 0])
        #expect(places.map(\.columnCount) == [2, 2, 2, 1, 2, 2, 1])
    }

    @Test func columnsAreReusedInOrder() {
        let places = TimeColumns.arrange((0..<5000).map { $0..<$0 + 100 })
        #expect(places.map(\.column) == (0..<5000).map { $0 % 100 })
        #expect(Set(places.map(\.columnCount)) == [100])
    }
}
