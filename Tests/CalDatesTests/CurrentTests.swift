import Foundation
import Testing

@testable import CalDates

struct CurrentTests {
    @Test func theZoneFollowsTZUnlessThatNamesNone() {
        #expect(Zone(environment: ["TZ": "Asia/Tokyo"]).identifier == "Asia/Tokyo")
        #expect(Zone(environment: ["TZ": "Mars/Olympus"]) == Zone(environment: [:]))
    }

    @Test func theLocaleFollowsTheEnvironmentBeforeFoundation() {
        let french = Locale(identifier: "fr_FR")
        #expect(CalendarLocale(environment: ["LANG": "de_DE.UTF-8"], otherwise: french).identifier == "de_DE")
        #expect(CalendarLocale(environment: ["LANG": ""], otherwise: french).identifier == "fr_FR")
    }

    @Test func aDayKnowsItsMonth() {
        #expect(Day(2014, 9, 30).month == Month(2014, 9))
    }
}
