import CalSupport
import Foundation

/// Hands out colours that can be told from all that are in use.
struct Palette {
    private struct Candidate {
        let color: CalendarColor
        let appearance: Appearance
        /// The distance to the nearest colour in use.
        var clearance: Double = .infinity

        init(_ color: CalendarColor) {
            self.color = color
            appearance = Appearance(color)
        }
    }

    /// Mid-tones that can be read on light and on dark.
    private static let favorites: [CalendarColor] = [
        0x3B82D6, 0x2E9E4B, 0xD9822B, 0x9A4FE0, 0x1AB0B8, 0xDB5AA8, 0xA8AA1E, 0xD62B2B,
    ].map(CalendarColor.init(hex:))
    private static let midTones: ClosedRange<Double> = 0.5...0.78
    /// Colours nearer than this are mistaken for each other in a dot or a word.
    private static let minClearance = 0.11

    private var candidates: [Candidate] = favorites.map(Candidate.init)
    private var reserved: [Appearance] = []

    /// The colour that a calendar gets if no other is in its way.
    static func favorite(of name: String) -> CalendarColor {
        favorites[indexOfFavorite(of: name)]
    }

    mutating func reserve(_ color: CalendarColor) {
        let appearance = Appearance(color)
        reserved.append(appearance)
        for index in candidates.indices {
            let distance = candidates[index].appearance.distance(to: appearance)
            candidates[index].clearance = min(candidates[index].clearance, distance)
        }
    }

    /// The name's favourite, or else the colour that stands out most from those in use.
    mutating func takeColor(for name: String) -> CalendarColor {
        let color = bestCandidate(for: name).color
        reserve(color)
        return color
    }

    private mutating func bestCandidate(for name: String) -> Candidate {
        let own = candidates[Self.indexOfFavorite(of: name)]
        guard own.clearance < Self.minClearance else { return own }

        let favorite = candidates.prefix(Self.favorites.count).max { $0.clearance < $1.clearance } ?? own
        guard favorite.clearance < Self.minClearance else { return favorite }

        if candidates.count == Self.favorites.count {
            candidates += spares
        }

        // When every colour is in use, each name gets its favourite again.
        let spare = candidates.max { $0.clearance < $1.clearance } ?? own
        guard spare.clearance > 0 else { return own }
        return spare
    }

    /// The mid-tones of a terminal. Few people have so many calendars as to need them.
    private var spares: [Candidate] {
        CalendarColor.terminalIndices.compactMap { index in
            var spare = Candidate(CalendarColor(terminalIndex: index))
            guard Self.midTones.contains(spare.appearance.lightness) else { return nil }
            spare.clearance = reserved.map(spare.appearance.distance(to:)).min() ?? .infinity
            return spare
        }
    }

    private static func indexOfFavorite(of name: String) -> Int {
        guard name != CalendarInfo.defaultName else { return 0 }

        var hash = StableHash()
        hash.add(name)
        return Int(hash.value % UInt64(favorites.count))
    }
}

/// How a colour looks to the eye, both as it is and as a terminal rounds it.
private struct Appearance {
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
