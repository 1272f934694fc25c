import CalEvents
import Foundation

/// The paper and the colours of a sheet.
public struct SheetStyle: Hashable, Sendable {
    /// A size of paper, turned on its side.
    public enum Paper: String, CaseIterable, Hashable, Codable, Sendable {
        case a4, letter

        /// The size in points.
        public var size: CGSize {
            self == .a4 ? CGSize(width: 841.89, height: 595.276) : CGSize(width: 792, height: 612)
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
        (self.paper, self.theme, self.scale) = (paper, theme, scale)
    }
}

extension SheetStyle.Theme {
    var paper: CalendarColor { color(0xFFFFFF, 0x16181D) }
    var ink: CalendarColor { color(0x1D2330, 0xE8EAF0) }
    var softInk: CalendarColor { color(0x687083, 0x9BA3B4) }
    var faintInk: CalendarColor { color(0xA9AFBC, 0x5C6370) }
    var rule: CalendarColor { color(0xCDD2DC, 0x383D49) }
    var weekend: CalendarColor { color(0xF6F7FA, 0x1C1F26) }
    var accent: CalendarColor { color(0x2F66C8, 0x7AA7F5) }

    /// A colour thinned with the paper's, on which ink can be read whatever the colour is.
    func wash(_ color: CalendarColor, strength: Double = 0.26) -> CalendarColor {
        paper.mixed(with: color, fraction: self == .light ? strength : strength * 1.5)
    }

    private func color(_ light: Int, _ dark: Int) -> CalendarColor {
        CalendarColor(hex: self == .light ? light : dark)
    }
}
