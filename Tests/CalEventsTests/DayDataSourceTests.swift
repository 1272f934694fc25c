import CalDates
import CalEvents
import Foundation
import Testing

struct DayDataSourceTests {
    static let day: Day = Day(2014, 9, 2)
    let events: EventList = EventList(
        series: [
            series("Dinner", .utc(WallTime(day, hour: 19)), EventDuration(hours: 2), in: "Home"),
            series("Night train", .utc(WallTime(day - 1, hour: 22)), EventDuration(hours: 9), in: "Home"),
            series("Conference", .allDay(day - 1), EventDuration(days: 3), in: "Work"),
            series("Ends at midnight", .utc(WallTime(day - 1, hour: 23)), EventDuration(hours: 1), in: "Home"),
        ], colors: ["Work": CalendarColor(hex: 1), "Home": CalendarColor(hex: 2)])

    static func series(_ title: String, _ start: EventTime, _ length: EventDuration, in calendar: String) -> EventSeries
    {
        EventSeries(Event(title, start: start, end: .duration(length), uid: title), calendar: calendar)
    }

    @Test func answersAsATableViewAsks() throws {
        let source = try DayDataSource(events, day: Self.day, in: .utc)
        #expect((0..<source.numberOfSections).map(source.title) == ["All day", "Morning", "Evening"])
        #expect(source.sections.map { $0.rows.map(\.summary) } == [["Conference"], ["Night train"], ["Dinner"]])
        #expect(source.row(at: [0, 0]).map { [$0.dayNumber, $0.dayCount] } == [2, 3])
        #expect(source.occurrence(at: [2, 0])?.summary == "Dinner")
        #expect(source.numberOfRows(inSection: 3) == 0)
        #expect(source.occurrence(at: [0, 1]) == nil)
    }

    @Test func marksCountAndColourEachDay() throws {
        let days = (Self.day - 1)...(Self.day + 2)
        let marks = try DayMarks(events, days: days, in: .utc)
        #expect(days.map { marks[$0].count } == [3, 3, 1, 0])
        #expect(marks[Self.day].colors == [CalendarColor(hex: 1), CalendarColor(hex: 2)])
    }
}
