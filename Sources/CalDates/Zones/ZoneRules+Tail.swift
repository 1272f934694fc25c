extension ZoneRules {
    /// In any 40 years each date falls on every weekday, so that many show a yearly rule in full.
    package static let yearsThatShowATail: Int = 40

    /// The two yearly changes that would give the last 40 years of `transitions`, if there are such.
    package static func tail(continuing transitions: [Transition]) -> [YearlyChange]? {
        let recent = Array(transitions.suffix(2 * yearsThatShowATail))
        guard recent.count == 2 * yearsThatShowATail else { return nil }
        let changes = (0..<2).compactMap { parity -> YearlyChange? in
            let own = stride(from: parity, to: recent.count, by: 2).map { recent[$0] }
            let times = own.map { $0.instant.wallTime(offset: recent[1 - parity].setting.offset) }
            let dates = times.map(\.day.components)
            guard own.allSatisfy({ $0.setting == own[0].setting }),
                let earliest = dates.min(by: { ($0.month, $0.day) < ($1.month, $1.day) })
            else { return nil }
            let weekday = times[0].day.weekday
            let candidates = [(-7, weekday), (earliest.day, weekday), (earliest.day, nil)].map { day, weekday in
                YearlyChange(
                    month: earliest.month, earliestDay: day, weekday: weekday, secondOfDay: times[0].secondOfDay,
                    setting: own[0].setting)
            }
            return candidates.first { change in
                times.indices.allSatisfy { change.wallTime(in: dates[0].year + $0) == times[$0] }
            }
        }
        return changes.count == 2 ? changes : nil
    }

    /// The transitions without those at the end that the tail gives as well.
    package var transitionsBeforeTail: ArraySlice<Transition> {
        guard !tail.isEmpty else { return transitions[...] }
        let tailAlone = ZoneRules(initial: initial, transitions: [], tail: tail)
        var kept = transitions[...]
        while let last = kept.last, let before = kept.dropLast().last {
            let firstFromTail = tailAlone.tailChanges(after: before.instant)[0].instant
            let changesNothing = last.setting == before.setting && last.instant < firstFromTail
            let isFromTail =
                last.instant == firstFromTail && tailAlone.offset(at: before.instant) == before.setting.offset
            guard changesNothing || isFromTail, tailAlone.offset(at: last.instant) == last.setting.offset else { break }
            kept.removeLast()
        }
        return kept
    }

    /// The first time after `instant` that each of the tail's changes happens, in order.
    package func tailChanges(after instant: Instant) -> [(index: Int, instant: Instant)] {
        let year = instant.wallTime(offset: 0).day.year
        let changes = tail.indices.compactMap { index in
            (year - 1...year + 2).map { (index: index, instant: self.instant(ofTailChange: index, in: $0)) }
                .first { $0.instant > instant }
        }
        return changes.sorted { $0.instant < $1.instant }
    }
}
