import CalDates
import CalEvents
import CalSupport
import Foundation

/// Makes events and other parts of a calendar out of the components of one `VCALENDAR`.
///
/// A component is repaired, parsed by libical, and then read into the model.
struct ComponentReader: Sendable {
    /// What is read of a component that is no event: what ranks its versions, and its times.
    private static let otherValueTypes: [String: ValueType] = [
        "SEQUENCE": .integer, "DTSTAMP": .stamp, "LAST-MODIFIED": .stamp, "DTSTART": .time, "DTEND": .time,
        "DUE": .time, "RECURRENCE-ID": .time, "RDATE": .periodList, "EXDATE": .timeList,
    ]

    let scope: ZoneScope
    /// What the calendar's `METHOD` makes of its events.
    var role = ComponentReading.Role.statement
    /// The time of the import, or `nil` for text that has been read before.
    var now: Date?

    /// Gives `nil`, with a warning, for an event that cannot be placed in time.
    func read(_ component: Component, uid: String, log: inout WarningLog) -> ComponentReading? {
        var component = component
        ValueRepairs.repair(&component, log: &log)
        let writtenStart = component["DTSTART"]
        let isUndated = !component.has("DTSTAMP") && !component.has("LAST-MODIFIED")
        ComponentRepairs.repair(&component, in: RepairContext(uid: uid, role: role, now: now), log: &log)

        guard component.name == Event.componentName else {
            return ComponentReading(
                .other(otherComponent(from: component, isUndated: isUndated, log: &log)),
                role: component.isFreeBusy ? .statement : role)
        }
        guard let parsed = ParsedModel<Event>(component, uid: uid, scope: scope, log: &log) else { return nil }

        var event = parsed.model
        event.setSource(SourceText(component.text, usage: parsed.usage, isUndated: isUndated))
        return ComponentReading(.event(event), role: role, hasOwnStart: component["DTSTART"] == writtenStart)
    }

    private func otherComponent(from component: Component, isUndated: Bool, log: inout WarningLog) -> OtherComponent {
        let values = ComponentParser.parse(component.properties, of: ToDo.componentName) {
            Self.otherValueTypes[$0.name]
        }

        // Its times are not kept, but an export has to know which zones they rest on.
        var times = TimeReader(component, scope: scope, log: &log)
        for value in values {
            _ = times.time(of: value)
        }

        return OtherComponent(
            slot: component.name + ":"
                + (component.isFreeBusy ? component.freeBusyKey : component["RECURRENCE-ID"]?.keyword ?? ""),
            sequence: values["SEQUENCE"]?.integer ?? 0,
            changed: (values["LAST-MODIFIED"] ?? values["DTSTAMP"])?.date?.unixSeconds ?? 0,
            source: SourceText(component.text, usage: times.usage, isUndated: isUndated))
    }
}

extension Component {
    /// Stored text as the reader understands it, for those who are about to change its lines.
    init(understanding text: [UInt8]) {
        self.init(stored: text)
        var ignored = WarningLog()
        ValueRepairs.repair(&self, log: &ignored)
        properties = linesWithAllDayFlagApplied
    }

    /// The lines, with dates for the start and end of Exchange's all-day event.
    ///
    /// That lasts from midnight to midnight in the sender's zone, and has a flag. It is valid, so there is no warning.
    var linesWithAllDayFlagApplied: [ContentLine] {
        guard self["X-MICROSOFT-CDO-ALLDAYEVENT"]?.keyword == "TRUE", self["DTSTART"]?.isMidnight == true,
            endsAtMidnight
        else { return properties }

        return properties.map { line in
            guard line.name == "DTSTART" || line.name == "DTEND", line.isMidnight else { return line }
            let date = ContentLine.Parameter(name: "VALUE", value: "DATE")
            let dated = line.with(value: String(line.value.prefix("YYYYMMDD".count)))

            var allDay = dated.setting("TZID", to: nil).setting("VALUE", to: date)
            allDay.number = line.number
            return allDay
        }
    }

    private var endsAtMidnight: Bool {
        if let end = self["DTEND"] {
            return end.isMidnight || TimeSpelling(end.value)?.isDate == true
        }
        let length = self["DURATION"].flatMap { EventDuration(written: $0.value) }
        return length?.seconds.isMultiple(of: .day) ?? true
    }
}

extension ContentLine {
    fileprivate var isMidnight: Bool { value.hasSuffix("T000000") || value.hasSuffix("T000000Z") }
}
