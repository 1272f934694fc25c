import CalDates
import CalPickers
import Testing

struct EraTests {
    @Test(arguments: [(7, "昭和64年"), (8, "平成元年")]) func yearWheelNamesTheEraOfTheChosenDay(day: Int, title: String)
        throws
    {
        let date = Zone.utc.date(at: WallTime(Day(1989, 1, day)))
        let picker = DateWheels(
            .date, date: date, zone: .utc, locale: CalendarLocale(identifier: "ja_JP"), system: .japanese)
        let wheel = try #require(picker.columns.firstIndex(of: .year))
        #expect(picker.title(ofRow: picker.wheels[wheel].row, inWheel: wheel) == title)
    }
}
