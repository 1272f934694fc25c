import CalDrawing
import Foundation
import Testing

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
        #expect(DrawingPath().bounds == nil)
    }

    @Test func boundsFollowCurvesRatherThanTheirControls() {
        let end = CGPoint(x: 8, y: 0)
        let arch = DrawingPath([.move(to: .zero), .quadratic(to: end, control: CGPoint(x: 4, y: 8))])
        let dome = DrawingPath([
            .move(to: .zero), .cubic(to: end, control1: CGPoint(x: 0, y: 8), control2: CGPoint(x: 8, y: 8)),
        ])

        #expect(arch.bounds == CGRect(x: 0, y: 0, width: 8, height: 4))
        #expect(dome.bounds == CGRect(x: 0, y: 0, width: 8, height: 6))
        #expect(DrawingPath(circleAt: end, radius: 2).bounds == CGRect(x: 6, y: -2, width: 4, height: 4))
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
