import CalDates
import CalEvents
import CalSupport
import Foundation

extension Presentation {
    private static let labelWidth = 11
    private static let maxDatesListed = 4

    /// One occurrence in full. An override has no rule of its own, and shows that of `series`.
    package func details(of occurrence: Occurrence, in series: EventSeries? = nil) -> [Line] {
        let event = occurrence.event

        var lines = heading(occurrence.title, in: occurrence.calendar)
        lines += field("When", when(occurrence))
        lines += field("Zone", startInOwnZone(of: occurrence))
        lines += field("Repeats", repetition(of: event, main: series?.main ?? event))
        lines += field("Where", event.location)
        lines += field("Meeting", link: event.meetingLink)
        lines += field("Status", status(of: event))
        lines += field("Organizer", event.organizer.map(name(of:)))
        lines += field("Attendees", event.attendees.map(nameAndAnswer))
        lines += field("Alarms", event.alarms.compactMap { words(for: $0) })
        lines += field("Categories", event.categories.joined(separator: ", "))
        lines += field("Link", link: event.url)
        lines += field("Calendar", occurrence.calendar)
        lines += field("ID", occurrence.seriesID)
        lines += field("UID", event.uid)
        return lines + paragraphs(ofNotes: event.plainNotes)
    }

    /// One to-do in full.
    package func details(of toDo: ToDo, at now: Date) -> [Line] {
        let hasOwnStart = toDo.start != nil && toDo.start != toDo.due
        let startName = hasOwnStart ? "the start" : "the due date"

        var lines = heading(toDo.title, in: toDo.calendar)
        lines += field("To-do", progress(of: toDo, at: now))
        lines += field("Due", when(toDo))
        lines += field("Starts", hasOwnStart ? toDo.start.map(words(for:)) : nil)
        lines += field("Repeats", toDo.schedule.map(recurrence(of:)) ?? [])
        lines += field("Priority", toDo.priority.map { "\(word(forPriority: $0)) (\($0))" })
        lines += field("Where", toDo.location)
        lines += field("Alarms", toDo.alarms.compactMap { words(for: $0, start: startName, end: "the due date") })
        lines += field("Categories", toDo.categories.joined(separator: ", "))
        lines += field("Link", link: toDo.url)
        lines += field("Calendar", toDo.calendar)
        lines += field("ID", toDo.id)
        lines += field("UID", toDo.uid)
        return lines + paragraphs(ofNotes: toDo.notes)
    }

    /// "Tuesday 2 September 2014, 09:00-09:15".
    package func when(_ occurrence: Occurrence) -> String {
        let first = occurrence.days.lowerBound
        let last = occurrence.days.upperBound

        if first == last {
            return "\(locale.title(of: first)), \(times(of: occurrence, on: first))"
        }
        if occurrence.isAllDay {
            return "\(locale.title(of: first)) to \(locale.title(of: last))"
        }
        return "\(dayAndTime(at: occurrence.start)) to \(dayAndTime(at: occurrence.end))"
    }

    // MARK: Layout

    private func heading(_ title: String, in calendar: String) -> [Line] {
        var style = style(ofCalendar: calendar)
        style.isBold = true
        return title.wrapped(toColumns: screen.columns).map { Line($0, style) }
    }

    private func paragraphs(ofNotes notes: String?) -> [Line] {
        guard let notes, !notes.trimmed.isEmpty else { return [] }
        return [Line()] + notes.paragraphs(toColumns: screen.columns)
    }

    private func field(_ label: String, _ value: String?) -> [Line] {
        field(label, [value ?? ""])
    }

    /// A link stays on one line, where a terminal can open it.
    private func field(_ label: String, link: String?) -> [Line] {
        guard let link, !link.isEmpty else { return [] }
        return [Line(label, .dim).fitted(to: Self.labelWidth) + Line(link)]
    }

    /// The label with its values beside it, one below the other. A field with nothing to say is left out.
    private func field(_ label: String, _ values: [String]) -> [Line] {
        let rows = values.filter { !$0.isEmpty }.flatMap { $0.wrapped(toColumns: screen.columns - Self.labelWidth) }
        return rows.isEmpty ? [] : [Line(label, .dim)].beside(rows.map { Line($0) }, width: Self.labelWidth)
    }

    // MARK: Values in words

