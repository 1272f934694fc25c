import CalSupport
import Foundation

/// Places lines so that they cover whole pixels of a display, and so stay sharp.
public struct PixelGrid: Hashable, Sendable {
    /// The pixels in a point.
    public let scale: CGFloat

    /// The pixels of a display with that scale. What is no positive number counts as 1.
    public init(scale: CGFloat) {
        self.scale = scale.isFinite && scale > 0 ? scale.clamped(to: 0.001...1000) : 1
    }

    /// The width of one pixel, in points.
    public var hairline: CGFloat { 1 / scale }

    /// The middle of the pixel that starts nearest to `coordinate`: where a hairline covers that pixel and no other.
    public func hairlineCenter(near coordinate: CGFloat) -> CGFloat {
        ((coordinate * scale).rounded() + 0.5) / scale
    }

    /// A hairline across, from one edge of a pixel to another.
    public func horizontalHairline(y: CGFloat, from left: CGFloat, to right: CGFloat) -> DrawingPath {
        DrawingPath(through: [left, right].map { CGPoint(x: edge(near: $0), y: hairlineCenter(near: y)) })
    }

    /// A hairline down, from one edge of a pixel to another.
    public func verticalHairline(x: CGFloat, from top: CGFloat, to bottom: CGFloat) -> DrawingPath {
        DrawingPath(through: [top, bottom].map { CGPoint(x: hairlineCenter(near: x), y: edge(near: $0)) })
    }

    private func edge(near coordinate: CGFloat) -> CGFloat {
        (coordinate * scale).rounded() / scale
    }
}
