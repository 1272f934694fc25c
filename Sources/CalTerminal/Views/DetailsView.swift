import CalDates
import CalEvents
import CalSupport
import Foundation

extension Presentation {
    private static let labelWidth: Int = 11
    private static let mostDatesListed: Int = 4

    /// One occurrence in full. `series` gives an override the rule that it has not itself.
    package func details(of occurrence: Occurrence, in series: EventSeries? = nil) -> [Line] {
        let event = occurrence.event

        var lines = titleLines(of: occurrence)
        lines += field("When", when(occurrence))
        lines += field("Zone", startInOwnZone(of: occurrence))
        lines += field("Repeats", repetition(of: event, main: series?.main ?? event))
        lines += field("Where", event.location)
        lines += field("Meeting", link: event.meetingLink)
        lines += field("Status", status(of: event))
        lines += field("Organizer", event.organizer.map(name(of:)))
        lines += field("Attendees", event.attendees.map(nameAndAnswer))
        lines += field("Alarms", event.alarms.compactMap(words(for:)))
        lines += field("Categories", event.categories.joined(separator: ", "))
        lines += field("Link", link: event.url)
        lines += field("Calendar", occurrence.calendar)
        lines += field("ID", occurrence.seriesID)
        lines += field("UID", event.uid)

        if let notes = event.plainNotes, !notes.trimmed.isEmpty {
            lines.append(Line())
            lines += notes.paragraphs(toColumns: screen.columns)
        }
        return lines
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

    private func titleLines(of occurrence: Occurrence) -> [Line] {
        var style = style(ofCalendar: occurrence.calendar)
        style.isBold = true
        return occurrence.title.wrapped(toColumns: screen.columns).map { Line($0, style) }
    }

    func field(_ label: String, _ value: String?) -> [Line] {
        guard let value else { return [] }
        return field(label, [value])
    }

    /// A link stays on one line, where a terminal can open it.
    func field(_ label: String, link: String?) -> [Line] {
        guard let link, !link.isEmpty else { return [] }
        return [Line(label, .dim).fitted(to: Self.labelWidth) + Line(link)]
    }

    /// The label with its values beside it, one below the other. A field with nothing to say is left out.
    func field(_ label: String, _ values: [String]) -> [Line] {
        var lines: [Line] = []
        for value in values where !value.isEmpty {
            lines += value.wrapped(toColumns: screen.columns - Self.labelWidth).map { Line($0) }
        }

        guard !lines.isEmpty else { return [] }
        return [Line(label, .dim)].beside(lines, width: Self.labelWidth)
    }

    func dayAndTime(at date: Date) -> String {
        let time = zone.wallTime(at: date)
        return "\(locale.title(of: time.day)), \(locale.clockTime(time))"
    }

    /// `nil` unless the event is set in a zone that is neither the viewer's nor UTC.
    func startInOwnZone(of occurrence: Occurrence) -> String? {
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

    private func repetition(of event: Event, main: Event) -> [String] {
        var phrases = recurrence(of: main)
        if event.recurrenceID != nil {
            phrases.append("this occurrence was changed")
        }
        return phrases
    }

    func recurrence(of event: Event) -> [String] {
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
        var items = times.prefix(Self.mostDatesListed).map(\.wallTime.day.description)
        if times.count > Self.mostDatesListed {
            items.append("\(times.count - Self.mostDatesListed) more")
        }
        return items.listed()
    }

    func nameAndAnswer(of attendee: Participant) -> String {
        "\(name(of: attendee)): \(words(for: attendee.answer))"
    }

    func name(of person: Participant) -> String {
        var text = person.email
        if let name = person.name, name != person.email {
            text = "\(name) <\(person.email)>"
        }

        switch person.role {
        case .optional: return text + " (optional)"
        case .chair: return text + " (chair)"
        default: return text
        }
    }

    private func words(for answer: Participant.Answer) -> String {
        guard answer != .needsAction else { return "no answer yet" }
        return answer.rawValue
    }

    /// `nil` for an alarm that does nothing.
    func words(for alarm: Alarm) -> String? {
        words(for: alarm, start: "the start", end: "the end")
    }

    /// The same, with other names for what it counts from.
    func words(for alarm: Alarm, start: String, end: String) -> String? {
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
