import Foundation

/// The margins around a grid, in points.
public struct GridInsets: Hashable, Sendable {
    /// No margins.
    public static let zero: GridInsets = GridInsets()

    /// The margin above the header.
    public var top: CGFloat
    /// The margin on the left.
    public var left: CGFloat
    /// The margin below the last row.
    public var bottom: CGFloat
    /// The margin on the right.
    public var right: CGFloat

    /// Margins, which are 0 unless given.
    public init(top: CGFloat = 0, left: CGFloat = 0, bottom: CGFloat = 0, right: CGFloat = 0) {
        self.top = top
        self.left = left
        self.bottom = bottom
        self.right = right
    }
}
