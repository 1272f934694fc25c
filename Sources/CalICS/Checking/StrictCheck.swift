import CalSupport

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
    private static var componentsAtOnce: Int { 4096 }

    private let input: ICSInput
    private let outline: Outline
    /// The `METHOD` of each envelope.
    private let methods: [String?]

    /// What is wrong in `input`, without saying again that a start or trigger in `knownFaults` is missing or repeated.
    static func warnings(about input: ICSInput, beside knownFaults: Set<Fault>, limit: Int) throws(ICSError)
        -> [ICSWarning]
    {
        let check: StrictCheck
        do {
            check = try StrictCheck(input)
        } catch {
            // The ordinary check has warned of a file that it had to skip.
            guard error.kind == .notACalendar || error.kind == .invalidEncoding else { throw error }
            return []
        }

        let entries = check.outline.entries
        var warnings = check.outline.envelopes.flatMap(check.warnings(about:))
        for start in stride(from: 0, to: entries.count, by: componentsAtOnce) {
            let round = start..<min(start + componentsAtOnce, entries.count)
            let results = round.concurrentMap { index in
                Result { () throws(ICSError) in try check.warnings(about: entries[index], beside: knownFaults) }
            }
            for result in results {
                warnings += try result.get()
            }

            guard warnings.count <= limit else {
                let excess = "there are more than \(ICSLimits.warnings.grouped) faults"
                throw ICSLimits.exceeded(excess, file: input.name, remedy: "check the file in parts")
            }
        }
        return warnings
    }

    private init(_ input: ICSInput) throws(ICSError) {
        outline = try Outline(input)
        self.input = outline.input
        methods = outline.envelopes.map { envelope in
            envelope.properties.first { $0.name == "METHOD" }?.keyword
        }
    }

    private func warnings(about envelope: Outline.VCalendar) -> [ICSWarning] {
        var calendar = Component(name: "VCALENDAR")
        calendar.number = envelope.number
        calendar.properties = envelope.properties

        return RestrictionCheck.violations(inCalendar: calendar.properties).map { violation in
            Finding(violation, in: calendar, method: nil).warning(in: input.name)
        }
    }

    private func warnings(about entry: Outline.Entry, beside knownFaults: Set<Fault>) throws(ICSError) -> [ICSWarning] {
        let component = try input.component(entry)
        let method = methods[entry.envelope]

        let requirements = Requirements(hasMethod: method != nil, definedZones: outline.envelopes[entry.envelope].zones)
        var findings = requirements.findings(in: component)

        // Both standards require a UID, and once is enough to say so.
        for violation in RestrictionCheck.violations(in: component, method: method) {
            let finding = Finding(violation, in: component, method: method)
            if !findings.contains(where: finding.hasSameSubject) {
                findings.append(finding)
            }
        }

        return findings.compactMap { finding in
            let warning = finding.warning(in: input.name)
            let mayBeKnown = finding.property == "DTSTART" || finding.property == "TRIGGER"
            guard mayBeKnown, knownFaults.contains(Fault(warning)) else { return warning }
            return nil
        }
    }
}
