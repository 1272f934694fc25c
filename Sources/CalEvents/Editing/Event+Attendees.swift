import CalDates

/// What an organizer's edits mean for those who are invited.
extension Event {
    /// Makes these people the attendees, each once.
    mutating func invite(_ people: [Participant]) {
        let known = Dictionary(attendees.map { ($0.addressKey, $0) }) { first, _ in first }
        var seen: Set<String> = []

        attendees = people.filter { seen.insert($0.addressKey).inserted }.map { person in
            guard var attendee = known[person.addressKey] else { return person }
            attendee.name = person.name ?? attendee.name
            if person.answer != .needsAction {
                attendee.answer = person.answer
            }
            return attendee
        }
    }

    /// Whether it has another start, length or pattern. Where a series stops does not count.
    package func isRescheduled(from old: Event, viewer: Zone) -> Bool {
        let keepsStart = start.isSame(as: old.start, viewer: viewer)
        let keepsLength = length(for: viewer).nominalSeconds == old.length(for: viewer).nominalSeconds
        return !keepsStart || !keepsLength || rules.map(\.withoutLimit) != old.rules.map(\.withoutLimit)
    }

    /// Resets the answers after a change of time. The organizer's own stays, and so does a delegation.
    package mutating func resetAnswers() {
        for (index, attendee) in attendees.enumerated() {
            let isOwn = attendee.addressKey == organizer?.addressKey || origin.owner.contains(attendee)
            if !isOwn, attendee.answer != .delegated {
                attendees[index].answer = .needsAction
                attendees[index].comment = nil
            }
        }
    }

    /// Whether it is a meeting that differs from `old` only in its alarms, categories or transparency.
    ///
    /// A higher `SEQUENCE` for that would void the answers that are still on their way.
    package func showsGuestsTheSame(as old: Event?) -> Bool {
        guard let old, !attendees.isEmpty else { return false }

        var event = self
        event.alarms = old.alarms
        event.categories = old.categories
        event.transparency = old.transparency
        event.lastModified = old.lastModified
        event.stamp = old.stamp
        return event == old
    }
}

extension SeriesEditor {
    /// The series with `organizer` on each event that has attendees and no organizer.
    package func organized(_ series: EventSeries, by organizer: Participant) -> EventSeries {
        series.mapEvents { event in
            guard event.organizer == nil, !event.attendees.isEmpty else { return event }

            var event = event
            event.organizer = organizer
            event.touch(at: now)
            return event
        }
    }
}

extension EventSeries {
    package var organizer: Participant? { events.lazy.compactMap(\.organizer).first }

    /// The series with its cancelled events showing again.
    var withNothingCancelled: EventSeries {
        var series = self
        if main?.status == .cancelled {
            series.main?.status = nil
        }
        for index in overrides.indices where overrides[index].status == .cancelled {
            series.overrides[index].status = nil
        }
        return series
    }

    /// The series with the occurrences that were cancelled or deleted singly, of which guests may not know yet.
    package var withNothingLeftOut: EventSeries {
        var series = withNothingCancelled
        series.main?.excludedDates = []
        return series
    }

    /// An override that gives exactly this occurrence: the series' own, if it has got one since.
    package func event(for occurrence: Occurrence, viewer: Zone) -> Event {
        let event = repeats ? MutableSeries(self, viewer: viewer).override(for: occurrence) : occurrence.event
        let key = key(of: event, viewer: viewer)
        return events.last {
            !$0.includesFuture && ($0.recurrenceID == nil) == (event.recurrenceID == nil)
                && self.key(of: $0, viewer: viewer) == key
        } ?? event
    }
}
