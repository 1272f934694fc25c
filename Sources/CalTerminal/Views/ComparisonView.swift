import CalDates
import CalEvents
import CalSupport

/// The parts of an event in the words of its details, for comparing two versions.
extension Presentation {
    /// What `event` has for an iCalendar property that is written as `lines`, or `nil` if those say it best.
    package func values(ofProperty name: String, in event: Event, writtenAs lines: [String]) -> [String]? {
        switch name {
        case "DTSTART": times(of: event)
        case "SUMMARY": [event.summary]
        case "LOCATION": event.location.map { [$0] }
        case "DESCRIPTION": event.plainNotes.map { [$0] }
        case "STATUS": event.status.map { [$0.rawValue] }
        case "ORGANIZER": event.organizer.map { [self.name(of: $0)] }
        case "ATTENDEE": attendees(of: event, writtenAs: lines).map(nameAndAnswer)
        case "VALARM": event.alarms.compactMap(words(for:))
        default: nil
        }
    }

    /// The same for a to-do.
    package func values(ofProperty name: String, in toDo: ToDo) -> [String]? {
        switch name {
        case "DTSTART": times(of: toDo)
        case "STATUS": toDo.status.map { [$0.rawValue] }
        case "COMPLETED": toDo.completed.map { [dayAndTime(at: $0)] }
        case "VALARM": toDo.alarms.compactMap(words(for:))
        default: nil
        }
    }

    /// A day, with the time on the viewer's clock if it has one.
    package func words(for time: EventTime) -> String {
        guard !time.isAllDay else { return locale.title(of: time.wallTime.day) }
        return dayAndTime(at: time.date(for: zone))
    }

    private func times(of event: Event) -> [String]? {
        guard let first = EventSeries(event).nominalOccurrence(in: zone) else { return nil }
        return [when(first), startInOwnZone(of: first)].compactMap { $0 } + recurrence(of: event)
    }

    private func times(of toDo: ToDo) -> [String] {
        let start = toDo.start.map { "starts " + words(for: $0) }
        let due = toDo.due.map { "due " + words(for: $0) }
        return [start, due].compactMap { $0 } + toDo.rules.map { $0.phrase(in: zone) }
    }

    private func attendees(of event: Event, writtenAs lines: [String]) -> [Participant] {
        event.attendees.filter { attendee in
            lines.contains { $0.lowercased().hasSuffix(":" + attendee.email.lowercased()) }
        }
    }
}
