import CalDates
import CalGrid
import Testing

struct NavigationTests {
    @Test func theDayOfTheMonthIsRemembered() {
        var navigator = MonthNavigator(focus: Day(2015, 1, 31))

        #expect(navigator.move(by: 1, .month).transition?.isAnimated == true)
        #expect(navigator.focus == Day(2015, 2, 28))

        #expect(navigator.move(by: 1, .month, isRepeat: true).transition?.isAnimated == false)
        #expect(navigator.selection.days == [Day(2015, 3, 31)])
    }

    @Test func aRangeFollowsTheFocusBetweenTaps() {
        var navigator = MonthNavigator(focus: september(1), selection: DaySelection(.range))

        navigator.tap(september(10))
        navigator.move(by: 1, .week)
        #expect(navigator.selection.range == september(10...17))

        navigator.tap(navigator.focus)
        navigator.move(by: 1, .day)
        #expect(navigator.selection.range == september(10...17))
    }

    @Test func limitsHoldInThePersianCalendar() {
        let limits = SelectionLimits(minimum: Day(2014, 3, 21), maximum: Day(2015, 3, 20))
        var navigator = MonthNavigator(focus: september(1), system: .persian, selection: .init(limits: limits))

        navigator.move(by: -1, .year)
        #expect(navigator.focus == limits.minimum)
        #expect(navigator.grid.month.number == 1)

        navigator.move(by: 20, .month)
        #expect(navigator.focus == limits.maximum)
        #expect(navigator.grid.month.number == 12)
    }

    @Test(arguments: CalendarSystem.allCases) func hugeMovesStopAtTheSupportedYears(system: CalendarSystem) {
        var navigator = MonthNavigator(focus: september(1), system: system)
        for step in MonthNavigator.Step.allCases {
            navigator.move(by: .max, step)
            #expect(navigator.focus == Day(9999, 12, 31))

            navigator.move(by: .min, step)
            #expect(navigator.focus == Day(1, 1, 1))
        }
    }

    @Test func aGreyDayFadesIntoItsMonth() throws {
        var navigator = MonthNavigator(focus: september(10))
        let change = navigator.tap(Day(2014, 10, 2))
        #expect(change.changedDays == [september(10), Day(2014, 10, 2)])

        let transition = try #require(change.transition)
        #expect(transition.direction == .forward)
        #expect(transition.rowsToSlide == 4)
        #expect(transition.sharedRow == 4)

        let rows = transition.frame(at: 0.5).rows
        #expect(rows.map(\.position) == [0, 1, 2, 3, 4, 2])
        #expect(rows.map(\.alpha) == [1, 1, 1, 1, 1, 0.5])
        #expect(rows.last?.week == navigator.grid.weeks[0])
        #expect(transition.frame(at: .nan) == transition.frame(at: -1))
    }

    @Test(arguments: MonthGrid.Rows.allCases) func transitionsStartAndEndOnTheirGrids(rows: MonthGrid.Rows) {
        let grids = MonthGrid.year(containing: Month(2015, 1), options: .init(rows: rows))
        for from in grids {
            for to in grids {
                let transition = MonthTransition(from: from, to: to)
                #expect(visibleWeeks(in: transition.frame(at: 0)) == from.weeks)
                #expect(visibleWeeks(in: transition.frame(at: 1)) == to.weeks)
            }
        }
    }

    @Test func pagingMakesAtMostTwoSheetsOfCells() {
        var navigator = MonthNavigator(focus: september(1), options: .init(rows: .six))
        var pool = ReusePool<Int>()
        var shown: [Int] = (0..<42).map { index in pool.dequeue { index } }

        for _ in 0..<1000 {
            navigator.move(by: 1, .month)
            let arriving: [Int] = navigator.grid.days.map { day in pool.dequeue { day.number } }
            pool.recycle(contentsOf: shown)
            shown = arriving
        }

        #expect(pool.createdCount == 84)
        #expect(Set(shown).count == 42)
    }

    /// The opaque weeks from the top. Of two in one place, that which is drawn last shows.
    private func visibleWeeks(in frame: MonthTransition.Frame) -> [WeekGrid] {
        var weekAtPosition: [Double: WeekGrid] = [:]
        for row in frame.rows where row.alpha == 1 {
            weekAtPosition[row.position] = row.week
        }
        return weekAtPosition.sorted { $0.key < $1.key }.map(\.value)
    }
}
