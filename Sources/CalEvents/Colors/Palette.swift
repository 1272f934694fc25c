import CalSupport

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
    private static let leastClearance: Double = 0.11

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
        guard own.clearance < Self.leastClearance else { return own }

        let favorite = candidates.prefix(Self.favorites.count).max { $0.clearance < $1.clearance } ?? own
        guard favorite.clearance < Self.leastClearance else { return favorite }

        if candidates.count == Self.favorites.count {
            candidates += spares
        }

        // When every colour is in use, the names spread the repeats.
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
