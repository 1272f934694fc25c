import CalDates
import Foundation

/// The small changes to one event that edits are made of.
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
            event.end = newStart.end(after: length(for: viewer), viewer: viewer)
        }
        return event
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
        guard keepingZone, !isAllDay, !newStart.isAllDay else { return movedWithAlarms(to: newStart, viewer: viewer) }
        return movedWithAlarms(to: start.naming(newStart, viewer: viewer), viewer: viewer)
    }

    /// Sets the end in the way that it is given already. Days on the wall clock need a duration.
    mutating func setLength(_ length: EventDuration, viewer: Zone) {
        if case .duration = end {
            end = .duration(length)
        } else if length.days != 0, !isAllDay {
            end = .duration(length)
        } else {
            end = start.end(after: length, viewer: viewer)
        }
    }

    /// Sets the length, which extra dates with an end of their own then have too.
    mutating func setLengthOfEveryInstance(_ newLength: EventDuration, viewer: Zone) {
        if length(for: viewer) != newLength {
            setLength(newLength, viewer: viewer)
        }
        for index in extraDates.indices {
            extraDates[index].end = nil
        }
    }

    /// Sets rules that a person gave, with each `UNTIL` in the form that RFC 5545 asks for beside the start.
    mutating func setRules(_ newRules: [RecurrenceRule], viewer: Zone) throws(EventError) {
        var fitted: [RecurrenceRule] = []
        for var rule in newRules {
            if let until = rule.until {
                rule.until = try checkedUntil(until, viewer: viewer)
            }
            if let fault = rule.faults(beside: start).first {
                throw EventError(.invalidEdit, fault)
            }
            fitted.append(rule)
        }
        rules = fitted
    }

    /// Sets where the rules stop, and leaves the rest of them as it is.
    mutating func setLimit(_ limit: RuleLimit, viewer: Zone) throws(EventError) {
        guard !rules.isEmpty else { throw .limitNeedsRule }

        var limit = limit
        if case .until(let until) = limit {
            limit = .until(try checkedUntil(until, viewer: viewer))
        }
        rules = rules.map(limit.applied(to:))
    }

    /// Marks the event as changed at `now`, and in any case as newer than it was.
    package mutating func touch(at now: Date) {
        var time = now
        if let previous = lastModified ?? stamp {
            time = max(now, previous + 1)
        }
        lastModified = time
        stamp = time
    }

    private func checkedUntil(_ until: EventTime, viewer: Zone) throws(EventError) -> EventTime {
        let last: EventTime
        if until.isAllDay {
            last = start.replacing(until.lastWallTime)
        } else {
            last = start.conforming(until, viewer: viewer)
        }

        guard last.wallTime >= start.wallTime else {
            throw EventError(.endBeforeStart, "the repetition ends before the event starts; give a later last day")
        }
        return last.inUTCIfZoned
    }
}
