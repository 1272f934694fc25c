import CalDates
import CalEvents
import CalSupport

extension SourceText {
    func isIdentical(to other: SourceText) -> Bool {
        self === other || (bytes == other.bytes && usage == other.usage)
    }

    /// Whether two say the same, apart from when they were exported.
    func isEquivalent(to other: SourceText) -> Bool {
        let sameZones = usage.named.elementsEqual(other.usage.named) { old, new in
            old == new || (old.name == new.name && isOnlySpelledOut(old, by: new))
        }
        return sameZones && usage.floating == other.usage.floating
            && (bytes == other.bytes
                || Component(text: bytes).textWithoutStamp == Component(text: other.bytes).textWithoutStamp)
    }

    /// An export defines the zones that its source only named. That is no change, unless the definition moves a time.
    private func isOnlySpelledOut(_ old: ZoneReference, by new: ZoneReference) -> Bool {
        guard let named = old.zone, let defined = new.zone else { return false }
        if case .definition = named.source {
            return false
        }

        let component = Component(text: bytes)
        let lines = component.properties.filter { $0.zoneName == old.name }
        var times = lines.flatMap(\.listedValues).compactMap { Libical.time($0.fields(separatedBy: "/")[0])?.wallTime }
        if component["RRULE"] != nil, let start = times.first {
            let weeksOfYear = 1...53
            times += weeksOfYear.map { WallTime(seconds: start.seconds + $0 * 7 * .day) }
        }
        return times.allSatisfy { named.date(at: $0) == defined.date(at: $0) }
    }
}

extension Event {
    /// The text that the event was read from. Every event inside a `CalendarItem` has one that is up to date.
    package var source: SourceText {
        get { origin.source }
        set { origin.text = newValue }
    }
}

extension EventOrigin {
    /// An event in a list is copied whole if it is asked itself.
    var source: SourceText { text ?? SourceText([], usage: ZoneUsage()) }
}
