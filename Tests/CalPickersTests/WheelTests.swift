import CalPickers
import Foundation
import Testing

struct WheelTests {
    @Test func cyclicWheelsStartInTheMiddleAndAreRecentred() {
        var wheel = Wheel(cycleLength: 60, value: 15)
        #expect(wheel.rowCount == 10_000 && wheel.row == 4995 && wheel.value(atRow: 61) == 1)
        wheel.rest(onRow: 9999)
        #expect(wheel.row == 5019 && wheel.value == 39)
    }

    @Test func finiteWheelsEndAndStoreNoRows() {
        var wheel = Wheel(values: 1...1_000_000_000, value: 2014)
        #expect(wheel.rowCount == 1_000_000_000 && wheel.row == 2013)
        wheel.rest(onRow: .min)
        #expect(wheel.value == 1)
        #expect(Wheel(values: .min ... .max, value: .max).value == 1 << 40)
    }

    @Test(arguments: [
        (562.0, 0.0, 13), (583, 0, 13), (308, 0, 7), (308, 500, 13), (308, .nan, 7), (0, .infinity, 9999),
    ])
    func aReleaseRestsOnARowAndIsReportedOnce(offset: Double, velocity: Double, row: Int) {
        var scroll = WheelScroll(Wheel(cycleLength: 60))
        scroll.drag(to: offset)
        #expect(scroll.settle() == nil)
        #expect(scroll.release(velocity: velocity) == Double(row * 44))
        #expect([scroll.settle(), scroll.settle()] == [row, nil])
    }

    @Test func rowsLieOnACylinder() {
        let (geometry, wheel) = (WheelGeometry(rowHeight: 50 * .pi / 3, radius: 50), Wheel(cycleLength: 12))
        let rows = geometry.drumRows(at: geometry.offset(ofRow: 7), of: wheel)
        #expect(rows.map(\.row) == [6, 7, 8])
        let found = [rows[2].angle, rows[2].position, rows[2].scale, rows[2].opacity]
        #expect(zip(found, [1.047, 43.301, 0.5, 0.25]).allSatisfy { abs($0 - $1) < 0.001 })
        #expect(WheelGeometry(rowHeight: .nan, radius: -1).drumRows(at: .infinity, of: wheel).isEmpty)
    }
}
