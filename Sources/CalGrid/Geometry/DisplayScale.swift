import CalSupport
import Foundation

/// Turns lengths in points into whole pixels. A length that is negative or not a number has none.
package struct DisplayScale {
    private static let supported: ClosedRange<CGFloat> = 0.001...1000
    /// Lengths are held to this, so that no arithmetic on pixels can overflow.
    private static let mostPixels: Int = 100_000_000
    /// Keeps a whole number of pixels whole when binary rounding leaves it just short.
    private static let roundingSlack: Double = 1e-6

    package let pixelsPerPoint: CGFloat

    /// What is no positive number counts as 1.
    package init(_ scale: CGFloat) {
        guard scale.isFinite, scale > 0 else {
            pixelsPerPoint = 1
            return
        }
        pixelsPerPoint = scale.clamped(to: Self.supported)
    }

    func pixels(nearest points: CGFloat) -> Int {
        roundedDown(Double(points * pixelsPerPoint) + 0.5)
    }

    func pixels(within points: CGFloat) -> Int {
        roundedDown(Double(points * pixelsPerPoint) + Self.roundingSlack)
    }

    private func roundedDown(_ pixels: Double) -> Int {
        max(0, Int(flooring: pixels, limit: Self.mostPixels))
    }
}
