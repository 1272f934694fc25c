import CalSupport

/// The offsets of a zone through time: a list of transitions, then a pair of changes that repeats every year.
package struct ZoneRules: Hashable, Sendable {
    /// How the clocks are set for a while.
    package struct Setting: Hashable, Codable, Sendable {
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
        self.tail = tail.count == 2 ? tail : []
    }

    package init(offset: Int, name: String) {
        self.init(initial: Setting(offset: offset, isDaylight: false, name: name), transitions: [], tail: [])
    }

    func offset(at instant: Instant) -> Int {
        let isPastTransitions = instant > lastTransitionInstant
        if isPastTransitions, let change = latestTailChange(at: instant) {
            return tail[change].setting.offset
        }

        let passedCount = transitions.partitionPoint { $0.instant > instant }
        return passedCount == 0 ? initial.offset : transitions[passedCount - 1].setting.offset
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

/// The tail: the yearly changes that follow the listed transitions.
extension ZoneRules {
    /// In any 40 years each date falls on every weekday, so that many show a yearly rule in full.
    package static let yearsThatShowATail = 40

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

        let changes = tail.indices.compactMap { index in
            let nearby = (year - 1...year + 2).map { self.instant(ofTailChange: index, in: $0) }
            return nearby.first { $0 > instant }.map { (index: index, instant: $0) }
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

/// A change of the clocks that happens every year, such as on the last Sunday of March at 02:00.
package struct YearlyChange: Hashable, Codable, Sendable {
    private enum CodingKeys: String, CodingKey {
        case month, earliestDay, weekday, secondOfDay
        case setting = "to"
    }

    /// The ``earliestDay`` of a change on the last such weekday of its month.
    static let lastWeek = -7

    package let month: Int
    /// The earliest day of the month on which it can happen. Negative days count back from the month's end.
    package let earliestDay: Int
    /// The change waits for this weekday, if there is one.
    package let weekday: Weekday?
    /// The time on the clocks before the change. It can be negative or more than a day.
    package let secondOfDay: Int
    package let setting: ZoneRules.Setting

    package init(month: Int, earliestDay: Int, weekday: Weekday?, secondOfDay: Int, setting: ZoneRules.Setting) {
        self.month = month
        self.earliestDay = earliestDay
        self.weekday = weekday
        self.secondOfDay = secondOfDay
        self.setting = setting
    }

    /// What the clocks show just before they change in `year`.
    package func wallTime(in year: Int) -> WallTime {
        let dayOfMonth = earliestDay > 0 ? earliestDay : Gregorian.dayCount(year: year, month: month) + 1 + earliestDay
        let earliest = Day(number: Gregorian.dayNumber(year: year, month: month, day: dayOfMonth))
        return WallTime(weekday.map(earliest.first) ?? earliest, second: secondOfDay)
    }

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
