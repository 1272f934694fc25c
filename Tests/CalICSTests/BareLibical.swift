import CLibical
import Testing

/// libical with none of our guards, for showing what it does by itself.
final class BareLibical {
    /// The version whose faults the tests insist on. Another may lack any of them.
    private static let isMeasuredVersion: Bool =
        ICAL_MAJOR_VERSION == 3 && ICAL_MINOR_VERSION == 0 && ICAL_PATCH_VERSION == 16

    private let component: OpaquePointer?

    /// Parses an event with that one line.
    init(parsing line: String) {
        calkit_set_up()
        let parser = icalparser_new()
        defer { icalparser_free(parser) }

        var parsed: OpaquePointer?
        for text in ["BEGIN:VEVENT", line, "END:VEVENT"] {
            var characters = Array(text.utf8CString)
            parsed = icalparser_add_line(parser, &characters)
        }
        component = parsed
    }

    deinit {
        icalcomponent_free(component)
    }

    /// The property that the line became, or `nil` if it was refused.
    var property: OpaquePointer? {
        let first = icalcomponent_get_first_property(component, ICAL_ANY_PROPERTY)
        guard icalproperty_isa(first) != ICAL_XLICERROR_PROPERTY else { return nil }
        return first
    }

    /// The value as libical understood it: text unescaped, and anything else written again.
    var value: String? {
        guard let value = property.flatMap(icalproperty_get_value) else { return nil }
        if icalvalue_isa(value) == ICAL_TEXT_VALUE {
            return icalvalue_get_text(value).map { String(cString: $0) }
        }
        return Self.taking(icalvalue_as_ical_string_r(value))
    }

    /// The line that libical writes for a new property, which is then freed.
    static func written(_ property: OpaquePointer?, with parameter: OpaquePointer? = nil) -> String? {
        defer { icalproperty_free(property) }
        if let parameter {
            icalproperty_add_parameter(property, parameter)
        }
        return taking(icalproperty_as_ical_string_r(property)).map { String($0.dropLast()) }
    }

    static func expectFault(_ actual: String?, is faulty: String?, sourceLocation: SourceLocation = #_sourceLocation) {
        guard isMeasuredVersion else { return }
        #expect(actual == faulty, sourceLocation: sourceLocation)
    }

    private static func taking(_ buffer: UnsafeMutablePointer<CChar>?) -> String? {
        guard let buffer else { return nil }
        defer { icalmemory_free_buffer(buffer) }
        return String(cString: buffer)
    }
}
