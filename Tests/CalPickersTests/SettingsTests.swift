import CalDates
import CalPickers
import Foundation
import TestSupport
import Testing

struct SettingsTests {
    private let berlin: BerlinPickers

    init() throws {
        berlin = try BerlinPickers()
    }

    @Test func theValueAndTheBoundsOutliveEveryMode() throws {
        var picker = try berlin.picker(.dateAndTime, "2014-09-02T21:05")
        let minimum = try berlin.date("2014-09-01")
        picker.setBounds(minimum: minimum, maximum: nil)
        picker.setCountdown(5400)

        let modes: [DateWheels.Mode] = [.date, .countdown, .time, .dateAndTime]
        let titles = [["September", "2", "2014"], ["1", "30"], ["21", "05"], ["Tue 2 Sep", "21", "05"]]
        for (mode, titles) in zip(modes, titles) {
            let change = picker.setMode(mode)

            #expect(picker.titles == titles)
            #expect(change.reloadedWheels == Array(picker.wheels.indices))
            #expect(change.moves.map(\.toRow) == picker.wheels.map(\.row))
            #expect(change.changesLayout == (mode != .time))
            #expect(!change.sendsEvent)
        }
        #expect(picker.validDates.lowerBound == minimum)
        #expect(picker.setMode(.dateAndTime) == WheelChange())
    }

    @Test func aLocaleOrASystemRetitlesTheSameDate() throws {
        var picker = try berlin.picker(.date, "2014-02-10")

        #expect(picker.setSystem(.hebrew).reloadedWheels == [0, 1, 2])
        #expect(picker.titles.prefix(2) == ["Adar I", "10"])

        picker.setSystem(.gregorian)
        #expect(picker.setLocale(CalendarLocale(identifier: "de_DE")).changesLayout)
        #expect(picker.titles == ["10", "Februar", "2014"])
    }

    @Test func aZoneKeepsTheInstant() throws {
        var picker = try berlin.picker(.date, "2014-01-01T00:30")
        let date = picker.date
        let change = picker.setZone(.utc, animated: true)

        #expect(picker.date == date)
        #expect(picker.titles == ["December", "31", "2013"])
        #expect(change.moves.filter(\.isAnimated).map(\.distance) == [-1, -1, -1])
    }

    @Test func anIntervalRoundsTheDateAndNarrowsTheBounds() throws {
        var picker = try berlin.picker(.time, "2014-09-02T09:44")
        let minimum = try berlin.date("2014-09-02T09:01")
        let maximum = try berlin.date("2014-09-02T17:20")
        picker.setBounds(minimum: minimum, maximum: maximum)

        #expect(!picker.setMinuteInterval(15).changesLayout)
        #expect(picker.titles == ["09", "30"])
        #expect(try picker.validDates == berlin.date("2014-09-02T09:15")...berlin.date("2014-09-02T17:15"))
        #expect([picker.minimum, picker.maximum] == [minimum, maximum])

        picker.setMinuteInterval(7)
        #expect(picker.validDates == minimum...maximum)

        picker.setBounds(minimum: minimum, maximum: Date(timeIntervalSince1970: .nan))
        #expect([picker.minimum, picker.maximum] == [nil, nil])
    }

    @Test func wheelsMirrorButHoursStayLeftOfMinutes() throws {
        #expect(try shownColumns(.date, "ar_EG") == [.year, .month, .day])
        #expect(try shownColumns(.dateAndTime, "ar_EG") == [.dayPeriod, .hour, .minute, .date])
        #expect(try shownColumns(.dateAndTime, "he_IL") == [.hour, .minute, .date])
        #expect(try shownColumns(.countdown, "he_IL") == [.hour, .minute])
        #expect(try shownColumns(.dateAndTime, "en_US") == [.date, .hour, .minute, .dayPeriod])
        #expect(try DigitWheels(.minutesSeconds).displayOrder == [0, 1, 2, 3, 4])
    }

    @Test func anyLocaleCanBeMirrored() throws {
        var picker = try berlin.picker(.date)
        var locale = picker.locale
        locale.isRightToLeft = true

        #expect(picker.setLocale(locale).changesLayout)
        #expect(picker.displayOrder == [2, 1, 0])
    }

    private func shownColumns(_ mode: DateWheels.Mode, _ locale: String) throws -> [DateWheels.Column] {
        let picker = try berlin.picker(mode, locale: locale)
        return picker.displayOrder.map { picker.columns[$0] }
    }
}
