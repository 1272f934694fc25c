import CalDates
import CalGrid
import Testing

struct DragTests {
    @Test func aRangeStaysAsItIsOnceTheDragEnds() {
        var navigator = MonthNavigator(focus: september(1), selection: DaySelection(.range))
        navigator.beginDrag(at: september(12))
        navigator.drag(to: september(9))
        #expect(navigator.selection.anchor == september(12))

        navigator.endDrag()
        navigator.drag(to: september(20))
        #expect(navigator.selection.anchor == nil)
        #expect(navigator.selection.range == september(9...12))
    }

    @Test func aDragStopsBeforeAVetoedDay() {
        var selection = DaySelection(.range, limits: SelectionLimits(veto: { $0 == september(15) }))
        selection.beginDrag(at: september(10))

        #expect(selection.drag(to: september(20)).refusal == .vetoed)
        #expect(selection.range == september(10...14))
    }

    @Test func newLimitsKeepTheAnchorOfABackwardDrag() {
        var selection = DaySelection(.range)
        selection.beginDrag(at: september(20))
        selection.drag(to: september(10))

        selection.limits.maximumLength = 3
        #expect(selection.range == september(18...20))
        #expect(selection.anchor == september(20))
    }

    @Test func clearingReportsTheRemovedDaysOnce() {
        var selection = DaySelection(.multiple)
        selection.drag(to: september(7))
        selection.drag(to: september(3))

        let first = selection.clear()
        #expect(first.removed == [september(3...3), september(7...7)])
        #expect(!first.isEmpty)

        let second = selection.clear()
        #expect(second.isEmpty)
    }

    @Test func aRangeIsOpenWhereItGoesOnInTheNextRow() throws {
        var selection = DaySelection(.range)
        selection.beginDrag(at: september(7))
        selection.drag(to: september(16))
        let week = WeekGrid(containing: september(7))

        let start = try #require(selection.shape(of: september(7), in: week))
        #expect(start.endsOnLeft)
        #expect(start.isAtLeftEdge)

        let endOfRow = try #require(selection.shape(of: september(13), in: week))
        #expect(endOfRow.place == .middle)
        #expect(!endOfRow.endsOnRight)
        #expect(endOfRow.isAtRightEdge)

        #expect(selection.shape(of: september(14), in: week) == nil)
        #expect(selection.shape(of: september(6), in: week) == nil)
    }
}
