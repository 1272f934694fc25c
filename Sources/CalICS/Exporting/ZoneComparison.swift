import CalDates
import CalSupport

/// When the rules of an imported `VTIMEZONE` give other offsets than the zone that its name stands for.
struct ZoneComparison {
    /// A definition's rules are not worked out further. The years before this day speak for all later ones.
    private static let horizon: Day = Day(2400, 1, 1)
    private static let lastSampleStart: Day = Day(horizon.year - ZoneRules.yearsThatShowATail, 1, 1)

    /// In order, and apart.
    private var differences: [Range<Instant>] = []

    init(_ rules: ZoneRules, with zone: Zone) {
        let defined = Zone(identifier: zone.identifier, rules: rules, source: .rules)
        let all = Self.instants(from: Day.supported.lowerBound, to: Self.horizon)
        let changes = (Self.changes(in: rules) + Self.changes(in: zone.rules)).filter(all.contains)

        let bounds = [all.lowerBound] + changes.sorted() + [all.upperBound]
        for (start, end) in zip(bounds, bounds.dropFirst())
        where start < end && defined.offset(at: start) != zone.offset(at: start) {
            differences.append(start..<end)
        }
    }

    func agrees(on days: ClosedRange<Day>) -> Bool {
        var first = days.lowerBound
        if days.upperBound >= Self.horizon {
            first = min(first, Self.lastSampleStart)
        }

        let instants = Self.instants(from: first, to: days.upperBound + 1)
        let next = differences.partitionPoint { $0.upperBound > instants.lowerBound }
        return next == differences.endIndex || !differences[next].overlaps(instants)
    }

    private static func instants(from first: Day, to end: Day) -> Range<Instant> {
        Instant(WallTime(first), offset: 0)..<Instant(WallTime(end), offset: 0)
    }

    private static func changes(in rules: ZoneRules) -> [Instant] {
        var instants = rules.transitions.map(\.instant)
        let firstYear = instants.last?.wallTime(offset: 0).day.year ?? 1
        for index in rules.tail.indices {
            for year in stride(from: max(1, firstYear), through: horizon.year, by: 1) {
                instants.append(rules.instant(ofTailChange: index, in: year))
            }
        }
        return instants
    }
}
