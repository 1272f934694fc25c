import CalDates
import CalPickers
import Foundation
import TestSupport
import Testing

struct DateWheelsTests {
    private let berlin: BerlinPickers

    init() throws {
        berlin = try BerlinPickers()
    }

    @Test func theLocaleOrdersAndTitlesTheColumns() throws {
        #expect(try DateWheels(date: berlin.date("2014-01-31"), zone: berlin.zone, locale: .posix).mode == .dateAndTime)
        #expect(try berlin.picker(.date).titles == ["January", "31", "2014"])
        #expect(try berlin.picker(.date, locale: "de_DE").titles == ["31", "Januar", "2014"])
        #expect(try berlin.picker(.date, locale: "ja_JP").titles == ["2014年", "1月", "31"])
        #expect(try berlin.picker(.dateAndTime, "2014-09-02T21:05").titles == ["Tue 2 Sep", "21", "05"])
        #expect(try berlin.picker(.time, "2014-09-02T21:05", locale: "en_US").titles == ["9", "05", "PM"])
        #expect(try berlin.picker(.time, locale: "ko_KR").columns == [.dayPeriod, .hour, .minute])
    }

    @Test(arguments: zip([2014, 2016], [28, 29]))
    func anImpossibleDateTurnsBackTheShortWay(year: Int, lastDay: Int) throws {
        var picker = try berlin.picker(.date, "\(year)-01-30")

        let toFebruary = picker.spin(wheel: 0, by: 1)
        #expect(picker.titles == ["February", "\(lastDay)", "\(year)"])
        #expect(toFebruary.sendsEvent)
        #expect(toFebruary.moves.filter(\.isAnimated).map(\.distance) == [lastDay - 30])
        #expect(picker.isValid(rowsAway: 0, inWheel: 1))
        #expect(!picker.isValid(rowsAway: 1, inWheel: 1))

        let pastLastDay = picker.spin(wheel: 1, by: 1)
        #expect(!pastLastDay.sendsEvent)

        picker.step(wheel: 1, forward: true)
        #expect(try picker.date == berlin.date("\(year)-02-01"))
    }

    @Test func leapMonthsComeAndGo() throws {
        var hebrew = try berlin.picker(.date, "2014-02-10", system: .hebrew)
        #expect(hebrew.titles.prefix(2) == ["Adar I", "10"])
        #expect(hebrew.wheels[0].values.count == 13)

        hebrew.step(wheel: 2, forward: true)
        #expect(try hebrew.date == berlin.date("2015-03-01"))
        #expect(hebrew.wheels[0].values.count == 12)

        var chinese = try berlin.picker(.date, "2014-09-24", system: .chinese)
        chinese.step(wheel: 0, forward: true)
        #expect(try chinese.date == berlin.date("2014-10-24"))
    }

    @Test func aDaylightSavingGapIsCorrected() throws {
        var picker = try berlin.picker(.time, "2014-03-30T01:30")
        #expect(!picker.isValid(rowsAway: 1, inWheel: 0))

        picker.spin(wheel: 0, by: 1)
        #expect(picker.titles == ["03", "30"])

        picker.step(wheel: 0, forward: false)
        #expect(picker.titles == ["01", "30"])
    }

    @Test func boundsClampUnlessReversed() throws {
        var picker = try berlin.picker(.dateAndTime, interval: 15)

        try picker.setBounds(minimum: berlin.date("2014-02-03T09:01"), maximum: berlin.date("2014-02-05T17:20"))
        #expect(try picker.date == berlin.date("2014-02-03T09:15"))
        #expect(!picker.isValid(rowsAway: -1, inWheel: 0))

        picker.settle(wheel: 0, onRow: .max)
        #expect(try picker.date == berlin.date("2014-02-05T17:15"))

        try picker.setBounds(minimum: berlin.date("2016-01-01"), maximum: berlin.date("2010-01-01"))
        #expect(try picker.date == berlin.date("2014-02-05T17:15"))
    }

    @Test func theMinuteIntervalDividesSixty() throws {
        let asked = [1, 15, 30, 0, 7, 60, -5, .min]
        let used = try asked.map { try berlin.picker(.time, interval: $0).minuteInterval }

        #expect(used == [1, 15, 30, 1, 1, 1, 1, 1])
        #expect(try berlin.picker(.time, "2014-09-02T09:29", interval: 15).titles == ["09", "15"])
    }

