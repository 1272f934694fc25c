import CalDates

/// Ends and lengths for something that starts at this time.
extension EventTime {
    /// The length of a new event whose end is not given.
    var usualLength: EventDuration {
        guard isAllDay else { return EventDuration(hours: 1) }
        return EventDuration(days: 1)
    }

    /// The end after `length`, in this time's form where that can name it.
    func end(after length: EventDuration, viewer: Zone) -> EventEnd {
        if isAllDay {
            return .time(.allDay(wallTime.day + length.days))
        }

        let clock = zone ?? viewer
        let endInstant = length.added(to: instant(for: viewer), in: clock)
        let end = replacing(clock.wallTime(at: endInstant))
        if end.instant(for: viewer) == endInstant {
            return .time(end)
        }

        // The clock shows the end twice. UTC can name the second, but not beside a start that floats.
        guard zone != nil else { return .duration(length) }
        return .time(EventTime(inUTC: endInstant))
    }

    /// The length up to an end that a person gave, who is told of a mistake that a file would be forgiven.
    func checkedLength(until end: EventEnd, viewer: Zone) throws(EventError) -> EventDuration {
        let seconds = signedSeconds(until: end, viewer: viewer)
        if seconds < 0 || (isAllDay && seconds == 0) {
            throw EventError(.endBeforeStart, "the end is before the start; give a later end, or a length")
        }
        if isAllDay, !seconds.isMultiple(of: .day) {
            throw .partOfADay
        }
        if seconds > WallTime.endOfTime - wallTime {
            throw EventError(.invalidEdit, "the event would end after the year 9999; give an earlier end")
        }
        return length(until: end, viewer: viewer)
    }

    private func signedSeconds(until end: EventEnd, viewer: Zone) -> Int {
        switch end {
        case .time(let time) where isAllDay: time.wallTime - wallTime
        case .time(let time): time.instant(for: viewer) - instant(for: viewer)
        case .duration(let length): length.nominalSeconds
        }
    }
}

extension EventError {
    static let partOfADay: EventError = EventError(
        .invalidEdit, "an all-day event lasts whole days; give the start a time too, or end on a day")
}
