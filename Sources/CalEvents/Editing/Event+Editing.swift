import CalDates
import Foundation

/// The small changes to one event that edits are made of.
extension Event {
    /// An override that leaves the instance at `time` as it is, or `nil` if this main event has no such instance.
    ///
    /// - Parameter change: The THISANDFUTURE override that is in force at that instance, if any is.
    package func override(ofInstanceAt time: EventTime, under change: Event? = nil, viewer: Zone) -> Event? {
        let key = start.instanceKey(of: time, viewer: viewer)
        guard InstanceSet(self, viewer: viewer).contains(key: key) else { return nil }

        let instance = start.conforming(time, viewer: viewer)
        var override =
            change?.moved(toInstanceAt: instance.wallTime, ofSeriesFrom: start, viewer: viewer)
            ?? moved(to: instance, viewer: viewer).withoutRecurrence
        override.recurrenceID = RecurrenceID(instance)
        return override
    }

    /// This THISANDFUTURE override at the start that it gives a later instance.
    func moved(toInstanceAt time: WallTime, ofSeriesFrom seriesStart: EventTime, viewer: Zone) -> Event {
        let shift = FutureShift(by: self, seriesStart: seriesStart, viewer: viewer)
        return moved(to: shift.start(ofInstanceAt: time), viewer: viewer)
    }

    var withoutRecurrence: Event {
        var event = self
        event.rules = []
        event.extraDates = []
        event.excludedDates = []
        event.exclusionRules = []
        return event
    }

    /// The event at another start, and as long as before unless it becomes all-day or stops being so.
    func moved(to newStart: EventTime, viewer: Zone) -> Event {
        var event = self
        event.start = newStart
        if newStart.isAllDay != isAllDay {
            event.setLength(newStart.usualLength, viewer: viewer)
        } else if case .time = end {
            event.end = newStart.end(after: length(for: viewer), in: ownEndZone, viewer: viewer)
        }
        return event
    }

    /// The zone of the end, if that is not the start's: a flight lands on another clock.
    private var ownEndZone: Zone? {
        guard case .time(.zoned(_, let zone)) = end, zone != start.zone else { return nil }
        return zone
    }

    /// The event at another start, with its alarms at fixed instants as far from that as they were from the old one.
    func movedWithAlarms(to newStart: EventTime, viewer: Zone) -> Event {
        let shift = TimeInterval(newStart.instant(for: viewer) - start.instant(for: viewer))

        var event = moved(to: newStart, viewer: viewer)
        for index in alarms.indices {
            if case .at(let date) = alarms[index].trigger {
                event.alarms[index].trigger = .at(date + shift)
            }
        }
        return event
    }

    /// The event at a start that a person gave. One that becomes or was all-day has no zone to keep.
    func rescheduled(to newStart: EventTime, keepingZone: Bool = true, viewer: Zone) -> Event {
        let keepsZone = keepingZone && !isAllDay && !newStart.isAllDay
        return movedWithAlarms(to: keepsZone ? start.naming(newStart, viewer: viewer) : newStart, viewer: viewer)
    }

    /// Sets the end in the way that it is given already. Days on the wall clock need a duration.
    mutating func setLength(_ length: EventDuration, endingIn endZone: Zone? = nil, viewer: Zone) {
        if case .duration = end, endZone == nil {
            end = .duration(length)
        } else if length.days != 0, !isAllDay {
            end = .duration(length)
        } else {
            end = start.end(after: length, in: endZone ?? ownEndZone, viewer: viewer)
        }
    }

    /// Sets the length, which extra dates with an end of their own then have too.
    mutating func setLengthOfEveryInstance(_ newLength: EventDuration, endingIn endZone: Zone?, viewer: Zone) {
        if length(for: viewer) != newLength || endZone != nil {
            setLength(newLength, endingIn: endZone, viewer: viewer)
        }
        for index in extraDates.indices {
            extraDates[index].end = nil
        }
    }

    /// Marks the event as changed at `now`, and in any case as newer than it was.
    package mutating func touch(at now: Date) {
        lastModified = (lastModified ?? stamp).map { max(now, $0 + 1) } ?? now
        stamp = lastModified
    }
}

/// Ends and lengths for something that starts at this time.
extension EventTime {
    /// The length of a new event whose end is not given.
    var usualLength: EventDuration {
        isAllDay ? EventDuration(days: 1) : EventDuration(hours: 1)
    }

    /// The end after `length`: in `endZone`, or else in this time's form where that can name it.
    func end(after length: EventDuration, in endZone: Zone?, viewer: Zone) -> EventEnd {
        if isAllDay {
            return .time(.allDay(wallTime.day + length.days))
        }

        let clock = zone ?? viewer
        let endInstant = length.added(to: instant(for: viewer), in: clock)
        if let endZone, zone != nil {
            return .time(EventTime(Date(endInstant), in: endZone))
        }

        let end = replacing(clock.wallTime(at: endInstant))
        if end.instant(for: viewer) == endInstant {
            return .time(end)
        }

        // The clock shows the end twice. UTC can name the second, but not beside a start that floats.
        guard zone != nil else { return .duration(length) }
        return .time(EventTime(inUTC: endInstant))
    }

    /// The length up to an end that a person gave. It throws for mistakes that are tolerated in a file.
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
    static let partOfADay = EventError(
        .invalidEdit, "an all-day event lasts whole days; give the start a time too, or end on a day")
}

/// An occurrence in the terms of an event, for the override that is to replace it.
extension Occurrence {
    /// In whole days if it is all-day, and in exact seconds otherwise.
    var length: EventDuration {
        isAllDay ? EventDuration(days: days.count) : EventDuration(seconds: instants.count)
    }

    /// The start in the form and zone of its event.
    func writtenStart(viewer: Zone) -> EventTime {
        guard event.recurrenceID != nil else { return originalStart }
        guard !isAllDay else { return .allDay(days.lowerBound) }
        return event.start.naming(EventTime(inUTC: instants.lowerBound), viewer: viewer)
    }
}
