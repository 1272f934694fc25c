import CalDates
import CalDrawing
import CalEvents
import CalGrid
import Foundation
import Testing

struct SheetTests {
    let grid: MonthGrid = MonthGrid(Month(2014, 9), firstWeekday: .monday)

    @Test(arguments: [1.0, 2, 3]) func emptyMonthHasItsLinesOnWholePixels(scale: Double) throws {
        var sheet = try sheet([])
        sheet.selectedDays = [Day(2014, 9, 3)]
        let drawing = sheet.drawing(SheetStyle(scale: scale))
        let roles: [DrawingRole] = [.gridLine, .weekday, .dayNumber, .adjacentDayNumber, .today, .selection, .header]
        #expect(roles.map { drawing.items(withRole: $0).count } == [6 + 8, 7, 30, 5, 1, 1, 1])
        for bounds in drawing.items(withRole: .gridLine).compactMap(\.path?.bounds) {
            let center = (bounds.width == 0 ? bounds.minX : bounds.minY) * scale
            #expect(abs(center - center.rounded(.down) - 0.5) < 1e-9)
        }
    }

    @Test func longEventIsABarInEachRowAndACrowdedDaySaysHowManyMore() throws {
        let trip = Event("Trip", start: .allDay(Day(2014, 9, 6)), end: .duration(EventDuration(days: 4)))
        let title = String(repeating: "A long title ", count: 9)
        let drawing = try sheet(
            [trip] + (0..<12).map { Event(title, start: .utc(WallTime(Day(2014, 9, 18), hour: $0))) }
        ).drawing()
        let bars = drawing.items(withRole: .eventBar).compactMap(\.path?.bounds)
        #expect(bars.map { ($0.width / 112).rounded() } == [2, 2])
        #expect(strings(.eventTime, in: drawing) == ["00:00", "01:00", "02:00", "03:00", "04:00"])
        #expect(strings(.overflow, in: drawing) == ["+7 more"])
        let cut = try #require(drawing.items(withRole: .eventTitle).last?.text)
        #expect(cut.string == "A long title A long tit…")
        #expect(
            try cut.position.x + cut.estimatedWidth <= #require(drawing.items(withRole: .clip).last?.path?.bounds).maxX)
    }

    @Test func rightToLeftStartsTheWeekOnTheRight() throws {
        var options = grid.options
        options.locale.isRightToLeft = true
        let drawing = try MonthSheet(MonthGrid(grid.month, options: options), agenda: agenda([])).drawing(
            SheetStyle(paper: .letter))
        #expect(strings(.weekday, in: drawing).last == "Monday")
        #expect(try #require(drawing.items(withRole: .dayNumber).first?.text).position.x > 700)
        #expect(drawing.size == CGSize(width: 792, height: 612))
    }

    @Test func yearIsTwelveSmallGridsInsideThePage() throws {
        let drawing = try MonthSheet(
            MonthGrid.year(containing: grid.month), agenda: agenda([Event("A", start: .allDay(Day(2014, 9, 6)))])
        ).drawing()
        let numbers = drawing.items(withRole: .dayNumber).compactMap(\.text?.position)
        #expect(Set(numbers).count == 365)
        #expect(numbers.allSatisfy(CGRect(origin: .zero, size: drawing.size).insetBy(dx: 28, dy: 28).contains))
        #expect(strings(.title, in: drawing).prefix(2) == ["2014", "January"])
        #expect(drawing.items(withRole: .eventDot).count == 1)
    }

    @Test func titlesStayTextInTheSVG() throws {
        let events = [Event("<b>&]]>\u{1B}\u{FFFF}", start: .allDay(Day(2014, 9, 6)))]
        let svg = try sheet(events).drawing().svg
        #expect(svg.contains(">&lt;b&gt;&amp;]]&gt;\u{FFFD}\u{FFFD}</text>"))
        #expect(svg.contains("<title>September 2014</title>"))
        #expect(try sheet(events).drawing().svg == svg)
    }

    @Test func chartCountsOverlapsOnceAndSharesANight() throws {
        let events = [(9, 2), (10, 2), (22, 5)].map {
            Event("A", start: .utc(WallTime(Day(2014, 9, 1), hour: $0)), end: .duration(EventDuration(hours: $1)))
        }
        let loads = try EventList(events).agenda(for: grid.month.days, in: .utc).loads
        #expect(loads.prefix(3).map { [$0.busyMinutes, $0.eventCount] } == [[300, 3], [180, 1], [0, 0]])
        let drawing = BusyChart(loads, title: "Busy").drawing()
        #expect(strings(.hourLabel, in: drawing) == ["0 h", "1 h", "2 h", "3 h", "4 h", "5 h"])
        let line = try #require(drawing.items(withRole: .chartLine).first?.path)
        #expect(line.elements.count == 30)
        #expect(line.bounds.map { [$0.minY, $0.maxY] } == [102, 545])
    }

    @Test(arguments: [0, 1, 30]) func chartOfLittleOrNothingStillHasAxes(dayCount: Int) {
        let drawing = BusyChart(
            (0..<dayCount).map { DayLoad(day: Day(2014, 9, 1) + $0, busyMinutes: 0, eventCount: 0) }, title: "Busy"
        ).drawing()
        #expect(
            [.axis, .chartPoint, .chartLine].map { drawing.items(withRole: $0).count } == [
                2, dayCount, dayCount > 1 ? 1 : 0,
            ])
        #expect(strings(.hourLabel, in: drawing) == ["0 h", "1 h", "2 h"])
    }

    private func agenda(_ events: [Event]) throws -> Agenda {
        try EventList(events).agenda(for: grid.days, in: .utc)
    }

    private func sheet(_ events: [Event]) throws -> MonthSheet {
        MonthSheet(grid, agenda: try agenda(events), today: Day(2014, 9, 10))
    }

    private func strings(_ role: DrawingRole, in drawing: DisplayList) -> [String] {
        drawing.items(withRole: role).compactMap(\.text?.string)
    }
}
