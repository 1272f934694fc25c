import CalDates

extension Event {
    /// An override that leaves the instance at `time` as it is, or `nil` if this main event has no such instance.
    package func override(ofInstanceAt time: EventTime, viewer: Zone) -> Event? {
        let key = start.instanceKey(of: time, viewer: viewer)
        guard InstanceSet(self, viewer: viewer).contains(key: key) else { return nil }
        let instance = start.conforming(time, viewer: viewer)
        var override = moved(to: instance, viewer: viewer).withoutRecurrence
        override.recurrenceID = RecurrenceID(instance)
        return override
    }

    var withoutRecurrence: Event {
        var event = self
        (event.rules, event.extraDates, event.excludedDates, event.exclusionRules) = ([], [], [], [])
        return event
    }

    /// The event at another start, and as long as before unless it becomes all-day or stops being so.
    func moved(to newStart: EventTime, viewer: Zone) -> Event {
        var event = self
        event.start = newStart
        if newStart.isAllDay != isAllDay {
            event.setLength(newStart.usualLength, viewer: viewer)
        } else if case .time = end {
            event.end = newStart.end(after: length(for: viewer), viewer: viewer)
        }
        return event
    }
}

extension EventTime {
    /// The end of something that starts at this time, in the same form where that can name it.
    func end(after length: EventDuration, viewer: Zone) -> EventEnd {
        if isAllDay { return .time(.allDay(wallTime.day + length.days)) }
        let clock = zone ?? viewer
        let instant = length.added(to: instant(for: viewer), in: clock)
        let end = replacing(clock.wallTime(at: instant))
        return .time(end.instant(for: viewer) == instant ? end : EventTime(inUTC: instant))
    }
}
