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

    /// A path of these steps.
    public init(_ elements: [Element] = []) {
        self.elements = elements
    }

    /// Straight lines through `points`.
    public init(through points: [CGPoint], isClosed: Bool = false) {
        elements = []
        guard let first = points.first else { return }

        elements.append(.move(to: first))
        for point in points.dropFirst() {
            elements.append(.line(to: point))
        }
        if isClosed {
            elements.append(.close)
        }
    }

    /// A rectangle, clockwise from the top left. The radius is held to half of the shorter side.
    public init(_ rect: CGRect, cornerRadius: CGFloat = 0) {
        let corners = RectangleCorner.clockwise(around: rect)
        let radius = min(cornerRadius, rect.width / 2, rect.height / 2)
        guard radius > 0 else {
            self.init(through: corners.map(\.point), isClosed: true)
            return
        }

        // This far from the corner, a cubic's control points make it all but a quarter circle.
        let handle = radius * (1 - 4 * (CGFloat(2).squareRoot() - 1) / 3)

        let topLeft = corners[0]
        var elements: [Element] = [.move(to: topLeft.point(after: radius))]
        for corner in corners.dropFirst() + [topLeft] {
            let arc = Element.cubic(
                to: corner.point(after: radius),
                control1: corner.point(before: handle),
                control2: corner.point(after: handle))
            elements.append(.line(to: corner.point(before: radius)))
            elements.append(arc)
        }
        elements.append(.close)
        self.init(elements)
    }

    /// A circle.
    public init(circleAt center: CGPoint, radius: CGFloat) {
        let square = CGRect(x: center.x - radius, y: center.y - radius, width: 2 * radius, height: 2 * radius)
        self.init(square, cornerRadius: radius)
    }

    /// The smallest rectangle that holds the outline, which its control points may lie outside. `nil` if it is empty.
    public var bounds: CGRect? {
        let extremes = curves.flatMap(\.extremes)
        let xValues = extremes.map(\.x)
        let yValues = extremes.map(\.y)

        guard let left = xValues.min(), let right = xValues.max() else { return nil }
        guard let top = yValues.min(), let bottom = yValues.max() else { return nil }
        return CGRect(x: left, y: top, width: right - left, height: bottom - top)
    }

    /// Each element as a curve. A move and a close are the single point where they end.
    private var curves: [BezierCurve] {
        var curves: [BezierCurve] = []
        var subpathStart = CGPoint.zero
        var current = CGPoint.zero
        for element in elements {
            let points: [CGPoint]
            switch element {
            case .move(let point):
                subpathStart = point
                points = [point]
            case .line, .quadratic, .cubic:
                points = [current] + element.points
            case .close:
                points = [subpathStart]
            }

            curves.append(BezierCurve(points: points))
            current = points[points.count - 1]
        }
        return curves
    }
}

extension DrawingPath.Element {
    /// The control points, and then the end.
    var points: [CGPoint] {
        switch self {
        case .move(let end), .line(let end): [end]
        case .quadratic(let end, let control): [control, end]
        case .cubic(let end, let first, let second): [first, second, end]
        case .close: []
        }
    }
}
