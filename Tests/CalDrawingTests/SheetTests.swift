import CalDates
import CalEvents
import CalGrid
import Foundation
import Testing

@testable import CalDrawing

struct SheetTests {
    private let grid: MonthGrid = MonthGrid(Month(2014, 9), firstWeekday: .monday)

    @Test(arguments: [1.0, 2, 3]) func emptyMonthHasItsLinesOnWholePixels(scale: Double) throws {
        var sheet = try sheet([])
        sheet.selectedDays = [Day(2014, 9, 3)]
        let drawing = sheet.drawing(SheetStyle(scale: scale))

        #expect(drawing.count(of: .gridLine) == 6 + 8)
        #expect(drawing.count(of: .weekday) == 7)
        #expect(drawing.count(of: .dayNumber) == 30)
        #expect(drawing.count(of: .adjacentDayNumber) == 5)
        #expect(drawing.count(of: .today) == 1)
        #expect(drawing.count(of: .selection) == 1)
        #expect(drawing.count(of: .header) == 1)

        let lines = drawing.bounds(of: .gridLine)
        let verticalCenters = lines.filter { $0.width == 0 }.map(\.minX)
        let horizontalCenters = lines.filter { $0.width != 0 }.map(\.minY)
        for center in verticalCenters + horizontalCenters {
            let pixel = center * scale
            #expect(abs(pixel - pixel.rounded(.down) - 0.5) < 1e-9)
        }
    }

    @Test func longEventIsABarInEachRowAndACrowdedDaySaysHowManyMore() throws {
        let trip = Event("Trip", start: .allDay(Day(2014, 9, 6)), end: .duration(EventDuration(days: 4)))
        let title = String(repeating: "A long title ", count: 9)
        let crowd = (0..<12).map { hour in Event(title, start: .utc(WallTime(Day(2014, 9, 18), hour: hour))) }
        let drawing = try sheet([trip] + crowd).drawing()

        let cellWidth: CGFloat = 112
        let barLengths = drawing.bounds(of: .eventBar).map { ($0.width / cellWidth).rounded() }
        #expect(barLengths == [2, 2])
        #expect(drawing.strings(of: .eventTime) == ["00:00", "01:00", "02:00", "03:00", "04:00"])
        #expect(drawing.strings(of: .overflow) == ["+7 more"])

        let cutTitle = try #require(drawing.texts(of: .eventTitle).last)
        let clip = try #require(drawing.bounds(of: .clip).last)
        #expect(cutTitle.string == "A long title A lon…")
        #expect(cutTitle.position.x + cutTitle.estimatedWidth <= clip.maxX)
    }

    @Test func rightToLeftStartsTheWeekOnTheRight() throws {
        var options = grid.options
        options.locale.isRightToLeft = true
        let sheet = MonthSheet(MonthGrid(grid.month, options: options), agenda: try agenda([]))
        let drawing = sheet.drawing(SheetStyle(paper: .letter))

        let firstNumber = try #require(drawing.texts(of: .dayNumber).first)
        #expect(firstNumber.position.x > 700)
        #expect(drawing.strings(of: .weekday).last == "Monday")
        #expect(drawing.size == CGSize(width: 792, height: 612))
    }

    @Test func yearIsTwelveSmallGridsInsideThePage() throws {
        let agenda = try agenda([Event("A", start: .allDay(Day(2014, 9, 6)))])
        let drawing = MonthSheet(MonthGrid.year(containing: grid.month), agenda: agenda).drawing()

        let positions = drawing.texts(of: .dayNumber).map(\.position)
        let insideMargins = CGRect(origin: .zero, size: drawing.size).insetBy(dx: 28, dy: 28)
        #expect(Set(positions).count == 365)
        #expect(positions.allSatisfy(insideMargins.contains))
        #expect(drawing.strings(of: .title).prefix(2) == ["2014", "January"])
        #expect(drawing.count(of: .eventDot) == 1)
    }

    @Test func titlesStayTextInTheSVG() throws {
        let events = [Event("<b>&]]>\u{1B}\u{FFFF}", start: .allDay(Day(2014, 9, 6)))]
        let svg = try sheet(events).drawing().svg

        #expect(svg.contains(">&lt;b&gt;&amp;]]&gt;\u{FFFD}\u{FFFD}</text>"))
        #expect(svg.contains("<title>September 2014</title>"))
        #expect(try sheet(events).drawing().svg == svg)
    }

    private func agenda(_ events: [Event]) throws -> Agenda {
        try EventList(events).agenda(for: grid.days, in: .utc)
    }

    private func sheet(_ events: [Event]) throws -> MonthSheet {
        MonthSheet(grid, agenda: try agenda(events), today: Day(2014, 9, 10))
    }
}
