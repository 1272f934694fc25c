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
        elements = points.prefix(1).map(Element.move) + points.dropFirst().map(Element.line)
        if isClosed, !points.isEmpty { elements.append(.close) }
    }

    /// A rectangle, clockwise from the top left. The radius is held to half of the shorter side.
    public init(_ rect: CGRect, cornerRadius: CGFloat = 0) {
        let corners = [(rect.minX, rect.minY), (rect.maxX, rect.minY), (rect.maxX, rect.maxY), (rect.minX, rect.maxY)]
            .map { CGPoint(x: $0, y: $1) }
        let radius = min(cornerRadius, rect.width / 2, rect.height / 2)
        guard radius > 0 else {
            self.init(through: corners, isClosed: true)
            return
        }
        let directions: [(x: CGFloat, y: CGFloat)] = [(1, 0), (0, 1), (-1, 0), (0, -1)]
        func point(_ corner: Int, along side: Int, _ distance: CGFloat) -> CGPoint {
            CGPoint(
                x: corners[corner % 4].x + directions[side % 4].x * distance,
                y: corners[corner % 4].y + directions[side % 4].y * distance)
        }
        // This far from the corner, a cubic's control points make it all but a quarter circle.
        let handle = radius * (1 - 4 * (CGFloat(2).squareRoot() - 1) / 3)
        let sides = (1...4).flatMap { corner -> [Element] in
            [
                .line(to: point(corner, along: corner - 1, -radius)),
                .cubic(
                    to: point(corner, along: corner, radius), control1: point(corner, along: corner - 1, -handle),
                    control2: point(corner, along: corner, handle)),
            ]
        }
        self.init([.move(to: point(0, along: 0, radius))] + sides + [.close])
    }

    /// A circle.
    public init(circleAt center: CGPoint, radius: CGFloat) {
        self.init(
            CGRect(x: center.x - radius, y: center.y - radius, width: 2 * radius, height: 2 * radius),
            cornerRadius: radius)
    }

    /// The smallest rectangle that holds the outline, which its control points may lie outside. `nil` if it is empty.
    public var bounds: CGRect? {
        var points: [CGPoint] = []
        var (current, start) = (CGPoint.zero, CGPoint.zero)
        for element in elements {
            let curve: [CGPoint]
            switch element {
            case .move(let point): (curve, start) = ([point], point)
            case .line(let point): curve = [current, point]
            case .quadratic(let point, let control): curve = [current, control, point]
            case .cubic(let point, let first, let second): curve = [current, first, second, point]
            case .close: curve = [start]
            }
            let turns = Self.turns(curve.map(\.x)) + Self.turns(curve.map(\.y))
            points += ([0, 1] + turns).map {
                CGPoint(x: Self.value(curve.map(\.x), at: $0), y: Self.value(curve.map(\.y), at: $0))
            }
            current = curve[curve.count - 1]
        }
        guard let left = points.map(\.x).min(), let right = points.map(\.x).max(), let top = points.map(\.y).min(),
            let bottom = points.map(\.y).max()
        else { return nil }
        return CGRect(x: left, y: top, width: right - left, height: bottom - top)
    }

    /// One coordinate of a Bézier curve, by repeated interpolation.
    private static func value(_ controls: [CGFloat], at time: CGFloat) -> CGFloat {
        controls.count == 1
            ? controls[0] : value(zip(controls, controls.dropFirst()).map { $0 * (1 - time) + $1 * time }, at: time)
    }

    /// The times inside a curve at which one coordinate turns back: the roots of its derivative.
    private static func turns(_ controls: [CGFloat]) -> [CGFloat] {
        let slopes = zip(controls, controls.dropFirst()).map { $1 - $0 }
        guard slopes.count >= 2 else { return [] }
        let square = slopes.count == 3 ? slopes[0] - 2 * slopes[1] + slopes[2] : 0
        let linear = CGFloat(slopes.count - 1) * (slopes[1] - slopes[0])
        let root = (linear * linear - 4 * square * slopes[0]).squareRoot()
        let times = abs(square) < 1e-12 ? [-slopes[0] / linear] : [root, -root].map { (-linear + $0) / (2 * square) }
        return times.filter { $0 > 0 && $0 < 1 }
    }
}
