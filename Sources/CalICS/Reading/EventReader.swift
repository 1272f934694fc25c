import CalDates
import CalEvents
import CalSupport
import Foundation

/// Fills an event's members from the lines of a `VEVENT`.
struct EventReader {
    private(set) var event: Event
    private(set) var times: TimeReader
    var log: WarningLog
    private var hasSummary: Bool = false
    private var hasStart: Bool = false

    /// A reader that has taken no lines yet.
    init(start: EventTime, uid: String, times: TimeReader, log: WarningLog) {
        (event, self.times, self.log) = (Event("", start: start, uid: uid), times, log)
    }

    /// Takes all lines and alarms, and gives the event, which remembers the component's text.
    mutating func read(_ component: Component) -> Event {
        for line in component.properties { take(line) }
        for child in component.children where child.name == "VALARM" {
            if let alarm = Alarm(child) {
                event.alarms.append(alarm)
            } else {
                log.add(.unreadableAlarm, child.number, "the alarm has no readable TRIGGER, so it will not fire")
            }
        }
        if case .time(let end) = event.end, end.wallTime < event.start.wallTime, end.zone == event.start.zone,
            !end.isAllDay
        {
            log.add(.unreadableValue, component["DTEND"]?.number ?? 0, "DTEND is before DTSTART, so it was not used")
        }
        event.origin.text = SourceText(component.text, usage: times.usage)
        return event
    }

    /// Takes one line. Of a property that may stand only once, the first counts.
    mutating func take(_ line: ContentLine) {
        switch line.name {
        case "UID": break
        case "DTSTAMP": event.stamp = event.stamp ?? line.date
        case "DTSTART":
            if hasStart { log.add(.unreadableValue, line.number, "a second DTSTART; the first counts") }
            hasStart = true
        case "DTEND":
            guard let end = times.time(line.value, of: line) else { return warn(about: line.value, in: line) }
            if case .time = event.end {} else { event.end = .time(end) }
        case "SUMMARY":
            if !hasSummary { (event.summary, hasSummary) = (line.text, true) }
        case "DESCRIPTION": event.notes = event.notes ?? line.text
        case "LOCATION": event.location = event.location ?? line.text
        case "CREATED": event.created = event.created ?? line.date
        case "LAST-MODIFIED": event.lastModified = event.lastModified ?? line.date
        case "SEQUENCE": event.sequence = line.integer ?? event.sequence
        case "STATUS": event.status = event.status ?? Event.Status(rawValue: line.value.trimmed.asciiLowercased)
        case "TRANSP":
            event.transparency = event.transparency ?? Event.Transparency(rawValue: line.value.trimmed.asciiLowercased)
        case "ATTENDEE": event.attendees.append(Participant(line))
        case "ORGANIZER": event.organizer = event.organizer ?? Participant(line)
        case "DURATION":
            guard let length = Libical.duration(line.value) else { return warn(about: line.value, in: line) }
            event.end = event.end ?? .duration(length)
        case "RECURRENCE-ID":
            guard event.recurrenceID == nil, !line.value.trimmed.isEmpty else { return }
            let time = times.recurrenceTime(line.value, of: line)
            if time == nil { warn(about: line.value, in: line) }
            // Without any, it would count as the main event and overwrite its series. Its own start stands in.
            let includesFuture = time != nil && line["RANGE"]?.asciiUppercased == "THISANDFUTURE"
            event.recurrenceID = Event.RecurrenceID(time ?? event.start, includesFuture: includesFuture)
        case "RRULE": if let rule = rule(line) { event.rules.append(rule) }
        case "EXRULE": if let rule = rule(line) { event.exclusionRules.append(rule) }
        case "RDATE": for item in line.listedValues { takeExtraDate(item, of: line) }
        case "EXDATE":
            for item in line.listedValues {
                if let time = times.time(item, of: line) {
                    event.excludedDates.append(time)
                } else {
                    warn(about: item, in: line)
                }
            }
        case "CATEGORIES": event.categories += line.listedValues.map(Libical.text)
        case "URL": event.url = event.url ?? line.value
        default:
            event.otherProperties.append(EventProperty(name: line.name, parameters: line.parameters, value: line.value))
        }
    }

    private mutating func rule(_ line: ContentLine) -> RecurrenceRule? {
        guard line.value.utf8.contains(where: { !$0.isBlank && $0 != ";" }) else { return nil }
        do {
            var rule = try RecurrenceRule(parsing: line.value)
            if event.isAllDay, case .utc(let until) = rule.until, let zone = times.startZone ?? times.floatingZone() {
                rule.until = .allDay(min(zone.wallTime(at: Instant(until, offset: 0)).day, Day.supported.upperBound))
            }
            return rule
        } catch {
            log.add(.unreadableRule, line.number, "\(error); the event is shown without this \(line.name)")
            return nil
        }
    }

    private mutating func takeExtraDate(_ item: String, of line: ContentLine) {
        let parts = item.fields(separatedBy: "/")
        let end = parts.dropFirst().first.flatMap { text in
            Libical.duration(text).map(EventEnd.duration) ?? times.time(text, of: line).map(EventEnd.time)
        }
        guard let start = times.time(parts[0], of: line), parts.count == (end == nil ? 1 : 2) else {
            return warn(about: item, in: line)
        }
        event.extraDates.append(Event.ExtraDate(start, end: end))
    }

    private mutating func warn(about value: String, in line: ContentLine) {
        log.add(.unreadableValue, line.number, "cannot read \(value.quoted) in \(line.name), so it was not used")
    }
}

extension ContentLine {
    /// A time of record, which is in UTC whether or not it says so.
    var date: Date? { Libical.time(value)?.date(for: .utc) }

    var integer: Int? { Int(value.trimmed)?.limited(to: 1 << 62) }
}

extension Participant {
    fileprivate init(_ line: ContentLine) {
        self.init(address: "mailto:", name: line["CN"])
        address = line.value
        answer = line["PARTSTAT"].flatMap { Answer(rawValue: $0.asciiLowercased) } ?? .needsAction
        role = line["ROLE"].flatMap { Role(rawValue: $0.asciiLowercased) } ?? .required
    }
}

extension Alarm {
    init?(_ component: Component) {
        guard let line = component["TRIGGER"] else { return nil }
        let isFromEnd = line["RELATED"]?.asciiUppercased == "END"
        let relative = Libical.duration(line.value).map(isFromEnd ? Trigger.afterEnd : Trigger.afterStart)
        guard let trigger = relative ?? line.date.map(Trigger.at) else { return nil }
        self.init(trigger, message: component["DESCRIPTION"]?.text)
        action = component["ACTION"]?.keyword ?? action
        if let count = component["REPEAT"]?.integer,
            let interval = component["DURATION"].flatMap({ Libical.duration($0.value) })
        {
            (repeatCount, repeatInterval) = (max(0, count), interval)
        }
    }
}
