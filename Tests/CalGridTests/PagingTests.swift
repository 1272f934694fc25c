import CalDates
import CalGrid
import Testing

struct PagingTests {
    private let last: Day = Day(2014, 1, 31)

    @Test(arguments: DaySelection.Mode.allCases)
    func pagingLeavesTheSelectionAlone(mode: DaySelection.Mode) {
        var navigator = MonthNavigator(focus: last, selection: DaySelection(mode))
        navigator.tap(last)

        #expect(navigator.page(by: 1).transition != nil)
        #expect(navigator.focus == Day(2014, 2, 28))
        navigator.page(to: Month(2014, 3))
        #expect(navigator.focus == Day(2014, 3, 31))
        #expect(navigator.grid.month == Month(2014, 3))
        #expect(navigator.selection.days == [last])
    }

    @Test func pagingStopsAtTheLimits() {
        let limits = SelectionLimits(minimum: last - 40, maximum: last + 3)
        var navigator = MonthNavigator(focus: last, selection: DaySelection(limits: limits))

        navigator.page(by: .max)
        #expect(navigator.focus == last + 3)
        #expect(navigator.page(by: 1).transition == nil)
        navigator.page(by: .min)
        #expect(navigator.grid.month == Month(2013, 12))
    }

    @Test func aRestoredSelectionKeepsToItsModeAndLimits() {
        let days = [last + 4, last, last + 2]
        let limits = SelectionLimits(disabledDays: [last + 2])
        #expect(DaySelection(.single, days: days).days == [last])
        #expect(DaySelection(.multiple, days: days, limits: limits).days == [last, last + 4])
        #expect(DaySelection(.range, days: days, limits: limits).range == last...(last + 1))
        #expect(DaySelection(.range, days: days, anchor: last + 2).anchor == nil)
    }

    @Test func aRestoredRangeGoesOnFromItsAnchor() {
        var selection = DaySelection(.range, days: last...(last + 4), anchor: last + 4)
        selection.tap(last + 6)
        #expect(selection.range == (last + 4)...(last + 6))
    }
}
