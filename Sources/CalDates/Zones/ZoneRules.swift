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
        self.tail = tail.count == 2 ? tail : []
    }

    package init(offset: Int, name: String) {
        self.init(initial: Setting(offset: offset, isDaylight: false, name: name), transitions: [], tail: [])
    }

    func offset(at instant: Instant) -> Int {
        if transitions.last.map({ $0.instant < instant }) ?? true, let change = latestTailChange(at: instant) {
            return tail[change].setting.offset
        }
        let index = transitions.partitionPoint { $0.instant > instant }
        return index == 0 ? initial.offset : transitions[index - 1].setting.offset
    }

    /// When the tail's change at `index` happens in `year`.
    package func instant(ofTailChange index: Int, in year: Int) -> Instant {
        Instant(tail[index].wallTime(in: year), offset: tail[1 - index].setting.offset)
    }

    /// The index of the tail's latest change, if one has happened since the last transition.
    private func latestTailChange(at instant: Instant) -> Int? {
        guard !tail.isEmpty else { return nil }
        let year = Gregorian.components(dayNumber: instant.seconds.floorDivided(by: .day)).year
        var (latest, latestInstant): (Int?, Instant) = (nil, transitions.last?.instant ?? Instant(seconds: .min))
        for index in 0..<2 {
            var change = self.instant(ofTailChange: index, in: year)
            if change > instant { change = self.instant(ofTailChange: index, in: year - 1) }
            if change <= instant, change > latestInstant { (latest, latestInstant) = (index, change) }
        }
        return latest
    }
}

/// A change of the clocks that happens every year, such as on the last Sunday of March at 02:00.
package struct YearlyChange: Hashable, Sendable {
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

    package func wallTime(in year: Int) -> WallTime {
        let dayOfMonth = earliestDay > 0 ? earliestDay : Gregorian.dayCount(year: year, month: month) + 1 + earliestDay
        let earliest = Day(number: Gregorian.dayNumber(year: year, month: month, day: dayOfMonth))
        return WallTime(earliest + (weekday.map(earliest.weekday.days(until:)) ?? 0), second: secondOfDay)
    }
}
