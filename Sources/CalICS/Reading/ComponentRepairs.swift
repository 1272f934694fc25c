import CalEvents
import CalSupport
import Foundation

/// What the file around a component says about it.
struct RepairContext {
    /// The `UID` that it goes by, which may be made up.
    let uid: String
    /// What its calendar's `METHOD` makes of it.
    let role: ComponentReading.Role
    /// The time of the import, or `nil` for text that has been read before.
    let now: Date?
}

/// Completes an outermost component, so that it is valid without its file. What changes is stored and exported.
enum ComponentRepairs {
    static func repair(_ component: inout Component, in context: RepairContext, log: inout WarningLog) {
        setUnreadableValuesAside(in: &component, log: &log)

        if component.isCalendarEntry, component["UID"]?.text != context.uid {
            component.set(ContentLine("UID", text: context.uid))
        }

        // An export has no `METHOD`, so the component itself has to say that it is cancelled, or only an instance.
        if context.role == .cancellation, component.isCalendarEntry, !component.isCancelled {
            component.set(ContentLine("STATUS", keyword: "CANCELLED"))
        }
        if context.role == .addition, !component.has("RECURRENCE-ID"),
            let start = component["DTSTART"] ?? component["DUE"]
        {
            component.set(start.renamed("RECURRENCE-ID"))
        }

        if component.name == "VEVENT", context.role == .reply || component.isCancelled {
            supplyStart(ofMessage: &component, log: &log)
        }
        if component.isCalendarEntry, !component.has("DTSTAMP"),
            let stamp = component["LAST-MODIFIED"]?.date ?? context.now
        {
            component.set(ContentLine("DTSTAMP", date: stamp))
        }
    }

    /// Other programs pass over a bad value in an event, but refuse the whole file for one in an alarm or a to-do.
    private static func setUnreadableValuesAside(in component: inout Component, log: inout WarningLog) {
        for index in component.children.indices {
            setUnreadableValuesAside(in: &component.children[index], log: &log)
        }
        guard component.name == "VALARM" || component.name == "VTODO" || component.name == "VJOURNAL" else { return }

        for (index, line) in component.properties.enumerated() where !isReadable(line) {
            component.properties[index] = ContentLine(unreadable: line.spelledOut)

            // An alarm that is left without its trigger has a warning of its own.
            if line.name != "TRIGGER" {
                let message = "cannot read \(line.value.quoted) in \(line.name), so it was set aside"
                log.add(.unreadableValue, line.number, message)
            }
        }
    }

    private static func isReadable(_ line: ContentLine) -> Bool {
        switch line.name {
        case "TRIGGER": EventDuration(written: line.value) != nil || line.date != nil
        case "DURATION": EventDuration(written: line.value) != nil
        case "REPEAT": line.integer != nil
        case "DTSTART", "DUE", "COMPLETED": line.date != nil
        default: true
        }
    }

    /// A cancellation or reply needs no start, but an event in an export does. It gets its `RECURRENCE-ID` or stamp.
    private static func supplyStart(ofMessage component: inout Component, log: inout WarningLog) {
        if let start = component["DTSTART"] {
            guard start.date == nil else { return }
            log.add(.unreadableValue, start.number, "cannot read \(start.value.quoted) in DTSTART, so it was replaced")
        }

        if let id = component["RECURRENCE-ID"], !id.value.trimmed.isEmpty {
            component.set(id.renamed("DTSTART", without: "RANGE"))
        } else {
            let stamp = component["DTSTAMP"] ?? component["LAST-MODIFIED"]
            component.set(ContentLine("DTSTART", date: stamp?.date ?? Date(timeIntervalSince1970: 0)))
        }
    }
}

extension ValueRepairs {
    /// Repairs the values, with the model's own parser for rules.
    static func repair(_ component: inout Component, log: inout WarningLog) {
        repair(&component, log: &log) { RecurrenceRule($0)?.frequency.rawValue }
    }
}

extension ContentLine {
    fileprivate func renamed(_ name: String, without parameter: String? = nil) -> ContentLine {
        var line = ContentLine(name, parameters.filter { $0.name != parameter }, value: value)
        line.number = number
        return line
    }
}
