import CalDates
import CalEvents
import CalSupport

/// A `STANDARD` or `DAYLIGHT` part of a `VTIMEZONE` that was read.
struct Observance {
    /// No real zone changes more often than yearly, and an absurd one must not fill memory.
    private static let mostOnsets: Int = 1000
    /// An `UNTIL` after this year is a producer's way to say "for ever".
    private static let endlessYear: Int = 2400

    let start: WallTime
    let offsetBefore: Int
    private let setting: ZoneRules.Setting
    private let rule: RecurrenceRule?
    private let listedOnsets: [Instant]

    /// Fails unless it has a readable start and offset.
    init?(_ component: Component) {
        guard component.name == "STANDARD" || component.name == "DAYLIGHT",
            let offset = component["TZOFFSETTO"]?.utcOffset,
            let start = component["DTSTART"].flatMap({ Libical.time($0.value) })
        else { return nil }

        let offsetBefore = component["TZOFFSETFROM"]?.utcOffset ?? offset
        self.start = start.wallTime
        self.offsetBefore = offsetBefore
        setting = ZoneRules.Setting(
            offset: offset, isDaylight: component.name == "DAYLIGHT", name: component["TZNAME"]?.text ?? "")
        rule = component["RRULE"].flatMap { RecurrenceRule($0.value) }

        let dateLines = component.properties.filter { $0.name == "RDATE" }
        let dates = dateLines.flatMap(\.listedValues).compactMap(Libical.time)
        listedOnsets = ([start] + dates).map { onset in
            guard onset.zone == nil else { return Instant(onset.wallTime, offset: 0) }
            return Instant(onset.wallTime, offset: offsetBefore)
        }
    }

    var repeatsForEver: Bool {
        guard let rule, rule.count == nil else { return false }
        guard let until = rule.until else { return true }
        return until.wallTime.day.year > Self.endlessYear
    }

    /// The last year in which this part starts, ends or has a listed onset.
    var lastIrregularYear: Int {
        var onsets = listedOnsets
        if !repeatsForEver {
            onsets = transitions(through: Self.endlessYear).map(\.instant)
        }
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
        let iterator = RuleIterator(rule, start: start, through: last, budget: daysOfYear * Self.mostOnsets)
        return IteratorSequence(iterator).prefix(Self.mostOnsets).map { Instant($0, offset: offsetBefore) }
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
        guard bytes[0] == "-" else { return size }
        return -size
    }
}
