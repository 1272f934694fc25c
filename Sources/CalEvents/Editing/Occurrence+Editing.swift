import CalDates

/// An occurrence in the terms of an event, for the override that is to replace it.
extension Occurrence {
    /// In whole days if it is all-day, and in exact seconds otherwise.
    var length: EventDuration {
        guard isAllDay else { return EventDuration(seconds: instants.count) }
        return EventDuration(days: days.count)
    }

    /// The start in the form and zone of its event.
    func writtenStart(viewer: Zone) -> EventTime {
        guard event.recurrenceID != nil else { return originalStart }
        guard !isAllDay else { return .allDay(days.lowerBound) }
        return event.start.naming(EventTime(inUTC: instants.lowerBound), viewer: viewer)
    }
}
