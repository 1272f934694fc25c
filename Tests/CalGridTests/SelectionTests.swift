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
        #expect(change.added == [september(6...9)])
        #expect(change.removed == [september(11...16)])
        #expect(change.reshaped == [september(10)])

        selection.limits.minimum = september(8)
        #expect(selection.range == september(8...10))
    }

    @Test func multipleTapsToggleUpToTheCount() {
        var selection = DaySelection(.multiple, limits: SelectionLimits(maximumCount: 2))
        let refusals = [3, 1, 5, 3, 7].map { selection.tap(september($0)).refusal }

        #expect(refusals == [nil, nil, .tooMany, nil, nil])
        #expect(selection.days == [september(1), september(7)])
    }

    @Test func theEndsOfARangeSwapFromRightToLeft() throws {
        var selection = DaySelection(.range)
        selection.tap(september(10))
        selection.tap(september(13))
        let week = MonthGrid(Month(2014, 9), options: .rightToLeft).weeks[1]

        let first = try #require(selection.shape(of: september(10), in: week))
        #expect(first.place == .first)
        #expect(first.endsOnRight)
        #expect(!first.endsOnLeft)
        #expect(!first.isAtLeftEdge)

        let last = try #require(selection.shape(of: september(13), in: week))
        #expect(last.place == .last)
        #expect(last.endsOnLeft)
        #expect(last.isAtLeftEdge)
        #expect(!last.isAtRightEdge)
    }

    @Test(arguments: DaySelection.Mode.allCases) func randomInputKeepsTheRules(mode: DaySelection.Mode) {
        var random = SeededGenerator(seed: 4)
        var navigator = MonthNavigator(focus: september(10), selection: DaySelection(mode))

        for step in 0..<1500 {
            if step.isMultiple(of: 30) {
                navigator.selection.limits = randomLimits(using: &random)
            }

            let old = navigator
            let change = applyRandomInput(to: &navigator, using: &random)

            let selection = navigator.selection
            #expect(selection.days.allSatisfy(selection.limits.allows))
            #expect(selection.count <= maxDays(in: selection))
            #expect(change.changedDays == daysThatLookDifferent(in: old, and: navigator))

            let staysInMonth = old.grid.month == navigator.grid.month
            #expect((change.transition == nil) == staysInMonth)
        }
    }

    private func randomLimits(using random: inout SeededGenerator) -> SelectionLimits {
        SelectionLimits(
            minimum: september(random.int(-5...10)),
            maximum: september(random.int(8...45)),
            disabledDays: [september(random.int(0...40))],
            maximumCount: random.int(-1...6),
            maximumLength: random.int(-1...12),
            veto: { day in day.number.isMultiple(of: 17) })
    }

    private func applyRandomInput(
        to navigator: inout MonthNavigator, using random: inout SeededGenerator
    ) -> NavigationChange {
        let day = september(random.int(-10...50))
        switch random.int(0...5) {
        case 0: return navigator.go(to: day)
        case 1: return navigator.beginDrag(at: day)
        case 2: return navigator.drag(to: day)
        case 3: return navigator.move(by: random.int(-2...2), random.pick(MonthNavigator.Step.allCases))
        default: return navigator.tap(day)
        }
    }

    private func maxDays(in selection: DaySelection) -> Int {
        switch selection.mode {
        case .single: 1
        case .range: max(selection.limits.maximumLength ?? 0, 0)
        case .multiple: max(selection.limits.maximumCount ?? 0, 0)
        }
    }

    private func daysThatLookDifferent(in old: MonthNavigator, and new: MonthNavigator) -> Set<Day> {
        let visibleDays = Set(old.grid.days).union(new.grid.days)
        return visibleDays.filter { day in
            let placeChanged = old.selection.place(of: day) != new.selection.place(of: day)
            let focusChanged = (day == old.focus) != (day == new.focus)
            return placeChanged || focusChanged
        }
    }
}