    @Test func aCountdownIgnoresBoundsAndStaysUnderADay() throws {
        var picker = try berlin.picker(.countdown, locale: "en_US")
        let bound = try berlin.date("2015-01-01")

        picker.setBounds(minimum: bound, maximum: bound)
        #expect(picker.countdown == 0)
        #expect(try picker.date == berlin.date("2014-01-31"))

        picker.step(wheel: 0, forward: true)
        #expect(picker.countdown == 3600)

        picker.setCountdown(.max)
        #expect(picker.countdown == 86_399)
        #expect(picker.titles == ["23", "59"])
    }

    @Test(arguments: [true, false])
    func settingTheDateReturnsMovesAndNoEvent(animated: Bool) throws {
        var picker = try berlin.picker(.date)
        let change = picker.setDate(try berlin.date("2015-12-01"), animated: animated)

        #expect(change.moves.map(\.distance) == [-1, 1, 1])
        #expect(change.moves.allSatisfy { $0.isAnimated == animated })
        #expect(!change.sendsEvent)
    }

    @Test(arguments: CalendarSystem.allCases)
    func theEndsOfTimeHold(system: CalendarSystem) throws {
        var picker = try berlin.picker(.date, system: system)

        picker.setDate(Date(timeIntervalSince1970: -.infinity))
        picker.settle(wheel: 2, onRow: .min)
        #expect(picker.wallTime.day == Day(1, 1, 1))
        #expect(picker.isValid(rowsAway: 0, inWheel: 2))

        picker.setDate(Date(timeIntervalSince1970: .infinity))
        picker.settle(wheel: 2, onRow: .max)
        #expect(picker.wallTime.day == Day(9999, 12, 31))
        #expect(picker.isValid(rowsAway: 0, inWheel: 2))

        #expect(picker.title(ofRow: .max, inWheel: .max).isEmpty)
    }

    @Test(arguments: ["C", "en_US", "de_DE", "ja_JP", "ar_EG"], [CalendarSystem.gregorian, .hebrew, .chinese])
    func randomSpinsRestOnValidValues(locale: String, system: CalendarSystem) throws {
        let seed = locale.utf8.reduce(system.rawValue.count) { sum, byte in sum + Int(byte) }
        var random = SeededGenerator(seed: seed)
        let bounds = try berlin.date("2011-03-27T01:10")...berlin.date("2017-10-29T02:40")

        for mode in [DateWheels.Mode.date, .time, .dateAndTime] {
            let interval = random.pick([1, 5, 30])
            var picker = try berlin.picker(mode, "2014-03-30", locale: locale, system: system, interval: interval)
            picker.setBounds(minimum: bounds.lowerBound, maximum: bounds.upperBound)

            for _ in 0..<40 {
                try checkRandomSpin(of: &picker, using: &random)

                #expect(bounds.contains(picker.date))
                #expect(picker.wheels.indices.allSatisfy { picker.isValid(rowsAway: 0, inWheel: $0) })
                #expect(mode == .date || picker.wallTime.minute.isMultiple(of: picker.minuteInterval))
            }
        }
    }

    /// Flicks a wheel, and checks that a front end which makes the reported moves ends on the picker's rows.
    private func checkRandomSpin(of picker: inout DateWheels, using random: inout SeededGenerator) throws {
        let index = random.int(0...picker.wheels.count - 1)
        let oldDate = picker.date
        var shownRows = picker.wheels.map(\.row)

        var scroll = WheelScroll(picker.wheels[index])
        _ = scroll.release(velocity: Double(random.int(-500...500) * random.pick([1, 10])))
        let settledRow = scroll.settle()
        shownRows[index] = try #require(settledRow)

        let change = picker.settle(wheel: index, onRow: shownRows[index])
        for move in change.moves where shownRows[move.wheel] == move.fromRow {
            shownRows[move.wheel] = move.toRow
        }

        #expect(shownRows == picker.wheels.map(\.row))
        #expect(change.sendsEvent == (picker.date != oldDate))
    }
}
