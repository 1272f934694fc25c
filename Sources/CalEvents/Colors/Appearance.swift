import Foundation

/// How a colour looks to the eye, both as it is and as a terminal rounds it.
struct Appearance {
    private let exact: Oklab
    private let inTerminal: Oklab

    init(_ color: CalendarColor) {
        exact = Oklab(color)
        inTerminal = Oklab(CalendarColor(terminalIndex: color.terminalIndex))
    }

    /// From 0 for black to 1 for white.
    var lightness: Double { exact.lightness }

    /// How different two colours look where they look most alike. Black is 1 from white.
    func distance(to other: Appearance) -> Double {
        min(exact.distance(to: other.exact), inTerminal.distance(to: other.inTerminal))
    }
}

/// A colour in Björn Ottosson's Oklab space, where equal distances look about equally large.
private struct Oklab {
    let lightness: Double
    private let greenToRed: Double
    private let blueToYellow: Double

    init(_ color: CalendarColor) {
        let red = Self.linear(color.red)
        let green = Self.linear(color.green)
        let blue = Self.linear(color.blue)

        let long = cbrt(0.4122 * red + 0.5363 * green + 0.0514 * blue)
        let medium = cbrt(0.2119 * red + 0.6807 * green + 0.1074 * blue)
        let short = cbrt(0.0883 * red + 0.2817 * green + 0.6300 * blue)

        lightness = 0.2105 * long + 0.7936 * medium - 0.0041 * short
        greenToRed = 1.9780 * long - 2.4286 * medium + 0.4506 * short
        blueToYellow = 0.0259 * long + 0.7828 * medium - 0.8087 * short
    }

    func distance(to other: Oklab) -> Double {
        let inColor = hypot(greenToRed - other.greenToRed, blueToYellow - other.blueToYellow)
        return hypot(lightness - other.lightness, inColor)
    }

    private static func linear(_ intensity: UInt8) -> Double {
        let share = Double(intensity) / 255
        guard share > 0.04045 else { return share / 12.92 }
        return pow((share + 0.055) / 1.055, 2.4)
    }
}
