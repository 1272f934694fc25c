import CalDates
import Foundation
import TestSupport
import Testing

struct CalendarHelperTests {
    private func calendar(_ zone: String, _ system: CalendarSystem = .gregorian) throws -> Calendar {
        var calendar = Calendar(identifier: system.identifier)
        calendar.timeZone = try #require(TimeZone(identifier: zone))
        calendar.firstWeekday = 1
        return calendar
    }

    private func date(_ text: String) throws -> Date {
        try Date(text, strategy: .iso8601)
    }

    @Test func aDayWithNoMidnightStartsAtOne() throws {
        let start = try calendar("America/Sao_Paulo").startOfWeek(for: date("2018-11-07T12:00:00Z"))
        #expect(try start == date("2018-11-04T03:00:00Z"))
    }

    @Test func aSkippedDayIsNeverReturned() throws {
        var apia = try calendar("Pacific/Apia")
        apia.firstWeekday = Weekday.friday.rawValue
        #expect(try apia.startOfWeek(for: date("2012-01-02T00:00:00Z")) == date("2011-12-30T10:00:00Z"))
        #expect(try apia.lastOfMonth(for: date("2011-12-02T00:00:00Z")) == date("2011-12-30T10:00:00Z"))
        #expect(try apia.date(byAddingMonths: 1, to: date("2011-11-30T22:00:00Z")) == date("2011-12-30T22:00:00Z"))
    }

    @Test(arguments: CalendarSystem.allCases)
    func monthsFollowTheSystemAndZone(system: CalendarSystem) throws {
        let calendar = try calendar("Pacific/Kiritimati", system)
        let zone = try Fixtures.zone("Pacific/Kiritimati")
        let now = try date("2014-08-31T11:00:00Z")
        let month = Month(containing: Day(2014, 9, 1), in: system)
        func start(_ day: Day) -> Date {
            zone.date(at: WallTime(day))
        }

        #expect(calendar.component(.day, from: calendar.firstOfMonth(for: now) + 4.5 * 86_400) == 5)
        #expect(calendar.firstOfMonth(for: now) == start(month.firstDay))
        #expect(calendar.lastOfMonth(for: now) == start(month.lastDay))
        #expect(calendar.firstOfNextMonth(for: now) == start(month.next.firstDay))
        #expect(calendar.firstOfPreviousMonth(for: now) == start(month.previous.firstDay))
        #expect(calendar.numberOfDaysInMonth(for: now) == month.dayCount)
        #expect(calendar.numberOfWeeksInMonth(for: now) == month.weekCount(firstWeekday: .sunday))
    }

    @Test func nsCalendarKeepsItsSettings() throws {
        let calendar = try #require(NSCalendar(identifier: .gregorian))
        calendar.timeZone = try #require(TimeZone(identifier: "Pacific/Kiritimati"))
        calendar.firstWeekday = 2

        let now = try date("2015-01-31T11:00:00Z")
        #expect(try calendar.firstOfMonth(for: now) == date("2015-01-31T10:00:00Z"))
        #expect(calendar.numberOfWeeksInMonth(for: now) == 5)
        #expect(calendar.numberOfDays(from: now - 7200, to: now) == 1)
        #expect(try calendar.lastOfMonth(for: now) == date("2015-02-27T10:00:00Z"))
        #expect(try calendar.firstOfNextMonth(for: now) == date("2015-02-28T10:00:00Z"))
        #expect(try calendar.firstOfPreviousMonth(for: now) == date("2014-12-31T10:00:00Z"))
        #expect(try calendar.startOfWeek(for: now) == date("2015-01-25T10:00:00Z"))
        #expect(try calendar.date(byAddingMonths: 1, to: now) == date("2015-02-28T11:00:00Z"))
        #expect(calendar.numberOfDaysInMonth(for: now) == 28)
    }

    @Test func monthsBeforeTheReformAreJulianAsFoundationsAre() throws {
        let calendar = try calendar("UTC")
        let january = try #require(calendar.date(from: DateComponents(year: 1500, month: 1, day: 31)))
        let february = calendar.date(byAddingMonths: 1, to: january)

        #expect(calendar.component(.day, from: february) == 29)
        #expect(calendar.numberOfDaysInMonth(for: february) == 29)
    }
}
