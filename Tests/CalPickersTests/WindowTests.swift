import CalDates
import CalPickers
import Foundation
import TestSupport
import Testing

struct WindowTests {
    private let berlin: BerlinPickers

    init() throws {
        berlin = try BerlinPickers()
    }

    @Test(arguments: CalendarSystem.allCases, DateWheels.Mode.allCases)
    func noDateWheelHasOverTenThousandRows(system: CalendarSystem, mode: DateWheels.Mode) throws {
        var picker = try berlin.picker(mode, locale: "en_US", system: system)
        #expect(picker.wheels.allSatisfy { $0.rowCount <= 10_000 })

        for text in ["0001-01-01", "5000-06-15", "9999-12-31"] {
            let date = try berlin.date(text)
            picker.setDate(date)

            #expect(picker.wallTime.day.description == text)
            #expect(picker.wheels.allSatisfy { $0.rowCount <= 10_000 })
            #expect(picker.titles == (try berlin.picker(mode, text, locale: "en_US", system: system).titles))
        }
    }

    @Test(arguments: [DigitFormat.decimal, .minutesSeconds, .hoursMinutesSeconds])
    func noDigitWheelHasOverTenThousandRows(format: DigitFormat) throws {
        #expect(try DigitWheels(format).wheels.allSatisfy { $0.rowCount <= 10_000 })
        #expect(try DigitWheels(format, isCyclic: false).wheels.allSatisfy { $0.rowCount <= 10 })
    }

    @Test func spinningReachesTheFirstAndTheLastDay() {
        var picker = DateWheels(date: Date(timeIntervalSince1970: 0), zone: .utc, locale: .posix)

        for (row, end) in [(0, Day.supported.lowerBound), (9999, Day.supported.upperBound)] {
            for _ in 0..<800 where picker.wallTime.day != end {
                let window = picker.wheels[0].values
                let change = picker.settle(wheel: 0, onRow: row)

                #expect(picker.wallTime.day.number == window.lowerBound + row)
                #expect((change.reloadedWheels == [0]) == (picker.wheels[0].values != window))
                #expect((change.moves.last?.toRow ?? row) == picker.wheels[0].row)
            }
            #expect(picker.wallTime.day == end)
        }
    }

    @Test func aStepMovesTheWindowOnlyNearItsEnd() throws {
        var picker = try berlin.picker(.dateAndTime)
        #expect(picker.settle(wheel: 0, onRow: 1000).reloadedWheels.isEmpty)

        let day = picker.wallTime.day
        let change = picker.step(wheel: 0, forward: false)
        #expect(picker.wallTime.day == day - 1)
        #expect(change.sendsEvent)
        #expect(change.reloadedWheels == [0])
        #expect(change.moves.last == WheelChange.Move(wheel: 0, fromRow: 999, toRow: 5000, isAnimated: false))
    }

    @Test func rowsCountOnPastTheWindow() throws {
        var picker = try berlin.picker(.dateAndTime)
        picker.spin(wheel: 0, by: 36_524)
        #expect(picker.wallTime.day == Day(2114, 1, 31))
    }

    @Test func lunarYearsCanBeTypedAndSpunToBothEnds() throws {
        var picker = try berlin.picker(.date, system: .islamicCivil)
        for year in [1, 9600] {
            let row = try #require(picker.row(forTyped: year, inWheel: 2))
            #expect(picker.wheels[2].value(atRow: row) == year)
        }

        #expect(picker.settle(wheel: 2, onRow: 0).reloadedWheels == [2])
        picker.settle(wheel: 2, onRow: 0)
        #expect(picker.wallTime.day.year == 1)

        picker.settle(wheel: 2, onRow: 9999)
        picker.settle(wheel: 2, onRow: 9999)
        #expect(picker.wallTime.day.year == 9999)
    }
}
