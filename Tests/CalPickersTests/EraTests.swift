import CalDates
import CalPickers
import Testing

struct EraTests {
    @Test(arguments: zip([7, 8], ["昭和64年", "平成元年"]))
    func yearWheelNamesTheEraOfTheChosenDay(day: Int, title: String) throws {
        let date = Zone.utc.date(at: WallTime(Day(1989, 1, day)))
        let locale = CalendarLocale(identifier: "ja_JP")
        let picker = DateWheels(.date, date: date, zone: .utc, locale: locale, system: .japanese)

        let wheel = try #require(picker.columns.firstIndex(of: .year))
        #expect(picker.titles[wheel] == title)
    }
}
