import CalDates
import Foundation

extension ToDo {
    /// An alarm that repeats more often than this is cut short.
    private static let mostRepetitions: Int = 1000

    /// When one of its alarms fires, in order: once, and again for each repetition.
    ///
    /// A date starts at midnight in `zone`. Nothing fires for a to-do that is not open, nor a relative alarm for one
    /// that has no time, nor an alarm that was dismissed or is tied to a place.
    public func dates(of alarm: Alarm, in zone: Zone) -> [Date] {
        guard isOpen, alarm.firesByTheClock, let first = firstInstant(of: alarm, in: zone) else { return [] }

        let rest = first..<max(first, .endOfTime)
        let firings = alarm.firings(
            from: first, during: rest, after: dismissed.map(Instant.init), on: due?.zone ?? zone)
        return Array(firings.lazy.map { Date($0.instant) }.prefix(Self.mostRepetitions + 1))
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