    /// `nil` unless the event is set in a zone that is neither the viewer's nor UTC.
    private func startInOwnZone(of occurrence: Occurrence) -> String? {
        guard let ownZone = occurrence.event.start.zone, ownZone != zone, ownZone != .utc else { return nil }
        return "\(locale.clockTime(ownZone.wallTime(at: occurrence.start))) in \(ownZone)"
    }

    private func status(of event: Event) -> [String] {
        var phrases: [String] = []
        if let status = event.status, status != .confirmed {
            phrases.append(status.rawValue)
        }
        if event.transparency == .transparent {
            phrases.append("shown as free")
        }
        return phrases
    }

    private func progress(of toDo: ToDo, at now: Date) -> String {
        if toDo.isDone {
            return toDo.completed.map { "done on " + dayAndTime(at: $0) } ?? "done"
        }
        guard toDo.isOpen else { return "cancelled" }

        var phrases = [toDo.status == .inProcess ? "in progress" : "open"]
        if let percent = toDo.percentComplete, percent > 0 {
            phrases.append("\(percent)% done")
        }
        if toDo.isOverdue(at: now, in: zone) {
            phrases.append("overdue")
        }
        return phrases.joined(separator: ", ")
    }

    private func repetition(of event: Event, main: Event) -> [String] {
        var phrases = recurrence(of: main)
        if event.recurrenceID != nil {
            phrases.append("this occurrence was changed")
        }
        return phrases
    }

    private func recurrence(of event: Event) -> [String] {
        guard event.repeats else { return [] }
        let ownZone = event.start.zone ?? zone

        var phrases = event.rules.map { event.phrase(of: $0, for: zone) }
        phrases += event.exclusionRules.map { "but not " + $0.phrase(in: ownZone) }
        if !event.extraDates.isEmpty {
            phrases.append("also on " + listedDays(of: event.extraDates.map(\.start)))
        }
        if !event.excludedDates.isEmpty {
            phrases.append("but not on " + listedDays(of: event.excludedDates))
        }
        return phrases
    }

    private func listedDays(of times: [EventTime]) -> String {
        var items = times.prefix(Self.maxDatesListed).map(\.wallTime.day.description)
        if times.count > Self.maxDatesListed {
            items.append("\(times.count - Self.maxDatesListed) more")
        }
        return items.listed()
    }

    private func nameAndAnswer(of attendee: Participant) -> String {
        let answer = attendee.answer == .needsAction ? "no answer yet" : attendee.answer.rawValue
        return "\(name(of: attendee)): \(answer)" + (attendee.comment.map { ", saying \"\($0)\"" } ?? "")
    }

    private func name(of person: Participant) -> String {
        var text = person.email
        if let name = person.name, name != person.email {
            text = "\(name) <\(person.email)>"
        }

        if person.isUnreached {
            text += " (not reached by the server)"
        }

        switch person.role {
        case .optional: return text + " (optional)"
        case .chair: return text + " (chair)"
        default: return text
        }
    }

    /// `nil` for an alarm that does nothing. `start` and `end` name what it counts from.
    private func words(for alarm: Alarm, start: String = "the start", end: String = "the end") -> String? {
        guard alarm.action != "NONE" else { return nil }

        let first =
            switch alarm.trigger {
            case .afterStart(let offset): words(for: offset, from: start)
            case .afterEnd(let offset): words(for: offset, from: end)
            case .at(let date): dayAndTime(at: date)
            }

        guard alarm.repeatCount > 0 else { return first }
        return "\(first), then \(alarm.repeatCount.counted("time")) more every \(alarm.repeatInterval)"
    }

    private func words(for offset: EventDuration, from anchor: String) -> String {
        switch offset.nominalSeconds {
        case ..<0: "\(offset) before \(anchor)"
        case 0: "at \(anchor)"
        default: "\(offset) after \(anchor)"
        }
    }
}

// Single properties in the same words, for comparing two versions.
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
        case "VALARM": event.alarms.compactMap { words(for: $0) }
        default: nil
        }
    }

    /// The same for a to-do.
    package func values(ofProperty name: String, in toDo: ToDo) -> [String]? {
        switch name {
        case "DTSTART": times(of: toDo)
        case "STATUS": toDo.status.map { [$0.rawValue] }
        case "COMPLETED": toDo.completed.map { [dayAndTime(at: $0)] }
        case "VALARM": toDo.alarms.compactMap { words(for: $0) }
        default: nil
        }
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
