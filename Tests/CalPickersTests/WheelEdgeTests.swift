import CalDates
import CalPickers
import Foundation
import TestSupport
import Testing

struct WheelEdgeTests {
    @Test func aWheelThatDoesNotExistIgnoresInput() throws {
        try checkMissingWheel(of: DigitWheels(.decimal))
        try checkMissingWheel(of: BerlinPickers().picker(.date))
    }

    @Test func aCyclicWheelNeverTurnsOffItsRows() {
        var falling = Wheel(cycleLength: 1000)
        var rising = Wheel(cycleLength: 1000)

        for turn in 1...30 {
            falling.turn(to: -400 * turn)
            rising.turn(to: 400 * turn)

            #expect((0..<Wheel.virtualRowCount).contains(falling.row))
            #expect((0..<Wheel.virtualRowCount).contains(rising.row))
            #expect(rising.value == 400 * turn % 1000)
        }
    }

    @Test func aScrollShowsTheRowsAroundItsOffset() {
        var scroll = WheelScroll(Wheel(values: 0...9, value: 0))
        #expect(scroll.drumRows.map(\.row) == [0, 1, 2, 3])

        scroll.drag(to: 9 * 44)
        scroll.drag(to: .nan)
        #expect(scroll.drumRows.map(\.row) == [6, 7, 8, 9])
    }

    @Test func aStepSkipsADayThatTheZoneSkipped() throws {
        let samoa = try Fixtures.zone("Pacific/Apia")
        let noon = samoa.date(at: WallTime(Day(2011, 12, 29), hour: 12))
        var picker = DateWheels(date: noon, zone: samoa, locale: .posix)
        #expect(!picker.isValid(rowsAway: 1, inWheel: 0))

        picker.step(wheel: 0, forward: true)
        #expect(picker.wallTime == WallTime(Day(2011, 12, 31), hour: 12))
    }

    @Test func otherYearsAreTitledAndQuotedTextOrdersNothing() throws {
        let picker = try BerlinPickers().picker(.date, locale: "es_ES")

        #expect(picker.columns == [.day, .month, .year])
        #expect(picker.title(ofRow: picker.wheels[2].row + 1, inWheel: 2) == "2015")
    }

    @Test func anErrorSaysWhatTheWheelsCanShow() {
        do {
            _ = try DigitFormat.minutesSeconds.rows(for: 3600)
            Issue.record("an hour does not fit minutes and seconds")
        } catch {
            #expect(error.kind == .doesNotFit)
            #expect(error.localizedDescription == "3600.0 does not fit the wheels, which run from 0 to 59:59")
        }
    }

    private func checkMissingWheel(of original: some WheelSet) {
        var picker = original
        let index = picker.wheels.count
        let stepped = picker.step(wheel: index, forward: true)
        let settled = picker.settle(wheel: index, onRow: 1)

        #expect(stepped.moves.isEmpty)
        #expect(settled.moves.isEmpty)
        #expect(picker.wheels == original.wheels)
        #expect(picker.title(ofRow: 0, inWheel: index).isEmpty)
        #expect(!picker.isValid(row: 0, inWheel: index))
    }
}
