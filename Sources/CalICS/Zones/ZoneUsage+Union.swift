import CalEvents

extension ZoneUsage {
    var isEmpty: Bool { named.isEmpty && floating.isEmpty }

    mutating func formUnion(_ other: ZoneUsage) {
        // Past the limit the series is refused, so the rest need not be gathered.
        for reference in other.named where named.count <= ICSLimits.zonesPerSeries && !named.contains(reference) {
            named.append(reference)
        }
        for reference in other.floating where !floating.contains(reference) {
            floating.append(reference)
        }
    }
}
