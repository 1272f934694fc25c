import CalDates
import CalEvents
import CalSupport
import Foundation

/// Fills an event's members from what libical made of a `VEVENT`.
///
/// Of a property that may stand only once, the first that is readable counts.
struct EventReader {
    private(set) var event: Event
    private var times: TimeReader
    private var hasSummary: Bool = false
    private var hasStart: Bool = false

    /// A reader whose event has only its `UID` and start. Fails if there is no readable start.
    init?(uid: String, start: ParsedProperty?, times: TimeReader) {
        var times = times
        guard let start, let startTime = times.time(of: start) else { return nil }
        event = Event("", start: startTime, uid: uid)
        self.times = times
    }

    /// Takes in what was parsed from `lines`. The lines that the model does not read are kept as they are written.
    mutating func take(_ parsed: ParsedComponent, from lines: [ContentLine], log: inout WarningLog) {
        for index in parsed.properties.indices {
            take(parsed.properties[index], log: &log)
        }

        for index in parsed.unreadLines where !lines[index].isNamed("UID") {
            event.otherProperties.append(EventProperty(lines[index]))
        }
    }

    mutating func takeAlarms(of component: Component, parser: inout ComponentParser, log: inout WarningLog) {
        for child in component.children where child.name == "VALARM" {
            if let alarm = Alarm(child, parser: &parser) {
                event.alarms.append(alarm)
            } else {
                UnreadableAlarm.warn(about: child, log: &log)
            }
        }
    }

    /// The event, with the text that it was read from.
    consuming func finish(text: [UInt8], isUndated: Bool) -> Event {
        event.setSource(SourceText(text, usage: times.usage, isUndated: isUndated))
        return event
    }

    private mutating func take(_ property: ParsedProperty, log: inout WarningLog) {
        switch property.kind {
        case .start: takeStart(property, log: &log)
        case .end, .duration: takeEnd(property, log: &log)
        case .recurrenceID: takeRecurrenceID(property, log: &log)
        case .rule, .exclusionRule: takeRule(property, log: &log)
        case .extraDate: takeExtraDate(property, log: &log)
        case .excludedDate: takeExcludedDate(property, log: &log)
        case .stamp: event.stamp = event.stamp ?? property.date
        case .created: event.created = event.created ?? property.date
        case .lastModified: event.lastModified = event.lastModified ?? property.date
        case .sequence: event.sequence = property.integer ?? event.sequence
        case .summary: takeSummary(property)
        case .description: event.notes = event.notes ?? property.text
        case .location: event.location = event.location ?? property.text
        case .url: event.url = event.url ?? property.text
        case .categories: event.categories.append(property.text ?? "")
        case .status, .transparency: takeKeyword(property)
        case .organizer, .attendee: takeParticipant(property)
        case .due, .priority, .completed, .percentComplete, .trigger, .action, .repeatCount: break
        }
    }

    private mutating func takeStart(_ property: ParsedProperty, log: inout WarningLog) {
        if hasStart {
            SecondStart.warn(at: property.lineNumber, log: &log)
        }
        hasStart = true
    }

    private mutating func takeEnd(_ property: ParsedProperty, log: inout WarningLog) {
        if let length = property.duration {
            event.end = event.end ?? .duration(length)
            return
        }
        guard let end = times.time(of: property) else { return property.warnIfUnreadable(log: &log) }

        // DTEND wins over DURATION, wherever that stands.
        switch event.end {
        case nil, .duration: event.end = .time(end)
        case .time: break
        }
    }

    private mutating func takeRecurrenceID(_ property: ParsedProperty, log: inout WarningLog) {
        guard event.recurrenceID == nil else { return }

        if let written = property.time {
            let time = times.placedIfZoned(written, in: property.zoneName)
            event.recurrenceID = Event.RecurrenceID(time, includesFuture: property.includesFuture)
        } else if case .unreadable(let value) = property.value, !value.trimmed.isEmpty {
            let line = property.lineNumber
            event.recurrenceID = UnreadableRecurrenceID.standIn(for: value, of: event, at: line, log: &log)
        }
    }

    private mutating func takeRule(_ property: ParsedProperty, log: inout WarningLog) {
        if case .unreadableRule(let reason) = property.value {
            UnreadableRule.warn(because: reason, in: property.kind.name, at: property.lineNumber, log: &log)
        }
        guard case .rule(let written) = property.value else { return }
        var rule = YearlyDayOfMonth.completed(written, from: event.start.wallTime.day)

        // An all-day series ends on a date. Which date a time in UTC is, only the zone of the series can say.
        if event.isAllDay, let until = rule.until, case .utc = until, let zone = times.zoneOfFloatingTimes() {
            let lastDay = zone.wallTime(at: until.date(for: .utc)).day
            rule.until = .allDay(min(lastDay, Day.supported.upperBound))
        }

        if property.kind == .rule {
            event.rules.append(rule)
        } else {
            event.exclusionRules.append(rule)
        }
    }

    private mutating func takeExtraDate(_ property: ParsedProperty, log: inout WarningLog) {
        let zoneName = property.zoneName
        switch property.value {
        case .time(let start):
            event.extraDates.append(Event.ExtraDate(times.placed(start, in: zoneName)))
        case .period(let start, .time(let end)):
            let placedEnd = times.placed(end, in: zoneName)
            event.extraDates.append(Event.ExtraDate(times.placed(start, in: zoneName), end: .time(placedEnd)))
        case .period(let start, let length):
            event.extraDates.append(Event.ExtraDate(times.placed(start, in: zoneName), end: length))
        default:
            property.warnIfUnreadable(log: &log)
        }
    }

    private mutating func takeExcludedDate(_ property: ParsedProperty, log: inout WarningLog) {
        guard let time = times.time(of: property) else { return property.warnIfUnreadable(log: &log) }
        event.excludedDates.append(time)
    }

    private mutating func takeSummary(_ property: ParsedProperty) {
        guard !hasSummary, let text = property.text else { return }
        event.summary = text
        hasSummary = true
    }

    private mutating func takeKeyword(_ property: ParsedProperty) {
        switch property.value {
        case .status(let status): event.status = event.status ?? status
        case .transparency(let transparency): event.transparency = event.transparency ?? transparency
        default: break
        }
    }

    private mutating func takeParticipant(_ property: ParsedProperty) {
        guard case .participant(let participant) = property.value else { return }
        if property.kind == .attendee {
            event.attendees.append(participant)
        } else {
            event.organizer = event.organizer ?? participant
        }
    }
}

extension ParsedProperty {
    fileprivate func warnIfUnreadable(log: inout WarningLog) {
        guard case .unreadable(let written) = value else { return }
        UnreadableValue.warn(about: written, in: kind.name, at: lineNumber, log: &log)
    }
}
