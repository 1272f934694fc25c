import CalEvents

extension SheetStyle.Theme {
    /// A colour shows less on dark paper, so a wash takes this many times as much of it there.
    private static let darkWashFactor: Double = 1.5

    var paper: CalendarColor { color(light: 0xFFFFFF, dark: 0x16181D) }
    var ink: CalendarColor { color(light: 0x1D2330, dark: 0xE8EAF0) }
    var softInk: CalendarColor { color(light: 0x687083, dark: 0x9BA3B4) }
    var faintInk: CalendarColor { color(light: 0xA9AFBC, dark: 0x5C6370) }
    var rule: CalendarColor { color(light: 0xCDD2DC, dark: 0x383D49) }
    var weekend: CalendarColor { color(light: 0xF6F7FA, dark: 0x1C1F26) }
    var accent: CalendarColor { color(light: 0x2F66C8, dark: 0x7AA7F5) }

    /// A colour thinned with the paper's, on which ink can be read whatever the colour is.
    func wash(_ color: CalendarColor, strength: Double = 0.26) -> CalendarColor {
        switch self {
        case .light: paper.mixed(with: color, fraction: strength)
        case .dark: paper.mixed(with: color, fraction: strength * Self.darkWashFactor)
        }
    }

    private func color(light: Int, dark: Int) -> CalendarColor {
        switch self {
        case .light: CalendarColor(hex: light)
        case .dark: CalendarColor(hex: dark)
        }
    }
}
