import CalDates
import CalGrid
import TestSupport
import Testing

struct SelectionTests {
    @Test func aRangeStopsAtItsLimits() {
        var selection = DaySelection(.range, limits: SelectionLimits(disabledDays: [september(5)], maximumLength: 7))
        selection.tap(september(10))
        #expect(selection.drag(to: september(30)).refusal == .tooLong)
        #expect(selection.range == september(10...16))
        let change = selection.tap(september(2))
        #expect(change.refusal == .disabled)
        #expect(change.added == [september(6...9)] && change.removed == [september(11...16)])
        #expect(change.reshaped == [september(10)])
        selection.limits.minimum = september(8)
        #expect(selection.range == september(8...10))
    }

    @Test func multipleTapsToggleUpToTheCount() {
        var selection = DaySelection(.multiple, limits: SelectionLimits(maximumCount: 2))
        #expect([3, 1, 5, 3, 7].map { selection.tap(september($0)).refusal } == [nil, nil, .tooMany, nil, nil])
        #expect(selection.days == [september(1), september(7)])
    }

    @Test func theEndsOfARangeSwapFromRightToLeft() throws {
        var selection = DaySelection(.range)
        for day in [10, 13] { selection.tap(september(day)) }
        let week = MonthGrid(Month(2014, 9), options: .rightToLeft).weeks[1]
        let first = try #require(selection.shape(of: september(10), in: week))
        let last = try #require(selection.shape(of: september(13), in: week))
        #expect(first.place == .first && first.endsOnRight && !first.endsOnLeft && !first.isAtLeftEdge)
        #expect(last.place == .last && last.endsOnLeft && last.isAtLeftEdge && !last.isAtRightEdge)
    }

    @Test(arguments: DaySelection.Mode.allCases) func randomInputKeepsTheRules(mode: DaySelection.Mode) {
        var random = SeededGenerator(seed: 4)
        var navigator = MonthNavigator(focus: september(10), selection: DaySelection(mode))
        for step in 0..<1500 {
            if step % 30 == 0 {
                navigator.selection.limits = SelectionLimits(
                    minimum: september(random.int(-5...10)), maximum: september(random.int(8...45)),
                    disabledDays: [september(random.int(0...40))], maximumCount: random.int(-1...6),
                    maximumLength: random.int(-1...12), veto: { $0.number % 17 == 0 })
            }
            let (old, day) = (navigator, september(random.int(-10...50)))
            let change: NavigationChange =
                switch random.int(0...5) {
                case 0: navigator.go(to: day)
                case 1: navigator.beginDrag(at: day)
                case 2: navigator.drag(to: day)
                case 3: navigator.move(by: random.int(-2...2), random.pick(MonthNavigator.Step.allCases))
                default: navigator.tap(day)
                }
            let (selection, limits) = (navigator.selection, navigator.selection.limits)
            let most = mode == .single ? 1 : mode == .range ? limits.maximumLength : limits.maximumCount
            #expect(selection.days.allSatisfy(limits.allows) && selection.count <= max(most ?? 0, 0))
            let changed = Set(old.grid.days).union(navigator.grid.days).filter {
                old.selection.place(of: $0) != selection.place(of: $0) || ($0 == old.focus) != ($0 == navigator.focus)
            }
            #expect(change.changedDays == changed)
            #expect((change.transition == nil) == (old.grid.month == navigator.grid.month))
        }
    }
}
