import CalDates
import CalEvents
import CalSupport

extension ZoneRules {
    /// Rules that are no simple yearly pair are written out until this year.
    private static let lastListedYear: Int = 2400

    /// Compiles a `VTIMEZONE`, or fails if it has no readable observance.
    init?(definition: Component) {
        let observances = definition.children.compactMap(Observance.init)
        guard let first = observances.min(by: { $0.start < $1.start }) else { return nil }
        let initial = Setting(offset: first.offsetBefore, isDaylight: false, name: "")
        func transitions(through year: Int) -> [Transition] {
            let listed = observances.flatMap { $0.transitions(through: year) }.sorted { $0.instant < $1.instant }
            return listed.reduce(into: []) { changes, next in
                if changes.last?.instant == next.instant { changes.removeLast() }
                if changes.last?.setting != next.setting { changes.append(next) }
            }
        }
        let settledYear = observances.map(\.lastIrregularYear).max() ?? 0
        let sampled = transitions(through: settledYear + Self.yearsThatShowATail + 1)
        if observances.count(where: \.repeatsForEver) == 2, let tail = Self.tail(continuing: sampled) {
            self.init(initial: initial, transitions: sampled.dropLast(2 * Self.yearsThatShowATail - 2), tail: tail)
        } else {
            self.init(
                initial: initial, transitions: transitions(through: max(Self.lastListedYear, settledYear)), tail: [])
        }
    }
}

/// A `STANDARD` or `DAYLIGHT` part.
private struct Observance {
    /// No real zone changes more often than yearly, and an absurd one must not fill memory.
    private static let mostOnsets: Int = 1000
    /// An `UNTIL` after this year is a producer's way to say "for ever".
    private static let endlessYear: Int = 2400

    let start: WallTime
    let offsetBefore: Int
    private let setting: ZoneRules.Setting
    private let rule: RecurrenceRule?
    private let listedOnsets: [Instant]

    init?(_ component: Component) {
        guard component.name == "STANDARD" || component.name == "DAYLIGHT",
            let offset = component["TZOFFSETTO"].flatMap({ Libical.utcOffset($0.value) }),
            let start = component["DTSTART"].flatMap({ Libical.time($0.value) })
        else { return nil }
        let before = component["TZOFFSETFROM"].flatMap { Libical.utcOffset($0.value) } ?? offset
        let dates = component.properties.filter { $0.name == "RDATE" }.flatMap(\.listedValues).compactMap(Libical.time)
        (self.start, offsetBefore) = (start.wallTime, before)
        setting = .init(offset: offset, isDaylight: component.name == "DAYLIGHT", name: component["TZNAME"]?.text ?? "")
        rule = component["RRULE"].flatMap { RecurrenceRule($0.value) }
        listedOnsets = ([start] + dates).map { Instant($0.wallTime, offset: $0.zone == nil ? before : 0) }
    }

    var repeatsForEver: Bool {
        rule.map { $0.count == nil && $0.until?.wallTime.day.year ?? .max > Self.endlessYear } ?? false
    }

    /// The last year in which this part starts, ends or has a listed onset.
    var lastIrregularYear: Int {
        let onsets = repeatsForEver ? listedOnsets : transitions(through: Self.endlessYear).map(\.instant)
        return WallTime(seconds: onsets.max()?.seconds ?? 0).day.year
    }

    func transitions(through year: Int) -> [ZoneRules.Transition] {
        var onsets = listedOnsets
        if let rule {
            // Some producers write UNTIL on the wall clock but mark it UTC; a day's grace covers both.
            let until = rule.until.map { $0.wallTime.adding(seconds: .day) } ?? .endOfTime
            let last = min(until, WallTime(Day(year + 1, 1, 1), second: -1))
            let iterator = RuleIterator(rule, start: start, through: last, budget: 366 * Self.mostOnsets)
            onsets += IteratorSequence(iterator).prefix(Self.mostOnsets).map { Instant($0, offset: offsetBefore) }
        }
        return onsets.map { ZoneRules.Transition(instant: $0, setting: setting) }
    }
}
