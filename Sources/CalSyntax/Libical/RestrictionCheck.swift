import CLibical
import CalSupport

/// A property that breaks one of the tables in RFC 5546, which say what each `METHOD` requires and allows.
package struct Violation: Hashable {
    package enum Problem: Hashable {
        case missing, forbidden, repeated
        /// Anything else, in libical's words.
        case other(String)
    }

    package let property: String
    package let problem: Problem
}

/// Runs libical's `icalrestriction_check`, on one component at a time.
package enum RestrictionCheck {
    /// The tables tell none, one and more apart.
    private static let maxCountOfOneName = 2

    /// What is wrong with the properties of a `VCALENDAR` itself.
    package static func violations(inCalendar lines: [ContentLine]) -> [Violation] {
        Libical.setUp()
        let calendar = newComponent(ICAL_VCALENDAR_COMPONENT, with: lines)
        defer { icalcomponent_free(calendar) }

        _ = icalrestriction_check(calendar)
        return violations(notedIn: calendar)
    }

    /// What is wrong with a component's own properties, in a calendar with that `METHOD`.
    package static func violations(in component: Component, method: String?) -> [Violation] {
        guard let kind = kind(ofComponentNamed: component.name) else { return [] }
        Libical.setUp()

        // libical looks no further if the calendar itself is wrong, so the component goes into one that is right.
        let calendar = icalcomponent_new(ICAL_VCALENDAR_COMPONENT)
        defer { icalcomponent_free(calendar) }
        icalcomponent_add_property(calendar, icalproperty_new_version("2.0"))
        icalcomponent_add_property(calendar, icalproperty_new_prodid("CalKit"))
        if let method {
            icalcomponent_add_property(calendar, icalproperty_new_method(icalproperty_string_to_method(method)))
        }
        let copy = newComponent(kind, with: component.properties)
        icalcomponent_add_component(calendar, copy)

        _ = icalrestriction_check(calendar)
        return violations(notedIn: copy)
    }

    private static func kind(ofComponentNamed name: String) -> icalcomponent_kind? {
        switch name {
        case "VEVENT": ICAL_VEVENT_COMPONENT
        case "VTODO": ICAL_VTODO_COMPONENT
        case "VJOURNAL": ICAL_VJOURNAL_COMPONENT
        case "VFREEBUSY": ICAL_VFREEBUSY_COMPONENT
        default: nil
        }
    }

    /// The check counts properties, and of their values reads only `STATUS`. They are not parsed, because the parser
    /// drops one that is empty or unreadable, which would then seem to be missing.
    private static func newComponent(_ kind: icalcomponent_kind, with lines: [ContentLine]) -> OpaquePointer? {
        let component = icalcomponent_new(kind)
        var counts: [String: Int] = [:]
        for line in lines where !line.name.hasPrefix("X-") {
            guard counts[line.name, default: 0] < maxCountOfOneName, let kind = Libical.propertyKind(named: line.name)
            else { continue }
            counts[line.name, default: 0] += 1

            let property = icalproperty_new(kind)
            if kind == ICAL_STATUS_PROPERTY {
                icalproperty_set_value(property, icalvalue_new_from_string(ICAL_STATUS_VALUE, line.keyword))
            }
            icalcomponent_add_property(component, property)
        }
        return component
    }

    /// libical notes each violation in an `X-LIC-ERROR`, some of them many times over.
    private static func violations(notedIn component: OpaquePointer?) -> [Violation] {
        var violations: [Violation] = []
        var note = icalcomponent_get_first_property(component, ICAL_XLICERROR_PROPERTY)
        while note != nil {
            let text = Libical.string(copying: icalproperty_get_xlicerror(note)) ?? ""
            if let violation = Violation(note: text), !violations.contains(violation) {
                violations.append(violation)
            }
            note = icalcomponent_get_next_property(component, ICAL_XLICERROR_PROPERTY)
        }
        return violations
    }
}

extension Violation {
    /// Reads "Failed iTIP restrictions for UID property. Expected 1 instances of the property and got 0" and the like.
    /// Fails for a note about inner components, which the check was not given.
    fileprivate init?(note: String) {
        let opening = "Failed iTIP restrictions for "
        let words = note.dropFirst(opening.count).split(separator: " ")
        guard note.hasPrefix(opening), words.count > 2, words[1] == "property." else { return nil }
        property = String(words[0])

        let detail = words.dropFirst(2).joined(separator: " ")
        if !detail.hasPrefix("Expected ") {
            problem = .other(detail)
        } else if detail.hasSuffix(" got 0") {
            problem = .missing
        } else if detail.hasPrefix("Expected 0 ") {
            problem = .forbidden
        } else {
            problem = .repeated
        }
    }
}
