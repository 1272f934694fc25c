import CalDates

extension ZoneRules {
    /// The same offsets, with daylight time always ahead of standard time, as readers of iCalendar expect.
    ///
    /// The tz database calls Dublin's summer standard time, and its winter a negative daylight saving.
    var withSummerAsDaylight: ZoneRules {
        let flipped = flippedSettings
        let newTransitions = zip(transitions, flipped).map { transition, isFlipped in
            guard isFlipped else { return transition }
            return Transition(instant: transition.instant, setting: transition.setting.flipped)
        }

        var newTail = tail
        let tailHasWinter = zip(tail, tail.reversed()).contains { $0.setting.isWinter(beside: $1.setting) }
        if tailHasWinter {
            newTail = tail.map(\.flipped)
        }
        return ZoneRules(initial: initial, transitions: newTransitions, tail: newTail)
    }

    /// For each transition, whether it begins a negative daylight saving or the summer between two.
    private var flippedSettings: [Bool] {
        // The tail's changes give the last transitions their neighbours.
        var upcoming: [Setting] = []
        if let last = transitions.last {
            upcoming = tailChanges(after: last.instant).map { tail[$0.index].setting }
        }

        // A transition that changes nothing starts no period.
        var periods = [initial]
        var periodOfTransition: [Int] = []
        for setting in transitions.map(\.setting) + upcoming + upcoming {
            if setting != periods.last {
                periods.append(setting)
            }
            periodOfTransition.append(periods.count - 1)
        }

        func isWinter(_ index: Int) -> Bool {
            guard index > 0, index < periods.count - 1 else { return false }
            return [periods[index - 1], periods[index + 1]].allSatisfy(periods[index].isWinter)
        }
        return periodOfTransition.prefix(transitions.count).map { index in
            let isSummer = isWinter(index - 1) && isWinter(index + 1)
            return isWinter(index) || isSummer
        }
    }
}

extension ZoneRules.Setting {
    fileprivate var flipped: Self {
        Self(offset: offset, isDaylight: !isDaylight, name: name)
    }

    /// Whether this is a daylight time that lies behind the standard time next to it.
    fileprivate func isWinter(beside neighbour: Self) -> Bool {
        isDaylight && !neighbour.isDaylight && offset < neighbour.offset
    }
}

extension YearlyChange {
    fileprivate var flipped: YearlyChange {
        YearlyChange(
            month: month, earliestDay: earliestDay, weekday: weekday, secondOfDay: secondOfDay, setting: setting.flipped
        )
    }
}
