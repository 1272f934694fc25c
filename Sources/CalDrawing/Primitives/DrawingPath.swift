import CalGrid
import Foundation

/// An outline as a list of elements that can be read back. The origin is at the top left.
public struct DrawingPath: Hashable, Sendable {
    /// One step of a path.
    public enum Element: Hashable, Sendable {
        case move(to: CGPoint)
        case line(to: CGPoint)
        case quadratic(to: CGPoint, control: CGPoint)
        case cubic(to: CGPoint, control1: CGPoint, control2: CGPoint)
        case close
    }

    /// The steps in their order.
    public var elements: [Element]
}

extension DrawingPath {
    /// Straight lines through `points`.
    init(through points: [CGPoint], isClosed: Bool = false) {
        self.init(elements: points.prefix(1).map(Element.move) + points.dropFirst().map(Element.line))
        if isClosed, !points.isEmpty {
            elements.append(.close)
        }
    }

    /// A rectangle, clockwise from the top left. The radius is held to half of the shorter side.
    init(_ rect: CGRect, cornerRadius: CGFloat = 0) {
        let corners = RectangleCorner.clockwise(around: rect)
        let radius = min(cornerRadius, rect.width / 2, rect.height / 2)
        guard radius > 0 else {
            self.init(through: corners.map(\.point), isClosed: true)
            return
        }

        // This far from the corner, a cubic's control points make it all but a quarter circle.
        let handle = radius * (1 - 4 * (CGFloat(2).squareRoot() - 1) / 3)

        let topLeft = corners[0]
        self.init(elements: [.move(to: topLeft.point(after: radius))])
        for corner in corners.dropFirst() + [topLeft] {
            let arc = Element.cubic(
                to: corner.point(after: radius),
                control1: corner.point(before: handle),
                control2: corner.point(after: handle))
            elements.append(.line(to: corner.point(before: radius)))
            elements.append(arc)
        }
        elements.append(.close)
    }

    init(circleAt center: CGPoint, radius: CGFloat) {
        let square = CGRect(x: center.x - radius, y: center.y - radius, width: 2 * radius, height: 2 * radius)
        self.init(square, cornerRadius: radius)
    }
}

/// A corner of a rectangle, as an outline that runs clockwise passes it.
private struct RectangleCorner {
    private struct Direction {
        static let right = Direction(x: 1, y: 0)
        static let down = Direction(x: 0, y: 1)
        static let left = Direction(x: -1, y: 0)
        static let up = Direction(x: 0, y: -1)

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

/// Places lines so that they cover whole pixels of a display, and so stay sharp.
struct PixelGrid: Hashable, Sendable {
    /// The pixels in a point.
    let scale: CGFloat

    init(scale: CGFloat) {
        self.scale = DisplayScale(scale).pixelsPerPoint
    }

    /// The width of one pixel, in points.
    var hairline: CGFloat { 1 / scale }

    /// The middle of the pixel that starts nearest to `coordinate`: where a hairline covers that pixel and no other.
    func hairlineCenter(near coordinate: CGFloat) -> CGFloat {
        ((coordinate * scale).rounded() + 0.5) / scale
    }

    /// A hairline across, from one edge of a pixel to another.
    func horizontalHairline(y: CGFloat, from left: CGFloat, to right: CGFloat) -> DrawingPath {
        let center = hairlineCenter(near: y)
        let start = CGPoint(x: edge(near: left), y: center)
        let end = CGPoint(x: edge(near: right), y: center)
        return DrawingPath(through: [start, end])
    }

    /// A hairline down, from one edge of a pixel to another.
    func verticalHairline(x: CGFloat, from top: CGFloat, to bottom: CGFloat) -> DrawingPath {
        let center = hairlineCenter(near: x)
        let start = CGPoint(x: center, y: edge(near: top))
        let end = CGPoint(x: center, y: edge(near: bottom))
        return DrawingPath(through: [start, end])
    }

    private func edge(near coordinate: CGFloat) -> CGFloat {
        (coordinate * scale).rounded() / scale
    }
}
