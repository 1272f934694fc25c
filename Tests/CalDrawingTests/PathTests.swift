import Foundation
import Testing

@testable import CalDrawing

struct PathTests {
    @Test func rectangleIsFourCornersAndAClose() {
        let path = DrawingPath(CGRect(x: 1, y: 2, width: 3, height: 4))
        let expected: [DrawingPath.Element] = [
            .move(to: CGPoint(x: 1, y: 2)),
            .line(to: CGPoint(x: 4, y: 2)),
            .line(to: CGPoint(x: 4, y: 6)),
            .line(to: CGPoint(x: 1, y: 6)),
            .close,
        ]

        #expect(path.elements == expected)
    }

    @Test func circleFillsTheSquareAroundItsCenter() {
        let circle = DrawingPath(circleAt: CGPoint(x: 8, y: 0), radius: 2)
        #expect(circle.bounds == CGRect(x: 6, y: -2, width: 4, height: 4))
    }

    struct Hairline {
        let scale: Double
        let asked: Double
        let drawn: Double
    }

    @Test(arguments: [
        Hairline(scale: 1, asked: 10, drawn: 10.5),
        Hairline(scale: 2, asked: 10, drawn: 10.25),
        Hairline(scale: 3, asked: 10, drawn: 30.5 / 3),
        Hairline(scale: 1, asked: 10.6, drawn: 11.5),
        Hairline(scale: 2, asked: 10.6, drawn: 10.75),
        Hairline(scale: 3, asked: 10.6, drawn: 32.5 / 3),
    ])
    func hairlineCoversWholePixels(hairline: Hairline) {
        let line = PixelGrid(scale: hairline.scale).horizontalHairline(y: hairline.asked, from: 0.1, to: 20)
        let start = CGPoint(x: 0, y: hairline.drawn)
        let end = CGPoint(x: 20, y: hairline.drawn)

        #expect(line.elements == [.move(to: start), .line(to: end)])
    }
}
