import CalEvents
import CalSupport

/// What RFC 5545 requires of a component, and libical's restriction check does not look for.
struct Requirements {
    private static var standard: String { "RFC 5545" }

    let hasMethod: Bool
    /// The calendar's `VTIMEZONE`s, by their `TZID`.
    let definedZones: [String: [UInt8]]

    func findings(in component: Component) -> [Finding] {
        var findings = missingProperties(in: component)
        for alarm in component.children where alarm.name == "VALARM" {
            findings += missingProperties(in: alarm)
        }
        return findings + mismatchedEnds(in: component) + doublyEndedRules(in: component)
            + undefinedZones(in: component)
    }

    private func missingProperties(in component: Component) -> [Finding] {
        let missing = requiredNames(in: component).filter { name in
            guard let line = component[name] else { return true }
            return name == "UID" && line.text.trimmed.isEmpty
        }
        return missing.map { Finding(missing: $0, in: component, requiredBy: Self.standard) }
    }

    private func requiredNames(in component: Component) -> [String] {
        switch component.name {
        case "VEVENT" where !hasMethod: ["UID", "DTSTAMP", "DTSTART"]
        case "VEVENT", "VTODO", "VJOURNAL", "VFREEBUSY": ["UID", "DTSTAMP"]
        case "VALARM": requiredNames(inAlarm: component)
        default: []
        }
    }

    private func requiredNames(inAlarm alarm: Component) -> [String] {
        var names = ["ACTION", "TRIGGER"]
        switch alarm["ACTION"]?.keyword {
        case "DISPLAY": names += ["DESCRIPTION"]
        case "EMAIL": names += ["DESCRIPTION", "SUMMARY", "ATTENDEE"]
        default: break
        }

        let repeats = alarm["REPEAT"] != nil || alarm["DURATION"] != nil
        if repeats {
            names += ["REPEAT", "DURATION"]
        }
        return names
    }

    private func mismatchedEnds(in component: Component) -> [Finding] {
        guard let start = component["DTSTART"].flatMap({ Libical.time($0.value) }) else { return [] }

        return ["DTEND", "DUE"].compactMap { name in
            guard let line = component[name], let end = Libical.time(line.value), end.isAllDay != start.isAllDay else {
                return nil
            }
            let message = "one of DTSTART and \(name) is a date and the other a time; give both in the same form"
            return Finding(property: name, line: line.number, message: message)
        }
    }

    private func doublyEndedRules(in component: Component) -> [Finding] {
        component.properties.compactMap { line in
            guard line.name == "RRULE", let rule = RecurrenceRule(line.value), rule.count != nil, rule.until != nil
            else { return nil }
            let message = "RRULE has both COUNT and UNTIL, which \(Self.standard) does not allow; keep one"
            return Finding(property: line.name, kind: .unreadableRule, line: line.number, message: message)
        }
    }

    private func undefinedZones(in component: Component) -> [Finding] {
        var findings: [Finding] = []
        var seen: Set<String> = []
        for line in component.properties {
            guard let name = line.zoneName, definedZones[name] == nil, seen.insert(name).inserted else { continue }
            let message = "the calendar has no VTIMEZONE for \(name.quoted), which \(Self.standard) requires; add one"
            findings.append(Finding(property: "TZID", kind: .unknownZone, line: line.number, message: message))
        }
        return findings
    }
}
