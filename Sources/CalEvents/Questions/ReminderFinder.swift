import CalDates
import CalSupport
import Foundation

/// Works out when the alarms of one series fire in a stretch of time.
struct ReminderFinder {
    /// Each different alarm needs an expansion of its own.
    private static let maxAlarms = 200

    private let expander: SeriesExpander
    private let instants: Range<Instant>
    private let present: Instant?
    /// Thunderbird dismisses all alarms of a series at once.
    private let dismissed: Instant?
    private var found: [Reminder] = []
    private var budget: Int = QueryLimits.workPerSeries
    private(set) var isIncomplete = false

    /// Occurrences that are over at `present` may be left out, which spares expanding them.
    init(_ series: EventSeries, during instants: Range<Instant>, viewer: Zone, unlessOverAt present: Instant? = nil) {
        expander = SeriesExpander(series, viewer: viewer)
        self.instants = instants
        self.present = present
        dismissed = series.events.compactMap(\.otherProperties.lastDismissal).max()
    }

    private var viewer: Zone { expander.viewer }

    /// The reminders, in no order.
    mutating func find() -> [Reminder] {
        let alarms = distinctAlarms()
        isIncomplete = alarms.count > Self.maxAlarms

        for alarm in alarms.prefix(Self.maxAlarms) {
            guard budget >= 0 else {
                isIncomplete = true
                break
            }

            switch alarm.trigger {
            case .afterStart(let offset): add(alarm, offset, after: \.lowerBound)
            case .afterEnd(let offset): add(alarm, offset, after: \.upperBound)
            case .at(let date): add(alarm, at: date)
            }
        }
        addSnoozes()
        return found
    }

    private mutating func addSnoozes() {
        let series = expander.series
        for snooze in Set(series.events.flatMap(\.snoozes)) {
            guard instants.contains(Instant(snooze.date)), Instant(snooze.date) > dismissed ?? Instant(seconds: .min)
            else {
                continue
            }

            let shown = series.occurrence(snoozedBy: snooze, in: viewer)
            guard let occurrence = shown, !occurrence.event.isDeclined else { continue }
            let alarm = Alarm(.at(snooze.date))
            found.append(
                Reminder(
                    date: snooze.date, alarm: alarm, occurrence: occurrence, alarmIndex: occurrence.event.alarms.count,
                    repetition: 0))
        }
    }

    /// Overrides carry copies of their series' alarms, and a fixed one must still fire only once.
    private func distinctAlarms() -> [Alarm] {
        let all = expander.series.events.flatMap(\.alarms).map(\.schedule)
        var seen: Set<Alarm> = []
        return all.filter { mayFire($0) && seen.insert($0).inserted }
    }

    private func mayFire(_ alarm: Alarm) -> Bool {
        guard alarm.firesByTheClock else { return false }
        guard case .at(let date) = alarm.trigger else { return true }

        let first = Instant(date)
        let latest = first + (alarm.repeatSpan + .day)
        return first < instants.upperBound && latest >= instants.lowerBound
    }

    private mutating func add(_ alarm: Alarm, at date: Date) {
        let occurrence = expander.series.nextOrLastOccurrence(at: date, in: viewer) { $0.index(of: alarm) != nil }
        guard let occurrence else { return }
        addRepetitions(of: alarm, from: Instant(date), for: occurrence)
    }

    private mutating func add(_ alarm: Alarm, _ offset: EventDuration, after edge: (Range<Instant>) -> Instant) {
        var edges = edges(thatCanFire: alarm, offset: offset)
        guard !edges.isEmpty else { return }
        if let present, present > edges.lowerBound {
            edges = present..<max(edges.upperBound, present + 1)
        }

        let window = Window(instants: edges, in: viewer)
        let expansion = expander.expand(window, limit: QueryLimits.occurrencesPerSeries) { $0.index(of: alarm) != nil }
        budget -= expansion.work + expansion.occurrences.count

        for occurrence in expansion.occurrences where budget >= 0 {
            let first = offset.added(to: edge(occurrence.instants), in: clock(of: occurrence))
            addRepetitions(of: alarm, from: first, for: occurrence)
        }
        if expansion.isIncomplete || budget < 0 {
            isIncomplete = true
        }
    }

    /// Where the start or end of an occurrence must lie for the alarm to fire in the stretch.
    private func edges(thatCanFire alarm: Alarm, offset: EventDuration) -> Range<Instant> {
        // An end is not part of its occurrence, and a day on the wall clock need not be 24 hours.
        let slack = offset.days != 0 || alarm.repeatInterval.days != 0 ? Int.day : 1
        let earliest = instants.lowerBound - (offset.nominalSeconds + alarm.repeatSpan + slack)
        let end = instants.upperBound - (offset.nominalSeconds - slack)
        return (earliest..<end).clamped(to: viewer.instants(of: Day.supported))
    }

