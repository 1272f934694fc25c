import CalGrid
import Foundation

/// Places lines so that they cover whole pixels of a display, and so stay sharp.
public struct PixelGrid: Hashable, Sendable {
    /// The pixels in a point.
    public let scale: CGFloat

    /// The pixels of a display with that scale. What is no positive number counts as 1.
    public init(scale: CGFloat) {
        self.scale = DisplayScale(scale).pixelsPerPoint
    }

    /// The width of one pixel, in points.
    public var hairline: CGFloat { 1 / scale }

    /// The middle of the pixel that starts nearest to `coordinate`: where a hairline covers that pixel and no other.
    public func hairlineCenter(near coordinate: CGFloat) -> CGFloat {
        ((coordinate * scale).rounded() + 0.5) / scale
    }

    /// A hairline across, from one edge of a pixel to another.
    public func horizontalHairline(y: CGFloat, from left: CGFloat, to right: CGFloat) -> DrawingPath {
        let center = hairlineCenter(near: y)
        let start = CGPoint(x: edge(near: left), y: center)
        let end = CGPoint(x: edge(near: right), y: center)
        return DrawingPath(through: [start, end])
    }

    /// A hairline down, from one edge of a pixel to another.
    public func verticalHairline(x: CGFloat, from top: CGFloat, to bottom: CGFloat) -> DrawingPath {
        let center = hairlineCenter(near: x)
        let start = CGPoint(x: center, y: edge(near: top))
        let end = CGPoint(x: center, y: edge(near: bottom))
        return DrawingPath(through: [start, end])
    }

    private func edge(near coordinate: CGFloat) -> CGFloat {
        (coordinate * scale).rounded() / scale
    }
}
