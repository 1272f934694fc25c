import CalDates
import CalGrid
import Testing

struct MonthGridTests {
    @Test func adjacentDaysAreMarked() {
        let cells = MonthGrid(Month(2014, 9), firstWeekday: .sunday).weeks.flatMap(\.cells)
        #expect(cells.map(\.number) == [31] + Array(1...30) + [1, 2, 3, 4])
        #expect(cells.filter { $0.placement == .leading }.map(\.day) == [Day(2014, 8, 31)])
        #expect(cells.filter { $0.placement == .trailing }.map(\.day) == Array(Day(2014, 10, 1)...Day(2014, 10, 4)))
    }
}
