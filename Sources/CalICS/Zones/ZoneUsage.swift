import CalDates
import CalEvents

extension ZoneUsage {
    mutating func formUnion(_ other: ZoneUsage) {
        // Past the limit the series is refused, so the rest need not be gathered.
        for reference in other.named where named.count <= ICSLimits.zonesPerSeries && !named.contains(reference) {
            named.append(reference)
        }
        for reference in other.floating where !floating.contains(reference) { floating.append(reference) }
    }
}

/// Gives meaning to the times of a component.
struct ZoneScope: Sendable {
    /// Where floating times are.
    let floating: ZoneReference
    let resolve: @Sendable (String) -> Zone?
}

extension ZoneScope {
    /// The scope in which a component was once read, with more zones that go by their own names.
    init(_ usage: ZoneUsage, adding zones: [Zone] = []) {
        self.init(floating: usage.floating.first ?? .viewer) { name in
            zones.first { $0.identifier == name } ?? usage.named.first { $0.name == name }?.zone
        }
    }
}
