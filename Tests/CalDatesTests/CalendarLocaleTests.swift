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

    @Test func otherSystemsHaveTheLocalesNames() {
        let tishri = Month(containing: Day(2014, 9, 25), in: .hebrew)
        #expect(CalendarLocale(identifier: "de_DE").name(of: tishri) == "Tischri")
    }

    @Test func theRegionDecidesTheFirstWeekday() {
        #expect(CalendarLocale(identifier: "en_DE").firstWeekday == .monday)
    }

    @Test func leapMonthsHaveTheirOwnNames() {
        let adar = Month(containing: Day(2024, 2, 20), in: .hebrew)
        #expect([adar, adar.next].map(CalendarLocale.posix.name(of:)) == ["Adar I", "Adar II"])

        let leap = Month(containing: Day(2023, 4, 1), in: .chinese)
        #expect([leap.previous, leap].map(CalendarLocale(identifier: "zh_CN").name(of:)) == ["二月", "闰二月"])
    }

    @Test(arguments: ["C": ["W", "We", "Wed", "Wednesday"], "de_DE": ["M", "Mi", "Mi", "Mittwoch"]])
    func weekdaysHaveFourLengths(identifier: String, names: [String]) {
        let locale = CalendarLocale(identifier: identifier)
        let lengths: [CalendarLocale.NameLength] = [.narrow, .short, .abbreviated, .full]
        #expect(lengths.map { locale.name(of: .wednesday, length: $0) } == names)
    }

    @Test func dayTitles() {
        let day = Day(2014, 9, 25)
        #expect(CalendarLocale.posix.title(of: day) == "Thursday 25 September 2014")
        #expect(CalendarLocale.posix.shortTitle(of: day) == "Thu 25 Sep")
        #expect(CalendarLocale.posix.shortTitle(of: day, in: .hebrew) == "Thu 1 Tishri")
        #expect(CalendarLocale(identifier: "en_US").shortTitle(of: day) == "Thu, Sep 25")
    }

    @Test func anEraCanBeginWithinAMonth() {
        let locale = CalendarLocale.posix
        #expect(locale.yearTitle(on: Day(1989, 1, 7), in: .gregorian) == "1989")
        #expect(locale.yearTitle(on: Day(1989, 1, 7), in: .japanese).contains("64"))
        #expect(locale.yearTitle(on: Day(1989, 1, 8), in: .japanese).contains("Heisei"))
        #expect(locale.yearTitle(on: Day(2014, 9, 25), in: .hebrew).contains("5775"))
    }

    @Test(arguments: [
        "C": ["00:05", "21:05"], "en_US": ["12:05am", "9:05pm"], "ja_JP": ["00:05", "21:05"],
        "ko_KR": ["오전 12:05", "오후 9:05"], "fi_FI": ["00.05", "21.05"], "fr_CA": ["00:05", "21:05"],
    ])
    func clocksHaveTwelveHoursOrTwentyFour(identifier: String, times: [String]) {
        let locale = CalendarLocale(identifier: identifier)
        #expect([0, 21].map { locale.clockTime(WallTime(Day(2014, 9, 2), hour: $0, minute: 5)) } == times)
    }

    @Test(arguments: ["ja_JP": "午後9:00", "C": "9:00pm"])
    func aClockOfTwelveHoursCanBeChosen(identifier: String, time: String) {
        var locale = CalendarLocale(identifier: identifier)
        locale.uses24HourClock = false
        #expect(locale.clockTime(WallTime(Day(2014, 9, 2), hour: 21)) == time)
    }

    @Test(arguments: [
        "sr_RS@latin": "sreda", "sr_RS.UTF-8@latin": "sreda", "sr-Latn-RS": "sreda", "sr_RS": "среда",
        "uz_UZ@cyrillic": "чоршанба", "be_BY@latin": "серада", "tl_PH": "Miyerkules",
    ])
    func aModifierChoosesTheScript(setting: String, wednesday: String) {
        #expect(CalendarLocale(environment: ["LANG": setting]).name(of: .wednesday) == wednesday)
    }

    @Test(arguments: ["xx_YY.UTF-8", "klingon", "@latin", "_", "/usr/lib/locale"])
    func anUnknownLocaleInTheEnvironmentIsEnglish(setting: String) {
        #expect(CalendarLocale(environment: ["LANG": setting]) == .posix)
    }

    @Test func weeksFollowTheLocale() {
        let newYear = Day(2016, 1, 1)
        let german = CalendarLocale(identifier: "de_DE")
        let american = CalendarLocale(identifier: "en_US")

        #expect(german.weekNumber(of: newYear) == 53)
        #expect(american.weekNumber(of: newYear) == 1)
        #expect(german.week(containing: newYear).map(\.weekday) == Weekday.monday.week)
        #expect(american.week(containing: newYear).lowerBound == Day(2015, 12, 27))
    }

    @Test func spellingsOfOneLocaleAreEqual() {
        let locales = ["de-DE", "de_DE.UTF-8", "de_DE@euro", "POSIX", ""].map(CalendarLocale.init(identifier:))
        #expect(Set(locales) == [CalendarLocale(Locale(identifier: "de_DE")), .posix])
        #expect(locales.allSatisfy { $0.isKnown })
        #expect(!CalendarLocale(identifier: "xx_YY").isKnown)
    }

    @Test func fieldsComeInTheLocalesOrder() {
        #expect(CalendarLocale(identifier: "de_DE").pattern(forTemplate: "yMMMMd", in: .gregorian) == "d. MMMM y")
        #expect(CalendarLocale.posix.pattern(forTemplate: "yMMMMd", in: .gregorian) == nil)
    }
}
