import CalDates
import CalSupport
import Foundation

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
        var earliest = instants.lowerBound
        for dismissal in [dismissed, acknowledged.map(Instant.init)] {
            if let dismissal {
                earliest = max(earliest, dismissal + 1)
            }
        }

        let step = repeatStep
        var slack = 0
        if step.days != 0 {
            slack = .day
        }

        let fewestSeconds = (earliest - first) - slack
        let mostSeconds = min(repeatSpan, (instants.upperBound - first) + slack)
        let lowest = max(0, fewestSeconds.ceilDivided(by: step.nominalSeconds))
        let highest = mostSeconds.floorDivided(by: step.nominalSeconds)

        return (lowest..<max(lowest, highest + 1)).lazy
            .map { repetition in
                let delay = EventDuration(days: repetition * step.days, seconds: repetition * step.seconds)
                return Firing(repetition: repetition, instant: delay.added(to: first, in: clock))
            }
            .filter { [earliest] in earliest <= $0.instant && $0.instant < instants.upperBound }
    }
}

extension [EventProperty] {
    /// When Thunderbird last dismissed the alarms.
    var lastDismissal: Instant? {
        first { $0.name == "X-MOZ-LASTACK" }.flatMap { Date(utcStamp: $0.value) }.map(Instant.init)
    }
}
