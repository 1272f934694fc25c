import CLibical
import CalEvents
import CalSupport

/// A property of one of libical's components, for as long as that lives.
struct LibicalProperty {
    private let property: OpaquePointer

    init(_ property: OpaquePointer) {
        self.property = property
    }

    /// What libical made of the value `written`, or `nil` if that is nothing which the model can take.
    func read(_ written: @autoclosure () -> String, as kind: PropertyKind, lineNumber: Int) -> ParsedProperty? {
        guard let value else { return nil }
        if case .rule(let rule) = value, LibicalFaults.misread(written(), as: rule) {
            return nil
        }

        var parsed = ParsedProperty(kind: kind, lineNumber: lineNumber, value: value)
        switch kind.shape {
        case .time, .timeOrPeriod:
            parsed.zoneName = text(of: ICAL_TZID_PARAMETER, icalparameter_get_tzid)
            parsed.includesFuture = parameter(ICAL_RANGE_PARAMETER, icalparameter_get_range) == ICAL_RANGE_THISANDFUTURE
        case .trigger:
            parsed.isFromEnd = parameter(ICAL_RELATED_PARAMETER, icalparameter_get_related) == ICAL_RELATED_END
        default:
            break
        }
        return parsed
    }

    private var value: ParsedProperty.Value? {
        guard let value = icalproperty_get_value(property) else { return nil }

        switch icalvalue_isa(value) {
        case ICAL_DATE_VALUE, ICAL_DATETIME_VALUE:
            return EventTime(icalvalue_get_datetimedate(value)).map { .time($0) }
        case ICAL_TEXT_VALUE:
            return Libical.string(copying: icalvalue_get_text(value)).map { .text($0) }
        case ICAL_URI_VALUE:
            return Libical.string(copying: icalvalue_get_uri(value)).map { .text($0) }
        case ICAL_ACTION_VALUE:
            return Libical.string(taking: icalvalue_as_ical_string_r(value)).map { .text($0.asciiUppercased) }
        case ICAL_INTEGER_VALUE:
            return .integer(Int(icalvalue_get_integer(value)))
        case ICAL_DURATION_VALUE:
            return EventDuration(icalvalue_get_duration(value)).map { .duration($0) }
        case ICAL_STATUS_VALUE:
            let constant = icalvalue_get_status(value)
            guard let status = Event.Status(constant: constant) else {
                return ToDo.Status(constant: constant).map { .toDoStatus($0) }
            }
            return .status(status)
        case ICAL_TRANSP_VALUE:
            return Event.Transparency(constant: icalvalue_get_transp(value)).map { .transparency($0) }
        case ICAL_CALADDRESS_VALUE:
            return Libical.string(copying: icalvalue_get_caladdress(value)).map { .participant(participant(at: $0)) }
        case ICAL_RECUR_VALUE:
            return RecurrenceRule(libicalValue: value).map { .rule($0) }
        case ICAL_PERIOD_VALUE:
            return Self.value(of: icalvalue_get_period(value))
        default:
            return nil
        }
    }

    private static func value(of period: icalperiodtype) -> ParsedProperty.Value? {
        guard let start = EventTime(period.start) else { return nil }
        if calkit_time_is_null(period.end) {
            return EventDuration(period.duration).map { .period(start: start, end: .duration($0)) }
        }
        return EventTime(period.end).map { .period(start: start, end: .time($0)) }
    }

    private func participant(at address: String) -> Participant {
        var participant = Participant(writtenAddress: address)
        participant.name = text(of: ICAL_CN_PARAMETER, icalparameter_get_cn)
        if let answer = parameter(ICAL_PARTSTAT_PARAMETER, icalparameter_get_partstat) {
            participant.answer = Participant.Answer(constant: answer) ?? .needsAction
        }
        if let role = parameter(ICAL_ROLE_PARAMETER, icalparameter_get_role) {
            participant.role = Participant.Role(constant: role) ?? .required
        }
        return participant
    }

    /// The value of a parameter, if the property has it.
    private func parameter<Value>(_ kind: icalparameter_kind, _ getter: (OpaquePointer?) -> Value) -> Value? {
        icalproperty_get_first_parameter(property, kind).map(getter)
    }

    private func text(of kind: icalparameter_kind, _ getter: (OpaquePointer?) -> UnsafePointer<CChar>?) -> String? {
        guard let parameter = icalproperty_get_first_parameter(property, kind) else { return nil }
        return Libical.string(copying: getter(parameter))
    }
}

extension Participant {
    /// Takes the address as a file has it, even if it has no scheme.
    init(writtenAddress: String) {
        self.init(address: "mailto:")
        address = writtenAddress
    }
}
