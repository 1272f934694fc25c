import CalDates
import CalSupport

/// A length of time as iCalendar counts it: days follow the wall clock, and seconds are exact.
///
/// One day from 09:00 ends at 09:00, also when the clocks change in between; 86,400 seconds then do not.
public struct EventDuration: Hashable, Sendable, CustomStringConvertible {
    /// The whole days, each of which may be 23 or 25 hours long.
    public let days: Int
    /// The exact seconds after those days.
    public let seconds: Int

    /// A length of time. It is negative for a time before something.
    public init(days: Int = 0, hours: Int = 0, minutes: Int = 0, seconds: Int = 0) {
        let limit = Day.limit
        self.days = days.limited(to: limit)
        let hoursAndMinutes = hours.limited(to: limit) * .hour + minutes.limited(to: limit) * .minute
        self.seconds = hoursAndMinutes + seconds.limited(to: limit * .day)
    }

    /// Reads a length as people type it: `90m`, `1h30m`, `2d`, `1:30` or `PT1H30M`.
    public init(parsing text: String) throws(DateError) {
        let length = try DateParser.length(text)
        self.init(days: length.days, seconds: length.seconds)
    }

    /// Reads a length that may have a sign: `-30m`, `+1d`.
    package init(parsingSigned text: String) throws(DateError) {
        let typed = text.trimmed
        guard typed.hasPrefix("-") || typed.hasPrefix("+") else {
            try self.init(parsing: typed)
            return
        }

        try self.init(parsing: String(typed.dropFirst()))
        if typed.hasPrefix("-") {
            self = negated
        }
    }

    /// The same length in the other direction.
    public var negated: EventDuration { EventDuration(days: -days, seconds: -seconds) }

    /// The length in short, without its sign: "1d 2h 30m".
    public var description: String {
        let total = abs(nominalSeconds)
        guard total > 0 else { return "0m" }

        let amounts = [total / .day, total / .hour % 24, total / .minute % 60, total % 60]
        var parts: [String] = []
        for (amount, unit) in zip(amounts, ["d", "h", "m", "s"]) where amount > 0 {
            parts.append("\(amount)\(unit)")
        }
        return parts.joined(separator: " ")
    }

    /// The length if no clocks change.
    package var nominalSeconds: Int { days * .day + seconds }

    /// The instant this long after `instant`, where days are those of `zone`.
    package func added(to instant: Instant, in zone: Zone) -> Instant {
        guard days != 0 else { return instant + seconds }
        let afterDays = zone.wallTime(at: instant).adding(seconds: days * .day)
        return zone.instant(at: afterDays) + seconds
    }
}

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
            return length.nominalSeconds > 0 ? length : EventDuration()
        case .time(let end):
            return EventDuration(seconds: max(0, instant(ofEnd: end, viewer: viewer) - instant(for: viewer)))
        }
    }

    /// Producers end an all-day event at 23:59 on its last day. An end in UTC may be a midnight elsewhere, and one in the
    /// small hours a midnight that a change of the clocks has moved.
    private func days(until end: EventEnd?) -> Int {
        switch end {
        case nil: 0
        case .duration(let length): (length.nominalSeconds + 12 * .hour) / .day
        case .time(.utc(let end)): end.adding(seconds: 12 * .hour).day - wallTime.day
        case .time(let end): end.wallTime.adding(seconds: 22 * .hour).day - wallTime.day
        }
    }

    /// A date as the end of a timed event is midnight on the start's clock.
    private func instant(ofEnd end: EventTime, viewer: Zone) -> Instant {
        end.instant(for: end.isAllDay ? zone ?? viewer : viewer)
    }
}
