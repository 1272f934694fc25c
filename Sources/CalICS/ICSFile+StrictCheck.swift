import CalDates
import CalEvents
import CalSupport

extension ICSFile {
    /// Finds what ``check(_:zones:)`` does, and also what can be read but breaks the standards.
    ///
    /// Each component is checked as it is written, before any repair: against the tables of RFC 5546 for its
    /// calendar's `METHOD`, by libical, and for what RFC 5545 requires, such as a `UID` and a `DTSTAMP`.
    ///
    /// ```swift
    /// for warning in try ICSFile.checkStrictly(ICSInput.load(["invitation.ics"])).warnings {
    ///     print(warning)  // invitation.ics:5: VEVENT has no ORGANIZER, which METHOD:REQUEST requires; add one
    /// }
    /// ```
    ///
    /// - Throws: ``ICSError`` if the input is past one of the ``ICSLimits``.
    public static func checkStrictly(_ inputs: [ICSInput], zones: ZoneDatabase = ZoneDatabase()) throws -> ImportReport
    {
        var report = try check(inputs, zones: zones)
        let knownFaults = Set(report.warnings.map(StrictCheck.Fault.init))

        for input in inputs {
            let room = ICSLimits.warnings - report.warnings.count
            report.warnings += try StrictCheck.warnings(about: input, beside: knownFaults, limit: room)
        }

        let fileOrder = Dictionary(zip(inputs.map(\.name), 0...), uniquingKeysWith: min)
        report.warnings.sort { first, second in
            guard first.file != second.file else { return first.line < second.line }
            return fileOrder[first.file, default: 0] < fileOrder[second.file, default: 0]
        }
        return report
    }
}

/// Checks the calendars and components of one file against the standards, as they are written.
struct StrictCheck: Sendable {
    /// A warning without its words.
    struct Fault: Hashable {
        let kind: ICSWarning.Kind
        let file: String
        let line: Int

        init(_ warning: ICSWarning) {
            kind = warning.kind
            file = warning.file
            line = warning.line
        }
    }

    /// The limit on warnings is checked between rounds of so many components.
    private static let componentsAtOnce = 4096

    private let outline: Outline
    /// The `METHOD` of each `VCALENDAR`.
    private let methods: [String?]

    /// What is wrong in `input`, apart from the faults of starts and triggers that are known already.
    static func warnings(about input: ICSInput, beside knownFaults: Set<Fault>, limit: Int) throws(ICSError)
        -> [ICSWarning]
    {
        // The ordinary check has reported a file that cannot be read.
        guard let outline = try? Outline(input) else { return [] }
        let check = StrictCheck(outline: outline, methods: outline.calendars.map(\.method))

        let blocks = outline.blocks
        var warnings = outline.calendars.flatMap(check.warnings(about:))
        for start in stride(from: 0, to: blocks.count, by: componentsAtOnce) {
            let round = start..<min(start + componentsAtOnce, blocks.count)
            warnings += round.concurrentMap { check.warnings(about: blocks[$0], beside: knownFaults) }.joined()

            guard warnings.count <= limit else {
                let excess = "there are more than \(ICSLimits.warnings.grouped) faults"
                throw ICSLimits.exceeded(excess, file: input.name, remedy: "check the file in parts")
            }
        }
        return warnings
    }

    private func warnings(about vCalendar: Outline.VCalendar) -> [ICSWarning] {
        let calendar = Component(name: "VCALENDAR", number: vCalendar.number, properties: vCalendar.properties)
        return RestrictionCheck.violations(inCalendar: calendar.properties).map { violation in
            Finding(violation, in: calendar, method: nil).warning(in: outline.file.name)
        }
    }

    private func warnings(about block: Outline.Block, beside knownFaults: Set<Fault>) -> [ICSWarning] {
        let component = outline.file.component(block)
        let method = methods[block.calendarIndex]

        let requirements = Requirements(
            hasMethod: method != nil, definedZones: outline.calendars[block.calendarIndex].zones)
        var findings = requirements.findings(in: component)

        // Both standards require a UID, and once is enough to say so.
        for violation in RestrictionCheck.violations(in: component, method: method) {
            let finding = Finding(violation, in: component, method: method)
            if !findings.contains(where: finding.hasSameSubject) {
                findings.append(finding)
            }
        }

        return findings.compactMap { finding in
            let warning = finding.warning(in: outline.file.name)
            let mayBeKnown = finding.property == "DTSTART" || finding.property == "TRIGGER"
            return mayBeKnown && knownFaults.contains(Fault(warning)) ? nil : warning
        }
    }
}

/// Something that breaks a standard, in plain words.
private struct Finding {
    /// The property that it is about.
    let property: String
    /// The kind of warning that comes nearest.
    var kind: ICSWarning.Kind = .unreadableValue
    let line: Int
    let message: String

    func warning(in file: String) -> ICSWarning {
        ICSWarning(kind: kind, file: file, line: line, message: message)
    }

    func hasSameSubject(as other: Finding) -> Bool {
        property == other.property && line == other.line
    }
}

extension Finding {
    /// A property that `component` lacks. `authority` is what requires it.
    init(missing property: String, in component: Component, requiredBy authority: String) {
        let message = "\(component.name) has no \(property), which \(authority) requires; add one"
        self.init(property: property, line: component.number, message: message)

        if component.name == "VALARM" {
            kind = .unreadableAlarm
        } else if property == "DTSTART" {
            kind = .unreadableStart
        }
    }

    /// What libical found, with its line.
    init(_ violation: Violation, in component: Component, method: String?) {
        let name = violation.property
        let lines = component.properties.filter { $0.name == name }.map(\.number)
        let firstLine = lines.first ?? component.number
        let authority = method.map { "METHOD:\($0)" } ?? "RFC 5545"

        switch violation.problem {
        case .missing:
            self.init(missing: name, in: component, requiredBy: authority)
        case .forbidden:
            let message = "\(component.name) has \(name), which \(authority) does not allow there; remove it"
            self.init(property: name, kind: .strayLine, line: firstLine, message: message)
        case .repeated:
            let fault = "\(component.name) has \(name) \(lines.count.grouped) times"
            let secondLine = lines.dropFirst().first ?? firstLine
            self.init(property: name, line: secondLine, message: "\(fault), but \(authority) allows one; keep one")
        case .other(let detail):
            let rule = detail.prefix(1).lowercased() + detail.dropFirst()
            self.init(property: name, line: firstLine, message: "\(name) is not as \(authority) wants it: \(rule)")
        }
    }
}

/// What RFC 5545 requires of a component, and libical's restriction check does not look for.
private struct Requirements {
    private static let standard = "RFC 5545"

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

        let repeats = alarm.has("REPEAT") || alarm.has("DURATION")
        if repeats {
            names += ["REPEAT", "DURATION"]
        }
        return names
    }

    private func mismatchedEnds(in component: Component) -> [Finding] {
        guard let start = component["DTSTART"].flatMap({ EventTime(written: $0.value) }) else { return [] }

        return ["DTEND", "DUE"].compactMap { name in
            guard let line = component[name], let end = EventTime(written: line.value), end.isAllDay != start.isAllDay
            else {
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
