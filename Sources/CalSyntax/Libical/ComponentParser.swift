import CLibical
import CalSupport

/// What the value of a property is.
package enum ValueType: Sendable {
    case text, textList, uri, keyword, integer, address, rule, duration
    /// A date or a time, which may name a zone.
    case time, timeList
    /// Times, or periods that start at them.
    case periodList
    /// A time of record, which is in UTC whatever it says.
    case stamp
    /// A duration, or a time of record.
    case trigger

    var isList: Bool { self == .textList || self == .timeList || self == .periodList }
}

/// The value of a line, or one item of its list, as it is written.
package struct WrittenValue {
    package let text: String
    package let type: ValueType
    package let line: ContentLine
}

/// Gives libical's parser a tidied copy of a component, with one value on each line.
///
/// Each line that libical accepts becomes one property, in order. So each property is known by its line, and warnings
/// have their line numbers. Values over 32 KiB and rules over 512 bytes are read without libical, and a component goes
/// to it 100 values at a time, so that no input makes its work quadratic.
///
/// Where libical is wrong, CalKit reads, writes or guards that one value. `LibicalFaultTests` shows each case:
///
/// | Value | libical 3.0.16 |
/// | --- | --- |
/// | Text that is empty, has blanks at its edges, a NUL, or an unknown escape | Drops or changes it |
/// | A parameter with a backslash | Misses its end |
/// | 30 February, 25:00, `DURATION:P`, `SEQUENCE:3rd` | Accepts it |
/// | `VALUE=DATE` with `T000000` | Makes it a time |
/// | A period of no length; a rule with both `COUNT` and `UNTIL`, or an `X-` part | Refuses it |
/// | A large `SEQUENCE`, duration, `COUNT` or `INTERVAL` | Lets it wrap: `INTERVAL=70000` becomes 4464 |
/// | A rule with `;;`, an empty or repeated item, a number out of range, or `BYDAY` out of order | Reads another rule |
/// | A comma in a category, a caret in a parameter, a line break in a URI, a control in text | Writes it unescaped |
/// | A time after the year 3000 | Writes zeros |
package enum ComponentParser {
    /// A longer component goes in batches. libical searches all properties for each one that it refuses, and its
    /// version 4 has a limit on their number.
    private static let maxBatchSize = 100

    /// Parses the values of some lines, and hands each to `read`, in the order of the lines.
    ///
    /// - Parameters:
    ///   - lines: The properties of a component.
    ///   - name: What to parse them as: `VEVENT`, `VTODO` or `VALARM`.
    ///   - typeOfValue: The type of a line's value, or `nil` to leave the line out.
    ///   - read: Gets no property for a value that libical refuses, or is known to get wrong.
    package static func parse(
        _ lines: [ContentLine], of name: String, typeOfValue: (ContentLine) -> ValueType?,
        read: (WrittenValue, LibicalProperty?) -> Void
    ) {
        var values: [WrittenValue] = []
        values.reserveCapacity(lines.count)
        for line in lines {
            guard let type = typeOfValue(line) else { continue }
            if type.isList {
                values += line.listedValues.map { WrittenValue(text: $0, type: type, line: line) }
            } else {
                values.append(WrittenValue(text: line.value, type: type, line: line))
            }
        }

        for start in stride(from: 0, to: values.count, by: maxBatchSize) {
            parse(batch: values[start...].prefix(maxBatchSize), of: name, read: read)
        }
    }

    private static func parse(
        batch: ArraySlice<WrittenValue>, of name: String, read: (WrittenValue, LibicalProperty?) -> Void
    ) {
        Libical.setUp()
        let parser = icalparser_new()
        defer { icalparser_free(parser) }

        _ = add("BEGIN:" + name, to: parser)
        let accepted = batch.map { value in
            guard let line = value.tidyLine else { return false }
            _ = add(line, to: parser)
            return icalparser_get_state(parser) != ICALPARSER_ERROR
        }
        let component = add("END:" + name, to: parser)
        defer { component.map(icalcomponent_free) }

        var properties = LibicalProperty.all(in: component).makeIterator()
        for (index, isAccepted) in zip(batch.indices, accepted) {
            read(batch[index], isAccepted ? properties.next() : nil)
        }
    }

    /// Returns the component, which the caller owns, if the line ends one.
    private static func add(_ line: String, to parser: OpaquePointer?) -> OpaquePointer? {
        var characters = line.utf8CString
        return characters.withUnsafeMutableBufferPointer { icalparser_add_line(parser, $0.baseAddress) }
    }
}

