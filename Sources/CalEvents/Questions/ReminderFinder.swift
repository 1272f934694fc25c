import CalDates
import CalSupport
import Foundation

/// Works out when the alarms of one series fire in a stretch of time.
struct ReminderFinder {
    /// Each different alarm needs an expansion of its own.
    private static let mostAlarms: Int = 200

    private let expander: SeriesExpander
    private let instants: Range<Instant>
    private var found: [Reminder] = []
    private var budget: Int = QueryLimits.workPerSeries
    private(set) var isIncomplete: Bool = false

    init(_ series: EventSeries, during instants: Range<Instant>, viewer: Zone) {
        (expander, self.instants) = (SeriesExpander(series, viewer: viewer), instants)
    }

    private var viewer: Zone { expander.viewer }

    mutating func find() -> [Reminder] {
        // Overrides carry copies of their series' alarms, and a fixed one must still fire only once.
        var seen: Set<Alarm> = []
        let alarms = expander.series.events.flatMap(\.alarms).map(\.withoutMessage)
            .filter { $0.action != "NONE" && mayFire($0) && seen.insert($0).inserted }
        isIncomplete = alarms.count > Self.mostAlarms
        for alarm in alarms.prefix(Self.mostAlarms) {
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
        return found
    }

    private func mayFire(_ alarm: Alarm) -> Bool {
        guard case .at(let date) = alarm.trigger else { return true }
        return Instant(date) < instants.upperBound
            && Instant(date) + alarm.repeatSpan + .day >= instants.lowerBound
    }

    private mutating func add(_ alarm: Alarm, at date: Date) {
        let occurrence = expander.series.nextOrLastOccurrence(at: date, in: viewer) { $0.copy(of: alarm) != nil }
        if let occurrence { add(alarm, from: Instant(date), for: occurrence) }
    }

    private mutating func add(_ alarm: Alarm, _ offset: EventDuration, after edge: (Range<Instant>) -> Instant) {
        // A day on the wall clock need not be 24 hours, and an end is not part of its occurrence.
        let slack: Int = offset.days == 0 && alarm.repeatInterval.days == 0 ? 1 : .day
        let earliest = instants.lowerBound - (offset.nominalSeconds + alarm.repeatSpan + slack)
        let edges = (earliest..<(instants.upperBound - offset.nominalSeconds + slack))
            .clamped(to: viewer.instants(of: Day.supported))
        guard !edges.isEmpty else { return }
        let result = expander.expand(Window(instants: edges, in: viewer), limit: QueryLimits.occurrencesPerSeries) {
            $0.copy(of: alarm) != nil
        }
        budget -= result.work + result.occurrences.count
        if result.isIncomplete { isIncomplete = true }
        for occurrence in result.occurrences where budget >= 0 {
            let first = offset.added(to: edge(occurrence.instants), in: occurrence.event.start.zone ?? viewer)
            add(alarm, from: first, for: occurrence)
        }
        if budget < 0 { isIncomplete = true }
    }

    /// Goes straight to the repetitions that are in the stretch, however many come before.
    private mutating func add(_ alarm: Alarm, from first: Instant, for occurrence: Occurrence) {
        let (interval, zone) = (alarm.repeatInterval, occurrence.event.start.zone ?? viewer)
        let step = max(1, interval.nominalSeconds)
        let days = interval.seconds < 0 ? 0 : max(0, interval.days)
        let slack: Int = days == 0 ? 0 : .day
        let lowest = max(0, (instants.lowerBound - slack - first).ceilDivided(by: step))
        let highest = min(alarm.repeatSpan, instants.upperBound + slack - first).floorDivided(by: step)
        guard lowest <= highest, let own = occurrence.event.copy(of: alarm) else { return }
        for count in lowest...highest {
            let instant = EventDuration(days: count * days, seconds: count * (step - days * .day))
                .added(to: first, in: zone)
            guard instants.contains(instant) else { continue }
            guard found.count < QueryLimits.occurrencesPerSeries else {
                (isIncomplete, budget) = (true, -1)
                return
            }
            found.append(Reminder(date: Date(instant), alarm: own, occurrence: occurrence))
        }
    }
}

extension Alarm {
    fileprivate var withoutMessage: Alarm {
        var alarm = self
        alarm.message = nil
        return alarm
    }
}

extension Event {
    fileprivate func copy(of alarm: Alarm) -> Alarm? { alarms.first { $0.withoutMessage == alarm } }
}
