extension ZoneRules {
    /// In any 40 years each date falls on every weekday, so that many show a yearly rule in full.
    package static let yearsThatShowATail: Int = 40

    /// The two yearly changes that would give the last 40 years of `transitions`, if there are such.
    package static func tail(continuing transitions: [Transition]) -> [YearlyChange]? {
        let recent = Array(transitions.suffix(2 * yearsThatShowATail))
        guard recent.count == 2 * yearsThatShowATail else { return nil }

        var changes: [YearlyChange] = []
        for turn in 0..<2 {
            let own = stride(from: turn, to: recent.count, by: 2).map { recent[$0] }
            let offsetBefore = recent[1 - turn].setting.offset
            guard let change = YearlyChange(giving: own, offsetBefore: offsetBefore) else { return nil }
            changes.append(change)
        }
        return changes
    }

    /// The transitions without those at the end that the tail gives as well.
    package var transitionsBeforeTail: ArraySlice<Transition> {
        var kept = transitions[...]
        guard !tail.isEmpty else { return kept }

        let tailAlone = ZoneRules(initial: initial, transitions: [], tail: tail)
        while let last = kept.last, let before = kept.dropLast().last, tailAlone.gives(last, after: before) {
            kept.removeLast()
        }
        return kept
    }

    /// The first time after `instant` that each of the tail's changes happens, in order.
    package func tailChanges(after instant: Instant) -> [(index: Int, instant: Instant)] {
        let year = instant.wallTime(offset: 0).day.year

        var changes: [(index: Int, instant: Instant)] = []
        for index in tail.indices {
            let nearby = (year - 1...year + 2).map { self.instant(ofTailChange: index, in: $0) }
            if let next = nearby.first(where: { $0 > instant }) {
                changes.append((index, next))
            }
        }
        return changes.sorted { $0.instant < $1.instant }
    }

    /// Whether the tail has the clocks right from `before` through `transition`.
    private func gives(_ transition: Transition, after before: Transition) -> Bool {
        guard offset(at: transition.instant) == transition.setting.offset else { return false }

        let nextChange = tailChanges(after: before.instant)[0].instant
        let changesNothing = transition.setting == before.setting && transition.instant < nextChange
        let isNextChange = transition.instant == nextChange && offset(at: before.instant) == before.setting.offset
        return changesNothing || isNextChange
    }
}

extension YearlyChange {
    /// The change that gives `transitions`, one in each year, if there is one.
    fileprivate init?(giving transitions: [ZoneRules.Transition], offsetBefore: Int) {
        let setting = transitions[0].setting
        guard transitions.allSatisfy({ $0.setting == setting }) else { return nil }

        let times = transitions.map { $0.instant.wallTime(offset: offsetBefore) }
        let dates = times.map(\.day.components)
        guard let earliest = dates.min(by: { ($0.month, $0.day) < ($1.month, $1.day) }) else { return nil }

        let first = times[0]
        func change(from day: Int, on weekday: Weekday?) -> YearlyChange {
            YearlyChange(
                month: earliest.month, earliestDay: day, weekday: weekday, secondOfDay: first.secondOfDay,
                setting: setting)
        }
        let onLastWeekday = change(from: Self.lastWeek, on: first.day.weekday)
        let onWeekdayFromDate = change(from: earliest.day, on: first.day.weekday)
        let onDate = change(from: earliest.day, on: nil)

        let match = [onLastWeekday, onWeekdayFromDate, onDate].first { candidate in
            zip(first.day.year..., times).allSatisfy { year, time in candidate.wallTime(in: year) == time }
        }
        guard let match else { return nil }
        self = match
    }
}
