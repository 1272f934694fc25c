import CalDates
import Foundation

extension ToDo {
    /// An alarm that repeats more often than this is cut short.
    private static let mostRepetitions: Int = 1000

    /// When one of its alarms fires, in order: once, and again for each repetition.
    ///
    /// A date starts at midnight in `zone`. Nothing fires for a to-do that is not open, nor a relative alarm for one
    /// that has no time.
    public func dates(of alarm: Alarm, in zone: Zone) -> [Date] {
        guard isOpen, alarm.action != "NONE", let first = firstInstant(of: alarm, in: zone) else { return [] }

        let step = alarm.repeatInterval
        guard alarm.repeatCount > 0, step.nominalSeconds > 0 else { return [Date(first)] }

        let clock = due?.zone ?? zone
        let count = min(alarm.repeatCount, Self.mostRepetitions)
        let instants = sequence(first: first) { step.added(to: $0, in: clock) }
        return instants.prefix(count + 1).prefix { $0 < .endOfTime }.map { Date($0) }
    }

    private func firstInstant(of alarm: Alarm, in zone: Zone) -> Instant? {
        func instant(_ offset: EventDuration, after time: EventTime?) -> Instant? {
            guard let time else { return nil }
            return offset.added(to: time.instant(for: zone), in: time.zone ?? zone)
        }

        switch alarm.trigger {
        case .afterStart(let offset): return instant(offset, after: start ?? due)
        case .afterEnd(let offset): return instant(offset, after: due ?? start)
        case .at(let date): return Instant(date)
        }
    }
}
