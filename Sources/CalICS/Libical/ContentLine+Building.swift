import CLibical
import CalDates
import CalEvents
import Foundation

// New lines for the model's values. libical builds each as a property, and serialises it.
extension ContentLine {
    init(_ name: String, time: EventTime) {
        var property = PropertyBuilder(name, orLike: ICAL_DTSTART_PROPERTY)
        property.set(time)
        self = property.line()
    }

    init(_ name: String, date: Date) {
        self.init(name, time: EventTime(date, in: .utc))
    }

    init(_ name: String, duration: EventDuration) {
        var property = PropertyBuilder(name, orLike: ICAL_DURATION_PROPERTY)
        property.set(icalvalue_new_duration(icaldurationtype(duration)))
        self = property.line()
    }

    /// An `ORGANIZER` or an `ATTENDEE`.
    init(_ name: String, participant: Participant) {
        var property = PropertyBuilder(name, orLike: ICAL_ATTENDEE_PROPERTY)
        property.set(address: participant.address)

        if let commonName = participant.name {
            property.add(commonName: commonName)
        }
        if participant.role != .required {
            property.add(ICAL_ROLE_PARAMETER, keyword: participant.role.rawValue)
        }
        if name == "ATTENDEE" {
            property.add(ICAL_PARTSTAT_PARAMETER, keyword: participant.answer.rawValue)
        }
        self = property.line()

        for (name, text) in [("EMAIL", participant.alternativeEmail), (Self.commentParameter, participant.comment)] {
            if let text {
                self = setting(name, to: Parameter(name, text: text))
            }
        }
    }

    init(recurrenceID: Event.RecurrenceID) {
        var property = PropertyBuilder("RECURRENCE-ID", orLike: ICAL_RECURRENCEID_PROPERTY)
        if recurrenceID.includesFuture {
            property.add(ICAL_RANGE_PARAMETER, keyword: "THISANDFUTURE")
        }
        property.set(recurrenceID.time)
        self = property.line()
    }

    init(extraDate: Event.ExtraDate) {
        let start = extraDate.start
        guard let end = extraDate.end, !start.isAllDay else {
            self.init("RDATE", time: start)
            return
        }

        var period = icalperiodtype_null_period()
        period.start = icaltimetype(start)
        if case .time(let time) = end, time.zone == start.zone {
            period.end = icaltimetype(time)
        } else {
            // A period has one zone, so an end in another is given as a length.
            period.duration = icaldurationtype(start.length(until: end, viewer: .utc))
        }

        var property = PropertyBuilder("RDATE", orLike: ICAL_RDATE_PROPERTY)
        property.set(icalvalue_new_period(period))
        property.addZone(of: start)
        self = property.line()
    }

    init(trigger: Alarm.Trigger) {
        var property = PropertyBuilder("TRIGGER", orLike: ICAL_TRIGGER_PROPERTY)
        switch trigger {
        case .afterStart(let offset):
            property.set(icalvalue_new_duration(icaldurationtype(offset)))
        case .afterEnd(let offset):
            property.set(icalvalue_new_duration(icaldurationtype(offset)))
            property.add(ICAL_RELATED_PARAMETER, keyword: "END")
        case .at(let date):
            property.set(EventTime(date, in: .utc))
        }
        self = property.line()
    }

    /// Nothing in the property can end the line or start another.
    init(_ property: EventProperty) {
        let parameters = property.parameters.map { Parameter(name: $0.name, value: $0.value) }
        self.init(property.name, parameters, value: property.value)
    }
}

extension EventProperty {
    init(_ line: ContentLine) {
        let parameters = line.parameters.map { Parameter(name: $0.name, value: $0.value) }
        self.init(name: line.name, parameters: parameters, value: line.value)
    }
}

extension PropertyBuilder {
    /// Makes a time the value, with its `TZID` if it has one.
    fileprivate mutating func set(_ time: EventTime) {
        set(icaltimetype(time))
        addZone(of: time)
    }

    fileprivate mutating func addZone(of time: EventTime) {
        if case .zoned(_, let zone) = time {
            add(zoneName: zone.identifier)
        }
    }
}
