import CalDates
import CalEvents
import CalSupport

extension ZoneRules {
    /// Rules that are no simple yearly pair are written out until this year.
    private static let lastListedYear = 2400

    /// Compiles a `VTIMEZONE`, or fails if it has no readable observance.
    init?(definition: Component) {
        let observances = definition.children.compactMap(Observance.init)
        guard let first = observances.min(by: { $0.start < $1.start }) else { return nil }
        let initial = Setting(offset: first.offsetBefore, isDaylight: false, name: "")

        // If two yearly changes go on for ever, some years after the last irregular one are enough to find their rule.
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

    /// The same, but a zone that is named after its fixed offset gets that offset's rules, as it had before its export.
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

/// A `STANDARD` or `DAYLIGHT` part of a `VTIMEZONE` that was read.
private struct Observance {
    /// No real zone changes more often than yearly, and an absurd one must not fill memory.
    private static let maxOnsets = 1000
    /// An `UNTIL` after this year is a producer's way to say "for ever".
    private static let endlessYear = 2400

    let start: WallTime
    let offsetBefore: Int
    private let setting: ZoneRules.Setting
    private let rule: RecurrenceRule?
    private let listedOnsets: [Instant]

    /// Fails unless it has a readable start and offset.
    init?(_ component: Component) {
        guard component.name == "STANDARD" || component.name == "DAYLIGHT",
            let offset = component["TZOFFSETTO"]?.utcOffset,
            let start = component["DTSTART"].flatMap({ EventTime(written: $0.value) })
        else { return nil }

        let offsetBefore = component["TZOFFSETFROM"]?.utcOffset ?? offset
        self.start = start.wallTime
        self.offsetBefore = offsetBefore
        setting = ZoneRules.Setting(
            offset: offset, isDaylight: component.name == "DAYLIGHT", name: component["TZNAME"]?.text ?? "")
        rule = component["RRULE"].flatMap { RecurrenceRule($0.value) }

        let dateLines = component.properties.filter { $0.name == "RDATE" }
        let dates = dateLines.flatMap(\.listedValues).compactMap(EventTime.init(written:))
        listedOnsets = ([start] + dates).map { Instant($0.wallTime, offset: $0.zone == nil ? offsetBefore : 0) }
    }

    var repeatsForEver: Bool {
        guard let rule, rule.count == nil else { return false }
        guard let until = rule.until else { return true }
        return until.wallTime.day.year > Self.endlessYear
    }

    /// The last year in which this part starts, ends or has a listed onset.
    var lastIrregularYear: Int {
        let onsets = repeatsForEver ? listedOnsets : transitions(through: Self.endlessYear).map(\.instant)
        return (onsets.max()?.wallTime(offset: 0) ?? start).day.year
    }

    func transitions(through year: Int) -> [ZoneRules.Transition] {
        let onsets = listedOnsets + onsetsByRule(through: year)
        return onsets.map { ZoneRules.Transition(instant: $0, setting: setting) }
    }

    private func onsetsByRule(through year: Int) -> [Instant] {
        guard let rule else { return [] }

        var last = min(WallTime(Day(year + 1, 1, 1), second: -1), .endOfTime)
        if let until = rule.until {
            // Some producers write UNTIL on the wall clock but mark it UTC; a day's grace covers both.
            last = min(last, until.wallTime.adding(seconds: .day))
        }

        let daysOfYear = 366
        let iterator = RuleIterator(rule, start: start, through: last, budget: daysOfYear * Self.maxOnsets)
        return IteratorSequence(iterator).prefix(Self.maxOnsets).map { Instant($0, offset: offsetBefore) }
    }
}

extension ContentLine {
    /// `+0100`, `+01:00` or `-053015`, in seconds.
    fileprivate var utcOffset: Int? {
        let bytes = value.utf8.trimmed.filter { $0 != ":" }
        var digits = Array(bytes.drop { $0 == "+" || $0 == "-" })
        if digits.count == "HHMM".count {
            digits += "00".utf8
        }
        guard digits.count == "HHMMSS".count, let number = Int(String(utf8: digits)) else { return nil }

        let hours = number / 10_000
        let minutes = number / 100 % 100
        let size = hours * .hour + minutes * .minute + number % 100
        guard size < .day else { return nil }
        return bytes[0] == "-" ? -size : size
    }
}