/// A property of one of libical's components, for as long as that lives.
package struct LibicalProperty {
    let property: OpaquePointer

    /// Without the notes that libical leaves on errors.
    fileprivate static func all(in component: OpaquePointer?) -> [LibicalProperty] {
        guard let component, let first = icalcomponent_get_first_property(component, ICAL_ANY_PROPERTY) else {
            return []
        }
        let properties = sequence(first: first) { _ in icalcomponent_get_next_property(component, ICAL_ANY_PROPERTY) }
        return properties.filter { icalproperty_isa($0) != ICAL_XLICERROR_PROPERTY }.map(LibicalProperty.init)
    }

    /// libical's value, if it is of one of these kinds.
    package func value(_ kinds: icalvalue_kind...) -> OpaquePointer? {
        icalproperty_get_value(property).flatMap { kinds.contains(icalvalue_isa($0)) ? $0 : nil }
    }

    /// A value that is text, a URI, an address or a keyword.
    package var string: String? {
        guard let value = icalproperty_get_value(property) else { return nil }

        return switch icalvalue_isa(value) {
        case ICAL_TEXT_VALUE: Libical.string(copying: icalvalue_get_text(value))
        case ICAL_URI_VALUE: Libical.string(copying: icalvalue_get_uri(value))
        case ICAL_CALADDRESS_VALUE: Libical.string(copying: icalvalue_get_caladdress(value))
        case ICAL_ACTION_VALUE, ICAL_STATUS_VALUE, ICAL_TRANSP_VALUE:
            Libical.string(taking: icalvalue_as_ical_string_r(value))
        default: nil
        }
    }

    /// The value of a `TZID`, a `CN`, or a parameter that is a keyword.
    package subscript(name: String) -> String? {
        let kind = icalparameter_string_to_kind(name)
        guard let parameter = icalproperty_get_first_parameter(property, kind) else { return nil }

        return switch kind {
        case ICAL_TZID_PARAMETER: Libical.string(copying: icalparameter_get_tzid(parameter))
        case ICAL_CN_PARAMETER: Libical.string(copying: icalparameter_get_cn(parameter))
        default: Libical.writtenValue(of: parameter)
        }
    }
}

/// What all ways into libical share.
///
/// Of its strings, only those are used that an object owns or that the caller frees, never those of its ring buffer.
package enum Libical {
    private static let globalState: Void = calkit_set_up()

    /// Sets libical's global state, the first time on any thread. Each way into libical starts with this.
    package static func setUp() {
        globalState
    }

    /// The string in a buffer that libical left to its caller, which is freed.
    static func string(taking buffer: UnsafeMutablePointer<CChar>?) -> String? {
        guard let buffer else { return nil }
        defer { icalmemory_free_buffer(buffer) }
        return String(cString: buffer)
    }

    /// A copy of a string that libical owns.
    package static func string(copying text: UnsafePointer<CChar>?) -> String? {
        text.map { String(cString: $0) }
    }

    /// What libical writes after the `=` of a parameter.
    static func writtenValue(of parameter: OpaquePointer?) -> String? {
        guard let written = string(taking: icalparameter_as_ical_string_r(parameter)) else { return nil }
        return String(utf8: written.utf8.drop { $0 != "=" }.dropFirst())
    }

    /// libical's kind for a property's name, unless it is an `X-` name or unknown to it.
    static func propertyKind(named name: String) -> icalproperty_kind? {
        let kind = icalproperty_string_to_kind(name)
        return [ICAL_ANY_PROPERTY, ICAL_X_PROPERTY, ICAL_NO_PROPERTY].contains(kind) ? nil : kind
    }
}
