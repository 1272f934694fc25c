import CalDates
import Foundation
import TestSupport
import Testing

struct CalendarLocaleTests {
    @Test(arguments: [
        ("C", "October 2014", "Monday", Weekday.sunday), ("de_DE.UTF-8", "Oktober 2014", "Montag", .monday),
        ("ja-JP", "2014年10月", "月曜日", .sunday),
    ])
    func names(identifier: String, month: String, monday: String, firstWeekday: Weekday) {
        let locale = CalendarLocale(environment: ["LC_ALL": "", "LC_TIME": identifier, "LANG": "fr_FR"])
        #expect(locale.title(of: Month(2014, 10)) == month)
        #expect(locale.name(of: .monday) == monday)
        #expect(locale.firstWeekday == firstWeekday)
    }

    @Test func earlyDatesAreNotJulian() {
        #expect(CalendarLocale(identifier: "de_DE").title(of: Day(1500, 3, 1)) == "Donnerstag, 1. März 1500")
    }

    @Test func leapMonthsHaveTheirOwnNames() {
        let adar = Month(containing: Day(2024, 2, 20), in: .hebrew)
        #expect([adar, adar.next].map(CalendarLocale.posix.name(of:)) == ["Adar I", "Adar II"])
        let leap = Month(containing: Day(2023, 4, 1), in: .chinese)
        #expect([leap.previous, leap].map(CalendarLocale(identifier: "zh_CN").name(of:)) == ["二月", "闰二月"])
    }
}
