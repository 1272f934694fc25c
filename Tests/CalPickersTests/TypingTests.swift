import CalDates
import CalPickers
import Testing

struct TypingTests {
    private let berlin: BerlinPickers

    init() throws {
        berlin = try BerlinPickers()
    }

    @Test func aDateIsTypedAsNumbers() throws {
        var picker = try berlin.picker(.date)
        try type(9, inWheel: 0, of: &picker)
        try type(2, inWheel: 1, of: &picker)
        try type(1999, inWheel: 2, of: &picker)

        #expect(picker.wallTime.day == Day(1999, 9, 2))
    }

    @Test func aTypedHourKeepsItsHalfOfTheDay() throws {
        var picker = try berlin.picker(.time, "2014-09-02T21:00", locale: "en_US")

        try type(12, inWheel: 0, of: &picker)
        #expect(picker.wallTime.hour == 12)

        try type(3, inWheel: 0, of: &picker)
        #expect(picker.wallTime.hour == 15)

        try type(0, inWheel: 0, of: &picker)
        #expect(picker.titles == ["12", "00", "AM"])
    }

    @Test func aTypedDayStaysInItsMonthAndAMinuteRoundsDown() throws {
        var picker = try berlin.picker(.dateAndTime, "2014-09-02T21:00", interval: 15)
        try type(30, inWheel: 0, of: &picker)
        try type(44, inWheel: 2, of: &picker)

        #expect(picker.titles == ["Tue 30 Sep", "21", "30"])
        #expect(picker.row(forTyped: 31, inWheel: 0) == nil)
    }

    @Test func numbersThatAWheelLacksHaveNoRow() throws {
        let date = try berlin.picker(.date)
        #expect(date.row(forTyped: 13, inWheel: 0) == nil)
        #expect(date.row(forTyped: 0, inWheel: 1) == nil)
        #expect(date.row(forTyped: .min, inWheel: 1) == nil)
        #expect(date.row(forTyped: 1, inWheel: 3) == nil)

        let time = try berlin.picker(.time, locale: "en_US")
        #expect(time.row(forTyped: 24, inWheel: 0) == nil)
        #expect(time.row(forTyped: 1, inWheel: 2) == nil)
    }

    @Test func aDigitIsTypedOnItsOwnWheel() throws {
        var picker = try DigitWheels(.minutesSeconds, value: 83)
        try type(5, inWheel: 3, of: &picker)

        #expect(picker.titles == ["0", "1", ":", "5", "3"])
        #expect(picker.row(forTyped: 6, inWheel: 3) == nil)
    }

    private func type(_ number: Int, inWheel index: Int, of picker: inout some WheelSet) throws {
        let row = try #require(picker.row(forTyped: number, inWheel: index))
        picker.settle(wheel: index, onRow: row)
    }
}
