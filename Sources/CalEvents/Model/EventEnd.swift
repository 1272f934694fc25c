import CalDates

/// How an event's end is given.
public enum EventEnd: Hashable, Sendable {
    /// The end itself, which is not part of the event. Every occurrence has the same exact length.
    case time(EventTime)
    /// A length from the start.
    case duration(EventDuration)
}

extension EventTime {
    /// How long something lasts that starts at this time: at least a day if it is all-day, and never less than 0.
    package func length(until end: EventEnd?, viewer: Zone) -> EventDuration {
        if isAllDay {
            return EventDuration(days: max(1, days(until: end)))
        }

        switch end {
        case nil:
            return EventDuration()
        case .duration(let length):
            guard length.nominalSeconds > 0 else { return EventDuration() }
            return length
        case .time(let end):
            return EventDuration(seconds: max(0, instant(ofEnd: end, viewer: viewer) - instant(for: viewer)))
        }
    }

    private func days(until end: EventEnd?) -> Int {
        switch end {
        case nil: 0
        case .duration(let length): length.nominalSeconds / .day
        case .time(let end): end.wallTime.day - wallTime.day
        }
    }

    /// A date as the end of a timed event is midnight on the start's clock.
    private func instant(ofEnd end: EventTime, viewer: Zone) -> Instant {
        guard end.isAllDay else { return end.instant(for: viewer) }
        return end.instant(for: zone ?? viewer)
    }
}
