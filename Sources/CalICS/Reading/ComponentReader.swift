import CalDates
import CalEvents
import CalSupport
import Foundation

/// Makes events and other parts of a calendar out of the components of one `VCALENDAR`.
struct ComponentReader: Sendable {
    let scope: ZoneScope
    /// What the calendar's `METHOD` makes of its events.
    var role: ComponentReading.Role = .statement

    /// Reads a component of a file. Gives `nil`, with a warning, for an event that cannot be placed in time.
    func read(_ entry: Outline.Entry, in input: ICSInput, log: inout WarningLog) -> ComponentReading? {
        let component = Component(input.bytes, range: entry.range, firstNumber: entry.number, log: &log)
        return read(component, uid: entry.uid, log: &log)
    }

    /// Reads a component that is already split into lines.
    func read(_ written: Component, uid: String, log: inout WarningLog) -> ComponentReading? {
        var component = written
        component.quarantineUnreadableValues(log: &log)
        guard component.name == "VEVENT" else {
            return ComponentReading(.other(otherComponent(from: component, log: &log)), role: role)
        }
        guard let version = event(from: component, uid: uid, log: &log) else { return nil }
        return ComponentReading(.event(version.event), role: role, hasOwnStart: version.hasOwnStart)
    }

    /// The event, or `nil` with a warning if it cannot be placed in time.
    func event(from written: Component, uid: String, log: inout WarningLog) -> EventVersion? {
        var component = written
        let isCancelled = role == .cancellation || component["STATUS"]?.keyword == "CANCELLED"
        var times = TimeReader(component, scope: scope, log: &log)
        if component["UID"]?.text != uid { component.set(ContentLine("UID", text: uid)) }
        if component["DTSTAMP"] == nil {
            // The clock would make each import a new version.
            component.set(ContentLine("DTSTAMP", date: component["LAST-MODIFIED"]?.date ?? Date(unixSeconds: 0)))
        }
        if role == .cancellation, component["STATUS"]?.keyword != "CANCELLED" {
            component.set(ContentLine("STATUS", value: "CANCELLED"))
        }
        var start = component["DTSTART"].flatMap { times.time($0.value, of: $0) }
        let hasOwnStart = start != nil
        if start == nil, isCancelled || role == .reply {
            if let line = component["DTSTART"] {
                log.add(
                    .unreadableValue, line.number, "cannot read \(line.value.quoted) in DTSTART, so it was replaced")
            }
            let line = Self.standInStart(for: component)
            component.set(line)
            var ignored = WarningLog(file: "")
            times = TimeReader(component, scope: scope, log: &ignored)
            start = times.time(line.value, of: line)
        }
        guard let start else {
            let cause =
                component["DTSTART"].map { "cannot read \($0.value.quoted) in DTSTART" } ?? "there is no DTSTART"
            let event = component["SUMMARY"].map { "the event \($0.text.quoted)" } ?? "the event"
            log.add(
                .unreadableStart, component["DTSTART"]?.number ?? component.number, "\(cause); \(event) was skipped")
            return nil
        }
        var reader = EventReader(start: start, uid: uid, times: times, log: log)
        defer { log = reader.log }
        return EventVersion(reader.read(component), role: role, hasOwnStart: hasOwnStart)
    }

    func otherComponent(from component: Component, log: inout WarningLog) -> OtherComponent {
        var times = TimeReader(component, scope: scope, log: &log)
        for line in component.properties where ContentLine.timeNames.contains(line.name) {
            for item in line.listedValues { _ = times.time(item, of: line) }
        }
        let changed = (component["LAST-MODIFIED"] ?? component["DTSTAMP"])?.date
        return OtherComponent(
            slot: component.name + ":" + (component["RECURRENCE-ID"]?.keyword ?? ""),
            sequence: component["SEQUENCE"]?.integer ?? 0, changed: changed?.unixSeconds ?? 0,
            source: SourceText(component.text, usage: times.usage))
    }

    /// A message needs no start, but an event in an export does.
    private static func standInStart(for component: Component) -> ContentLine {
        guard let id = component["RECURRENCE-ID"], !id.value.trimmed.isEmpty else {
            return ContentLine("DTSTART", date: component["DTSTAMP"]?.date ?? Date(unixSeconds: 0))
        }
        return ContentLine("DTSTART", id.parameters.filter { $0.name != "RANGE" }, value: id.value)
    }
}

struct EventVersion {
    let event: Event
    let role: ComponentReading.Role
    let hasOwnStart: Bool

    init(_ event: Event, role: ComponentReading.Role, hasOwnStart: Bool) {
        self.event = event
        self.role = role
        self.hasOwnStart = hasOwnStart
    }
}
