import CalPickers
import Foundation
import Testing

struct WheelTests {
    @Test func cyclicWheelsStartInTheMiddleAndAreRecentred() {
        var wheel = Wheel(cycleLength: 60, value: 15)
        #expect(wheel.rowCount == 10_000)
        #expect(wheel.row == 4995)
        #expect(wheel.value(atRow: 61) == 1)

        wheel.rest(onRow: 9999)
        #expect(wheel.row == 5019)
        #expect(wheel.value == 39)
    }

    @Test func finiteWheelsEndAndStoreNoRows() {
        var wheel = Wheel(values: 1...1_000_000_000, value: 2014)
        #expect(wheel.rowCount == 1_000_000_000)
        #expect(wheel.row == 2013)

        wheel.rest(onRow: .min)
        #expect(wheel.value == 1)
        #expect(Wheel(values: .min ... .max, value: .max).value == 1 << 40)
    }

    /// Where a finger lets go and how fast, and the row that the wheel coasts to.
    struct Flick {
        let offset: Double
        let velocity: Double
        let row: Int
    }

    @Test(arguments: [
        Flick(offset: 562, velocity: 0, row: 13),
        Flick(offset: 583, velocity: 0, row: 13),
        Flick(offset: 308, velocity: 0, row: 7),
        Flick(offset: 308, velocity: 500, row: 13),
        Flick(offset: 308, velocity: .nan, row: 7),
        Flick(offset: 0, velocity: .infinity, row: 9999),
    ])
    func aReleaseRestsOnARowAndIsReportedOnce(flick: Flick) {
        var scroll = WheelScroll(Wheel(cycleLength: 60))
        scroll.drag(to: flick.offset)
        #expect(scroll.settle() == nil)

        #expect(scroll.release(velocity: flick.velocity) == Double(flick.row * 44))
        #expect(scroll.settle() == flick.row)
        #expect(scroll.settle() == nil)
    }

    @Test func rowsLieOnACylinder() {
        let geometry = WheelGeometry(rowHeight: 50 * .pi / 3, radius: 50)
        let wheel = Wheel(cycleLength: 12)
        let rows = geometry.drumRows(at: geometry.offset(ofRow: 7), of: wheel)
        #expect(rows.map(\.row) == [6, 7, 8])

        let lowest = rows[2]
        #expect(abs(lowest.angle - 1.047) < 0.001)
        #expect(abs(lowest.position - 43.301) < 0.001)
        #expect(abs(lowest.scale - 0.5) < 0.001)
        #expect(abs(lowest.opacity - 0.25) < 0.001)

        #expect(WheelGeometry(rowHeight: .nan, radius: -1).drumRows(at: .infinity, of: wheel).isEmpty)
    }
}
