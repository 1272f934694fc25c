import Foundation

/// A corner of a rectangle, as an outline that runs clockwise passes it.
struct RectangleCorner {
    private struct Direction {
        static let right: Direction = Direction(x: 1, y: 0)
        static let down: Direction = Direction(x: 0, y: 1)
        static let left: Direction = Direction(x: -1, y: 0)
        static let up: Direction = Direction(x: 0, y: -1)

        let x: CGFloat
        let y: CGFloat
    }

    let point: CGPoint
    private let arriving: Direction
    private let leaving: Direction

    /// The four corners, from the top left.
    static func clockwise(around rect: CGRect) -> [RectangleCorner] {
        [
            RectangleCorner(point: CGPoint(x: rect.minX, y: rect.minY), arriving: .up, leaving: .right),
            RectangleCorner(point: CGPoint(x: rect.maxX, y: rect.minY), arriving: .right, leaving: .down),
            RectangleCorner(point: CGPoint(x: rect.maxX, y: rect.maxY), arriving: .down, leaving: .left),
            RectangleCorner(point: CGPoint(x: rect.minX, y: rect.maxY), arriving: .left, leaving: .up),
        ]
    }

    /// The point on the side that leads to the corner.
    func point(before distance: CGFloat) -> CGPoint {
        CGPoint(x: point.x - arriving.x * distance, y: point.y - arriving.y * distance)
    }

    /// The point on the side that leads away from the corner.
    func point(after distance: CGFloat) -> CGPoint {
        CGPoint(x: point.x + leaving.x * distance, y: point.y + leaving.y * distance)
    }
}