    private mutating func addRepetitions(of alarm: Alarm, from first: Instant, for occurrence: Occurrence) {
        guard let index = occurrence.event.index(of: alarm) else { return }
        let own = occurrence.event.alarms[index]

        for firing in own.firings(from: first, during: instants, after: dismissed, on: clock(of: occurrence)) {
            guard found.count < QueryLimits.occurrencesPerSeries else {
                isIncomplete = true
                budget = -1
                return
            }
            let reminder = Reminder(
                date: Date(firing.instant), alarm: own, occurrence: occurrence, alarmIndex: index,
                repetition: firing.repetition)
            found.append(reminder)
        }
    }

    /// The zone whose days an alarm counts.
    private func clock(of occurrence: Occurrence) -> Zone {
        occurrence.event.start.zone ?? viewer
    }
}

extension Alarm {
    /// The alarm without what its copies in a series may differ in.
    fileprivate var schedule: Alarm {
        var alarm = self
        alarm.message = nil
        alarm.acknowledged = nil
        return alarm
    }
}

extension Event {
    /// Where the event has an alarm with the schedule of `alarm`. A declined event has none.
    fileprivate func index(of alarm: Alarm) -> Int? {
        isDeclined ? nil : alarms.firstIndex { $0.schedule == alarm }
    }
}

extension Alarm {
    /// One time that an alarm fires.
    struct Firing {
        /// 0 for the first time.
        let repetition: Int
        let instant: Instant
    }

    var firesByTheClock: Bool { action != "NONE" && proximity == nil }

    /// The interval between repetitions, with no negative part and at least a second long.
    private var repeatStep: EventDuration {
        if repeatInterval.days > 0, repeatInterval.seconds >= 0 {
            return repeatInterval
        }
        return EventDuration(seconds: max(1, repeatInterval.nominalSeconds))
    }

    /// The times in a stretch at which it fires, in order. It goes straight to them, however many come before.
    ///
    /// - Parameters:
    ///   - first: When its trigger comes.
    ///   - instants: The stretch.
    ///   - dismissed: When all alarms of its event were last dismissed.
    ///   - clock: The zone whose days it counts.
    /// - Returns: The times, lazily.
    func firings(from first: Instant, during instants: Range<Instant>, after dismissed: Instant?, on clock: Zone)
        -> some Sequence<Firing>
    {
        let dismissals = [dismissed, acknowledged.map(Instant.init)].compactMap(\.self)
        let earliest = dismissals.reduce(instants.lowerBound) { max($0, $1 + 1) }

        let step = repeatStep
        let slack = step.days != 0 ? Int.day : 0
        let minSeconds = (earliest - first) - slack
        let maxSeconds = min(repeatSpan, (instants.upperBound - first) + slack)
        let lowest = max(0, minSeconds.ceilDivided(by: step.nominalSeconds))
        let highest = maxSeconds.floorDivided(by: step.nominalSeconds)

        return (lowest..<max(lowest, highest + 1)).lazy
            .map { repetition in
                let delay = EventDuration(days: repetition * step.days, seconds: repetition * step.seconds)
                return Firing(repetition: repetition, instant: delay.added(to: first, in: clock))
            }
            .filter { earliest <= $0.instant && $0.instant < instants.upperBound }
    }
}

extension [EventProperty] {
    /// When Thunderbird last dismissed the alarms.
    var lastDismissal: Instant? {
        first { $0.name == "X-MOZ-LASTACK" }.flatMap { Date(utcStamp: $0.value) }.map(Instant.init)
    }
}

extension Event {
    /// A reminder that was put off in Thunderbird.
    struct Snooze: Hashable {
        let date: Date
        /// The start of the instance that it is for, if the event repeats.
        let instance: Instant?
    }

    /// In a series, the property's name ends in the instance's start, in microseconds since 1970.
    var snoozes: [Snooze] {
        otherProperties.filter { $0.name.hasPrefix("X-MOZ-SNOOZE-TIME") }.compactMap { property in
            let microseconds = property.name.fields(separatedBy: "-").last.flatMap { Int(digits: $0.utf8) }
            let instance = microseconds.map { Instant(seconds: $0 / 1_000_000) }
            return Date(utcStamp: property.value).map { Snooze(date: $0, instance: instance) }
        }
    }
}

extension EventSeries {
    fileprivate func occurrence(snoozedBy snooze: Event.Snooze, in zone: Zone) -> Occurrence? {
        guard let instance = snooze.instance else { return nextOrLastOccurrence(at: snooze.date, in: zone) }

        // Thunderbird counts a date or a floating time as if it were in UTC.
        func isMeant(_ time: EventTime) -> Bool { time.instant(for: .utc) == instance }
        if let override = overrides.first(where: { isMeant($0.originalStart) }) {
            return override.status == .cancelled ? nil : Occurrence(of: override, in: self, viewer: zone)
        }

        let day = Day(Date(instance), in: zone)
        return occurrences(from: day - 1, in: zone).prefix { $0.days.lowerBound <= day + 1 }.first {
            isMeant($0.originalStart)
        }
    }
}
