import CalSupport

/// The offsets of a zone through time: a list of transitions, then a pair of changes that repeats every year.
package struct ZoneRules: Hashable, Sendable {
    /// How the clocks are set for a while.
    package struct Setting: Hashable, Sendable {
        package let offset: Int
        package let isDaylight: Bool
        package let name: String

        package init(offset: Int, isDaylight: Bool, name: String) {
            self.offset = offset
            self.isDaylight = isDaylight
            self.name = name
        }
    }

    package struct Transition: Hashable, Sendable {
        package let instant: Instant
        package let setting: Setting

        package init(instant: Instant, setting: Setting) {
            self.instant = instant
            self.setting = setting
        }
    }

    package let initial: Setting
    /// In order of time.
    package let transitions: [Transition]
    /// Two changes that take turns after the last transition, or none.
    package let tail: [YearlyChange]

    package init(initial: Setting, transitions: [Transition], tail: [YearlyChange]) {
        self.initial = initial
        self.transitions = transitions
        if tail.count == 2 {
            self.tail = tail
        } else {
            self.tail = []
        }
    }

    package init(offset: Int, name: String) {
        self.init(initial: Setting(offset: offset, isDaylight: false, name: name), transitions: [], tail: [])
    }

    func offset(at instant: Instant) -> Int {
        let isPastTransitions = instant > lastTransitionInstant
        if isPastTransitions, let change = latestTailChange(at: instant) {
            return tail[change].setting.offset
        }

        let passedCount = transitions.withUnsafeBufferPointer { $0.partitionPoint { $0.instant > instant } }
        guard passedCount > 0 else { return initial.offset }
        return transitions[passedCount - 1].setting.offset
    }

    /// When the tail's change at `index` happens in `year`.
    package func instant(ofTailChange index: Int, in year: Int) -> Instant {
        Instant(tail[index].wallTime(in: year), offset: tail[1 - index].setting.offset)
    }

    private var lastTransitionInstant: Instant { transitions.last?.instant ?? Instant(seconds: .min) }

    /// The index of the tail's latest change, if one has happened since the last transition.
    private func latestTailChange(at instant: Instant) -> Int? {
        guard !tail.isEmpty else { return nil }
        let year = Gregorian.components(dayNumber: instant.seconds.floorDivided(by: .day)).year

        var latest: Int?
        var latestInstant = lastTransitionInstant
        for index in 0..<2 {
            var change = self.instant(ofTailChange: index, in: year)
            if change > instant {
                change = self.instant(ofTailChange: index, in: year - 1)
            }
            if change <= instant, change > latestInstant {
                latest = index
                latestInstant = change
            }
        }
        return latest
    }
}
