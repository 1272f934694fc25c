import CalDates
import CalPickers
import Foundation
import TestSupport
import Testing

struct DateWheelsTests {
    private let berlin: Zone

    init() throws { berlin = try Fixtures.zone("Europe/Berlin") }

    private func at(_ text: String) -> Date {
        berlin.date(at: WallTime(text + (text.count == 10 ? "T12:00:00" : ":00")) ?? WallTime(Day(1, 1, 1)))
    }

    private func make(
        _ mode: DateWheels.Mode, _ text: String = "2014-01-31", locale: String = "C",
        system: CalendarSystem = .gregorian, interval: Int = 1
    ) -> DateWheels {
        DateWheels(
            mode, date: at(text), zone: berlin, locale: CalendarLocale(identifier: locale), system: system,
            minuteInterval: interval)
    }

    private func titles(_ picker: DateWheels) -> [String] {
        picker.wheels.indices.map { picker.title(ofRow: picker.wheels[$0].row, inWheel: $0) }
    }

    @Test func theLocaleOrdersAndTitlesTheColumns() {
        #expect(DateWheels(date: at("2014-01-31"), zone: berlin, locale: .posix).mode == .dateAndTime)
        #expect(titles(make(.date)) == ["January", "31", "2014"])
        #expect(titles(make(.date, locale: "de_DE")) == ["31", "Januar", "2014"])
        #expect(titles(make(.date, locale: "ja_JP")) == ["2014年", "1月", "31"])
        #expect(titles(make(.dateAndTime, "2014-09-02T21:05")) == ["Tue 2 Sep", "21", "05"])
        #expect(titles(make(.time, "2014-09-02T21:05", locale: "en_US")) == ["9", "05", "PM"])
        #expect(make(.time, locale: "ko_KR").columns == [.dayPeriod, .hour, .minute])
    }

    @Test(arguments: [("2014", "28"), ("2016", "29")])
    func anImpossibleDateTurnsBackTheShortWay(year: String, last: String) {
        var picker = make(.date, year + "-01-30")
        let change = picker.settle(wheel: 0, onRow: picker.wheels[0].row + 1)
        #expect(titles(picker) == ["February", last, year] && change.sendsEvent)
        #expect(change.moves.filter(\.isAnimated).map { $0.toRow - $0.fromRow } == [last == "28" ? -2 : -1])
        #expect([0, 1].map { picker.isValid(row: picker.wheels[1].row + $0, inWheel: 1) } == [true, false])
        #expect(picker.settle(wheel: 1, onRow: picker.wheels[1].row + 1).sendsEvent == false)
        picker.step(wheel: 1, forward: true)
        #expect(picker.date == at(year + "-02-01"))
    }

    @Test func leapMonthsComeAndGo() {
        var picker = make(.date, "2014-02-10", system: .hebrew)
        #expect(titles(picker).prefix(2) == ["Adar I", "10"] && picker.wheels[0].values.count == 13)
        picker.step(wheel: 2, forward: true)
        #expect(picker.date == at("2015-03-01") && picker.wheels[0].values.count == 12)
        picker = make(.date, "2014-09-24", system: .chinese)
        picker.step(wheel: 0, forward: true)
        #expect(picker.date == at("2014-10-24"))
    }

    @Test func aDaylightSavingGapIsCorrected() {
        var picker = make(.time, "2014-03-30T01:30")
        #expect(!picker.isValid(row: picker.wheels[0].row + 1, inWheel: 0))
        picker.settle(wheel: 0, onRow: picker.wheels[0].row + 1)
        #expect(titles(picker) == ["03", "30"])
        picker.step(wheel: 0, forward: false)
        #expect(titles(picker) == ["01", "30"])
    }

