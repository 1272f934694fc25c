import CalDates
import CalGrid
import Foundation
import TestSupport
import Testing

struct ScrollingTests {
    private let size = CGSize(width: 350, height: 600)
    private let september = MonthGrid(Month(2014, 9), firstWeekday: .monday)

    @Test(arguments: [CalendarSystem.gregorian, .hebrew, .coptic], [CalendarScroll.Unit.months, .weeks])
    func aDayIsAtTheTopAtItsOffsetInAnyYear(system: CalendarSystem, unit: CalendarScroll.Unit) throws {
        var random = SeededGenerator(seed: 1)
        for _ in 1...40 {
            var locale = CalendarLocale.posix
            locale.firstWeekday = random.pick(Weekday.allCases)
            let scroll = CalendarScroll(
                unit, size: size, rowHeight: 40, titleHeight: 30, system: system, locale: locale)
            let day = Day(400, 1, 1) + random.int(0...3_500_000)
            let rows = scroll.rows(at: scroll.offset(of: day))

            let days = rows.flatMap(\.cells).map(\.cell.day)
            #expect(rows[0].frame.minY == 0 && rows[0].cells.contains { $0.cell.day == day })
            #expect(days == Array(days[0]...days[0] + days.count - 1))
            #expect(rows.day(at: try #require(rows.flatMap(\.cells).first { $0.cell.day == day }).frame.center) == day)

            let frames = (rows.map(\.frame) + scroll.titles(at: scroll.offset(of: day)).map(\.frame)).sorted {
                $0.minY < $1.minY
            }
            if system == .gregorian {
                #expect(frames.dropFirst().map(\.minY) == frames.dropLast().map(\.maxY))
            }
        }
    }

    @Test func aFlingRestsOnAMonthAndStopsAtTheEnds() {
        let scroll = CalendarScroll(.months, size: size)
        let start = scroll.offset(of: september.month)
        #expect(scroll.restingOffset(from: start + 100) == start)
        #expect(scroll.restingOffset(from: start, velocity: 1000) == scroll.offset(of: Month(2014, 11)))
        #expect(scroll.restingOffset(from: start, velocity: .infinity) == scroll.offset(of: Month(9999, 12)))
        #expect(scroll.titles(at: scroll.restingOffset(from: start, velocity: -1e300)).first?.month == Month(1, 1))
    }

    @Test func aMonthCollapsesIntoTheChosenWeek() {
        let geometry = GridGeometry(grid: september, size: CGSize(width: 350, height: 270), headerHeight: 20)
        let day = Day(2014, 9, 17)
        #expect(geometry.collapsing(to: day, at: 0).rows == geometry.weekFrames)

        let half = geometry.collapsing(to: day, at: 0.5)
        #expect(half.frame.height == 150 && half.rows.map(\.alpha) == [0.5, 1, 0.5])

        let end = geometry.collapsing(to: day, at: 1)
        #expect(end.rows == WeekStrip(day: day, locale: september.options.locale).rows(in: end.frame))
    }

    @Test(arguments: [false, true])
    func aSwipeTurnsTheStripAndKeepsTheWeekday(isRightToLeft: Bool) {
        var locale = CalendarLocale.posix
        locale.isRightToLeft = isRightToLeft
        var strip = WeekStrip(day: Day(2014, 9, 17), locale: locale)
        let frame = CGRect(x: 0, y: 0, width: 350, height: 50)
        let swiped = strip.rows(in: frame, translation: -100)

        #expect(strip.release(translation: -100, width: 350) == -100)
        #expect(strip.release(translation: -100, velocity: -400, width: 350) == 250)
        #expect(strip.day == Day(2014, 9, isRightToLeft ? 10 : 24))
        #expect(strip.rows(in: frame, translation: 250) == swiped.reversed())
    }

    @Test func aSlideBeginsAndEndsWithRowsAtRest() {
        let transition = MonthTransition(
            from: MonthGrid(Month(2014, 8), firstWeekday: .sunday), to: MonthGrid(Month(2014, 9), firstWeekday: .sunday)
        )
        let frame = CGRect(x: 0, y: 20, width: 700, height: 600)
        let first = transition.slices(at: 0, in: frame).filter { !$0.isArriving }
        let last = transition.slices(at: 1, in: frame).filter(\.isArriving)

        #expect(
            first.map(\.row.frame) == first.map(\.restingFrame)
                && first.map(\.row.frame.height) == Array(repeating: 100, count: 6))
        #expect(
            last.map(\.row.frame) == last.map(\.restingFrame)
                && last.map(\.row.frame.height) == Array(repeating: 120, count: 5))
    }

    @Test func aCellSaysItsDayAndState() {
        let day = Day(2014, 9, 2)
        let limits = SelectionLimits(minimum: day)
        let navigator = MonthNavigator(
            focus: day, options: .init(showsAdjacentDays: false), selection: DaySelection(limits: limits))

        #expect(
            navigator.accessibility(of: day, today: day, eventCount: 2)
                == AccessibilityElement(
                    label: "Today, Tuesday 2 September 2014", value: "2 events", traits: [.button, .selected]))
        #expect(navigator.accessibility(of: day - 1).traits == [.button, .disabled])
        #expect(navigator.focusOrder == Array(day.month.days))
    }
}
