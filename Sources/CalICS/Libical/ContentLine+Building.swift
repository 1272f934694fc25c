import CLibical
import CalDates
import CalEvents
import CalSupport
import Foundation

// New lines. libical builds each as a property with its value and parameters, and serialises it.
extension ContentLine {
    init(_ name: String, text: String) {
        let carrier = LibicalFaults.carrier(ofTextIn: Libical.propertyKind(named: name))
        var property = PropertyBuilder(name, carriedBy: carrier)
        property.set(icalvalue_new_text(LibicalFaults.writable(text: text)))
        self = property.line()
    }

    init(_ name: String, uri: String) {
        var property = PropertyBuilder(name, orLike: ICAL_URL_PROPERTY)
        property.set(icalvalue_new_uri(LibicalFaults.writable(uri: uri)))
        self = property.line()
    }

    init(_ name: String, integer: Int) {
        guard !LibicalFaults.cannotHold(integer) else {
            self.init(name, value: String(integer))
            return
        }
        var property = PropertyBuilder(name, orLike: ICAL_SEQUENCE_PROPERTY)
        property.set(icalvalue_new_integer(Int32(integer)))
        self = property.line()
    }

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

    /// - Parameters:
    ///   - name: The name of the property.
    ///   - utcOffset: In seconds, and less than a day.
    init(_ name: String, utcOffset: Int) {
        var property = PropertyBuilder(name, orLike: ICAL_TZOFFSETTO_PROPERTY)
        property.set(icalvalue_new_utcoffset(Int32(clamping: utcOffset)))
        self = property.line()
    }

    init(_ name: String, rule: RecurrenceRule) {
        var property = PropertyBuilder(name, orLike: ICAL_RRULE_PROPERTY)
        guard let value = rule.newLibicalValue() else {
            self.init(name, value: rule.description)
            return
        }
        property.set(value)
        self.init(name, value: LibicalFaults.inFixedOrder(partsOf: property.line().value))
    }

    /// An `ORGANIZER` or an `ATTENDEE`.
    init(_ name: String, participant: Participant) {
        var property = PropertyBuilder(name, orLike: ICAL_ATTENDEE_PROPERTY)
        property.set(icalvalue_new_caladdress(LibicalFaults.writable(uri: participant.address)))

        if let commonName = participant.name {
            property.add(icalparameter_new_cn(LibicalFaults.writable(parameter: commonName)))
        }
        if participant.role != .required {
            property.add(icalparameter_new_role(participant.role.constant))
        }
        if name == "ATTENDEE" {
            property.add(icalparameter_new_partstat(participant.answer.constant))
        }
        self = property.line()
    }

    init(status: Event.Status) {
        var property = PropertyBuilder("STATUS", carriedBy: ICAL_STATUS_PROPERTY)
        property.set(icalvalue_new_status(status.constant))
        self = property.line()
    }

    init(toDoStatus: ToDo.Status) {
        var property = PropertyBuilder("STATUS", carriedBy: ICAL_STATUS_PROPERTY)
        property.set(icalvalue_new_status(toDoStatus.constant))
        self = property.line()
    }

    init(transparency: Event.Transparency) {
        var property = PropertyBuilder("TRANSP", carriedBy: ICAL_TRANSP_PROPERTY)
        property.set(icalvalue_new_transp(transparency.constant))
        self = property.line()
    }

    init(recurrenceID: Event.RecurrenceID) {
        var property = PropertyBuilder("RECURRENCE-ID", carriedBy: ICAL_RECURRENCEID_PROPERTY)
        if recurrenceID.includesFuture {
            property.add(icalparameter_new_range(ICAL_RANGE_THISANDFUTURE))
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

        var property = PropertyBuilder("RDATE", carriedBy: ICAL_RDATE_PROPERTY)
        property.set(icalvalue_new_period(period))
        property.addZone(of: start)
        self = property.line()
    }

    init(trigger: Alarm.Trigger) {
        var property = PropertyBuilder("TRIGGER", carriedBy: ICAL_TRIGGER_PROPERTY)
        switch trigger {
        case .afterStart(let offset):
            property.set(icalvalue_new_duration(icaldurationtype(offset)))
        case .afterEnd(let offset):
            property.set(icalvalue_new_duration(icaldurationtype(offset)))
            property.add(icalparameter_new_related(ICAL_RELATED_END))
        case .at(let date):
            property.set(EventTime(date, in: .utc))
        }
        self = property.line()
    }
}

extension EventProperty.Parameter {
    /// A parameter whose value is `text`, encoded and quoted by libical as needed.
    init(_ name: String, text: String) {
        Libical.setUp()
        // libical encodes the text of all parameters alike, and has no kind for most names.
        let parameter = icalparameter_new_cn(LibicalFaults.writable(parameter: text))
        defer { icalparameter_free(parameter) }

        let written = Libical.string(taking: icalparameter_as_ical_string_r(parameter)) ?? ""
        self.init(name: name, value: String(utf8: written.utf8.dropFirst("CN=".count)))
    }
}
