import CalDates

extension ZoneRules {
    /// Rules that are no simple yearly pair are written out until this year.
    private static let lastListedYear: Int = 2400

    /// Compiles a `VTIMEZONE`, or fails if it has no readable observance.
    init?(definition: Component) {
        let observances = definition.children.compactMap(Observance.init)
        guard let first = observances.min(by: { $0.start < $1.start }) else { return nil }
        let initial = Setting(offset: first.offsetBefore, isDaylight: false, name: "")

        // Past the last irregular year, a yearly pair shows in a sample, and need not be written out.
        let settledYear = observances.map(\.lastIrregularYear).max() ?? 0
        let sample = Self.transitions(of: observances, through: settledYear + Self.yearsThatShowATail + 1)
        if observances.count(where: \.repeatsForEver) == 2, let tail = Self.tail(continuing: sample) {
            let coveredByTail = 2 * (Self.yearsThatShowATail - 1)
            self.init(initial: initial, transitions: sample.dropLast(coveredByTail), tail: tail)
            return
        }

        let all = Self.transitions(of: observances, through: max(Self.lastListedYear, settledYear))
        self.init(initial: initial, transitions: all, tail: [])
    }

    /// The same, but a fixed offset that was exported comes back with the very rules that it had.
    init?(definition: Component, named name: String) {
        self.init(definition: definition)
        guard let fixed = Zone(fixedOffsetNamed: name)?.rules else { return }

        let settings = [initial] + transitions.map(\.setting) + tail.map(\.setting)
        if settings.allSatisfy({ $0.offset == fixed.initial.offset }) {
            self = fixed
        }
    }

    /// In order, and only those that change something. Of two at one instant, the later part's counts.
    private static func transitions(of observances: [Observance], through year: Int) -> [Transition] {
        let onsets = observances.flatMap { $0.transitions(through: year) }

        var changes: [Transition] = []
        for onset in onsets.sorted(by: { $0.instant < $1.instant }) {
            if changes.last?.instant == onset.instant {
                changes.removeLast()
            }
            if changes.last?.setting != onset.setting {
                changes.append(onset)
            }
        }
        return changes
    }
}
