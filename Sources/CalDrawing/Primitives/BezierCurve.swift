import Foundation

/// A Bézier curve of one to four points, which runs from time 0 to time 1.
struct BezierCurve {
    /// A coefficient below this counts as 0, because dividing by it would give noise.
    private static let negligible: CGFloat = 1e-12

    /// The start, the control points and the end.
    let points: [CGPoint]

    /// The points that decide the curve's bounds: its ends, and where it turns back across or down.
    var extremes: [CGPoint] {
        let xValues = points.map(\.x)
        let yValues = points.map(\.y)
        let times: [CGFloat] = [0, 1] + Self.turningTimes(of: xValues) + Self.turningTimes(of: yValues)

        return times.map { time in
            CGPoint(x: Self.value(of: xValues, at: time), y: Self.value(of: yValues, at: time))
        }
    }

    /// One coordinate of the curve, by repeated interpolation.
    private static func value(of controls: [CGFloat], at time: CGFloat) -> CGFloat {
        var values = controls
        while values.count > 1 {
            values = zip(values, values.dropFirst()).map { start, end in start * (1 - time) + end * time }
        }
        return values[0]
    }

    /// The times inside the curve at which one coordinate turns back: the roots of its derivative.
    private static func turningTimes(of controls: [CGFloat]) -> [CGFloat] {
        let slopes = zip(controls, controls.dropFirst()).map { start, end in end - start }

        let times: [CGFloat]
        switch slopes.count {
        case 2:
            times = roots(square: 0, linear: slopes[1] - slopes[0], constant: slopes[0])
        case 3:
            let square: CGFloat = slopes[0] - 2 * slopes[1] + slopes[2]
            times = roots(square: square, linear: 2 * (slopes[1] - slopes[0]), constant: slopes[0])
        default:
            times = []
        }
        return times.filter { time in time > 0 && time < 1 }
    }

    /// The roots of a polynomial with these coefficients. One that does not exist is not a finite number.
    private static func roots(square: CGFloat, linear: CGFloat, constant: CGFloat) -> [CGFloat] {
        if abs(square) < negligible {
            return [-constant / linear]
        }

        let discriminant: CGFloat = linear * linear - 4 * square * constant
        let spread = discriminant.squareRoot()
        return [spread, -spread].map { offset in (offset - linear) / (2 * square) }
    }
}
