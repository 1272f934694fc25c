import CalDates
import CalEvents
import CalGrid
import Foundation
import Testing

@testable import CalDrawing

struct SheetOptionTests {
    private let september: MonthGrid = MonthGrid(Month(2014, 9), firstWeekday: .monday)
    private let october: MonthGrid = MonthGrid(Month(2014, 10), firstWeekday: .monday)

    @Test(arguments: [false, true]) func weekNumbersStandWhereWeeksBegin(isRightToLeft: Bool) throws {
        var options = september.options
        options.locale.isRightToLeft = isRightToLeft
        options.rows = .six
        var sheet = MonthSheet(MonthGrid(september.month, options: options), agenda: try agenda(calendarCount: 0))
        sheet.showsWeekNumbers = true
        let drawing = sheet.drawing()

        // The sixth row lies wholly in October.
        #expect(drawing.strings(of: .weekNumber) == ["36", "37", "38", "39", "40"])

        let gridFrame = drawing.bounds(of: .gridLine).reduce(CGRect.null) { $0.union($1) }
        for number in drawing.texts(of: .weekNumber) {
            #expect((number.position.x > gridFrame.maxX) == isRightToLeft)
            #expect((number.position.x < gridFrame.minX) == !isRightToLeft)
        }
    }

    @Test func aFewMonthsNameTheirYearsAndShowThreeDotsAtMost() throws {
        let drawing = MonthSheet([september, october], agenda: try agenda(calendarCount: 5)).drawing()

        #expect(drawing.title == "September 2014 – October 2014")
        #expect(drawing.strings(of: .title).dropFirst() == ["September 2014", "October 2014"])
        #expect(drawing.count(of: .dayNumber) == 30 + 31)
        #expect(drawing.count(of: .eventDot) == 3)
    }

    @Test func aSheetOfNoMonthsIsOnlyPaperAndAHeader() throws {
        let drawing = MonthSheet([], agenda: try agenda(calendarCount: 0)).drawing()
        #expect(drawing.items.map(\.role) == [.background, .header, .title])
    }

    @Test func theLegendHasTheCalendarsThatFitBesideTheTitle() throws {
        let green = CalendarColor(hex: 0x008000)
        let calendars = [CalendarInfo(name: "Calendar 10", color: green)]
        let drawing = MonthSheet(september, agenda: try agenda(calendarCount: 20), calendars: calendars).drawing()

        let labels = drawing.texts(of: .legend)
        #expect(labels.map(\.string).prefix(2) == ["Calendar 10", "Calendar 11"])
        #expect(labels.count < 16)

        let title = try #require(drawing.texts(of: .title).first)
        let firstDot = try #require(drawing.items(withRole: .legend).first)
        let dotOutline = try #require(firstDot.path)
        let dotFrame = try #require(dotOutline.bounds)
        #expect(firstDot.content == .fill(dotOutline, .color(green)))
        #expect(dotFrame.minX > title.position.x + title.estimatedWidth)
    }

    @Test func theDarkThemeHasLightInkInTheSamePlaces() throws {
        let sheet = MonthSheet(september, agenda: try agenda(calendarCount: 1))
        let light = sheet.drawing(SheetStyle(theme: .light))
        let dark = sheet.drawing(SheetStyle(theme: .dark))

        #expect(dark.items.map(\.path) == light.items.map(\.path))
        #expect(try #require(light.texts(of: .title).first).color.green < 64)
        #expect(try #require(dark.texts(of: .title).first).color.green > 192)
    }

    /// One event on 10 September in each calendar. Their numbers start at 10, so that their names sort in order.
    private func agenda(calendarCount: Int) throws -> Agenda {
        let series = (10..<10 + calendarCount).map { number in
            let event = Event("Event", start: .allDay(Day(2014, 9, 10)))
            return EventSeries(event, overrides: [], calendar: "Calendar \(number)")
        }
        return try EventList(series: series).agenda(for: september.days, in: .utc)
    }
}
