import CalDates
import CalGrid
import Foundation
import Testing

struct GeometryTests {
    private let grid: MonthGrid = MonthGrid(Month(2014, 9))

    @Test func framesRespectInsetsHeaderAndSpacing() {
        let geometry = GridGeometry(
            grid: grid, size: CGSize(width: 80, height: 66), insets: GridInsets(top: 2, left: 4), headerHeight: 10,
            spacing: 1)

        #expect(geometry.headerFrame == CGRect(x: 4, y: 2, width: 76, height: 10))
        #expect(geometry.frame(of: september(8)) == CGRect(x: 15, y: 23, width: 10, height: 10))
        #expect(geometry.day(at: CGPoint(x: 14.5, y: 25)) == nil)
    }

    @Test(arguments: [1.0, 2.0, 3.0]) func cellsTileOnWholePixels(scale: Double) throws {
        let grid = MonthGrid(Month(2014, 9), options: .rightToLeft)
        let geometry = GridGeometry(grid: grid, size: CGSize(width: 320, height: 263), scale: scale)

        let frames = (0..<7).map { geometry.frame(row: 4, column: $0) }
        let ends = [0] + frames.map(\.maxX)
        let starts = frames.map(\.minX) + [320]
        for (end, nextStart) in zip(ends, starts) {
            let pixel = nextStart * scale
            #expect(abs(end - nextStart) < 1e-9)
            #expect(abs(pixel - pixel.rounded()) < 1e-9)
        }

        for day in grid.days {
            let frame = try #require(geometry.frame(of: day))
            #expect(geometry.day(at: frame.origin) == day)
        }
        #expect(geometry.day(at: .zero) == september(6))
    }

    @Test(arguments: [Double.nan, -5, -Double.infinity]) func senselessLengthsGiveEmptyFrames(value: Double) {
        let geometry = GridGeometry(
            grid: grid, size: CGSize(width: value, height: value), headerHeight: .infinity, spacing: -value,
            scale: value)

        #expect(geometry.frame(row: .max, column: .min) == .zero)
        #expect(geometry.day(at: CGPoint(x: value, y: value)) == nil)
    }
}
