import Foundation

/// The paper and the colours of a sheet.
public struct SheetStyle: Hashable, Sendable {
    /// A size of paper, turned on its side.
    public enum Paper: String, CaseIterable, Hashable, Codable, Sendable {
        case a4, letter

        /// The size in points.
        public var size: CGSize {
            switch self {
            case .a4: CGSize(width: 841.89, height: 595.276)
            case .letter: CGSize(width: 792, height: 612)
            }
        }
    }

    /// Dark on light, or light on dark.
    public enum Theme: String, CaseIterable, Hashable, Codable, Sendable {
        case light, dark
    }

    /// The paper.
    public var paper: Paper
    /// The colours.
    public var theme: Theme
    /// The pixels in a point, to which lines are aligned.
    public var scale: CGFloat

    /// A style.
    public init(paper: Paper = .a4, theme: Theme = .light, scale: CGFloat = 2) {
        self.paper = paper
        self.theme = theme
        self.scale = scale
    }
}
