import CalDrawing
import Foundation
import Testing

struct PathTests {
    @Test func rectangleIsFourCornersAndAClose() {
        let corners = [(1, 2), (4, 2), (4, 6), (1, 6)].map { CGPoint(x: $0, y: $1) }
        let path = DrawingPath(CGRect(x: 1, y: 2, width: 3, height: 4))
        #expect(path.elements == [.move(to: corners[0])] + corners.dropFirst().map { .line(to: $0) } + [.close])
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

    static let hairlines: [(scale: Double, asked: Double, drawn: Double)] = [
        (1, 10, 10.5), (2, 10, 10.25), (3, 10, 30.5 / 3), (1, 10.6, 11.5), (2, 10.6, 10.75), (3, 10.6, 32.5 / 3),
    ]

    @Test(arguments: hairlines)
    func hairlineCoversWholePixels(scale: Double, asked: Double, drawn: Double) {
        let line = PixelGrid(scale: scale).horizontalHairline(y: asked, from: 0.1, to: 20)
        #expect(line.elements == [.move(to: CGPoint(x: 0, y: drawn)), .line(to: CGPoint(x: 20, y: drawn))])
    }
}