    @Test func boundsClampUnlessReversed() {
        var picker = make(.dateAndTime, interval: 15)
        picker.setBounds(minimum: at("2014-02-03T09:01"), maximum: at("2014-02-05T17:20"))
        #expect(picker.date == at("2014-02-03T09:15") && !picker.isValid(row: picker.wheels[0].row - 1, inWheel: 0))
        picker.settle(wheel: 0, onRow: .max)
        #expect(picker.date == at("2014-02-05T17:15"))
        picker.setBounds(minimum: at("2016-01-01"), maximum: at("2010-01-01"))
        #expect(picker.date == at("2014-02-05T17:15"))
    }

    @Test func theMinuteIntervalDividesSixty() {
        let intervals = [1, 15, 30, 0, 7, 60, -5, .min].map { make(.time, interval: $0).minuteInterval }
        #expect(intervals == [1, 15, 30, 1, 1, 1, 1, 1])
        #expect(titles(make(.time, "2014-09-02T09:29", interval: 15)) == ["09", "15"])
    }

    @Test func aCountdownIgnoresBoundsAndStaysUnderADay() {
        var picker = make(.countdown, locale: "en_US")
        picker.setBounds(minimum: at("2015-01-01"), maximum: at("2015-01-01"))
        #expect(picker.countdown == 0 && picker.date == at("2014-01-31"))
        picker.step(wheel: 0, forward: true)
        #expect(picker.countdown == 3600)
        picker.setCountdown(.max)
        #expect(picker.countdown == 86_399 && titles(picker) == ["23", "59"])
    }

    @Test(arguments: [true, false])
    func settingTheDateReturnsMovesAndNoEvent(animated: Bool) {
        var picker = make(.date)
        let change = picker.setDate(at("2015-12-01"), animated: animated)
        #expect(change.moves.map { $0.toRow - $0.fromRow } == [-1, 1, 1])
        #expect(change.moves.allSatisfy { $0.isAnimated == animated } && !change.sendsEvent)
    }

    @Test(arguments: CalendarSystem.allCases)
    func theEndsOfTimeHold(system: CalendarSystem) {
        var picker = make(.date, system: system)
        for (seconds, row, day) in [(-Double.infinity, Int.min, Day(1, 1, 1)), (.infinity, .max, Day(9999, 12, 31))] {
            picker.setDate(Date(timeIntervalSince1970: seconds))
            picker.settle(wheel: 2, onRow: row)
            #expect(picker.wallTime.day == day && picker.isValid(row: picker.wheels[2].row, inWheel: 2))
        }
        #expect(picker.title(ofRow: .max, inWheel: .max).isEmpty)
    }

    @Test(arguments: ["C", "en_US", "de_DE", "ja_JP", "ar_EG"], [CalendarSystem.gregorian, .hebrew, .chinese])
    func randomSpinsRestOnValidValues(locale: String, system: CalendarSystem) {
        var random = SeededGenerator(seed: locale.utf8.reduce(system.rawValue.count) { $0 + Int($1) })
        let bounds = at("2011-03-27T01:10")...at("2017-10-29T02:40")
        for mode in [DateWheels.Mode.date, .time, .dateAndTime] {
            var picker = make(mode, "2014-03-30", locale: locale, system: system, interval: random.pick([1, 5, 30]))
            picker.setBounds(minimum: bounds.lowerBound, maximum: bounds.upperBound)
            for _ in 0..<40 {
                let (index, old) = (random.int(0...picker.wheels.count - 1), picker.date)
                var rows = picker.wheels.map(\.row)
                var scroll = WheelScroll(picker.wheels[index])
                _ = scroll.release(velocity: Double(random.int(-500...500) * random.pick([1, 10])))
                rows[index] = scroll.settle() ?? -1
                let change = picker.settle(wheel: index, onRow: rows[index])
                for move in change.moves where rows[move.wheel] == move.fromRow { rows[move.wheel] = move.toRow }
                #expect(rows == picker.wheels.map(\.row) && change.sendsEvent == (picker.date != old))
                #expect(bounds.contains(picker.date))
                #expect(rows.indices.allSatisfy { picker.isValid(row: rows[$0], inWheel: $0) })
                #expect(mode == .date || picker.wallTime.minute % picker.minuteInterval == 0)
            }
        }
    }
}
