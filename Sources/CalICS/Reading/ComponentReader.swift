import CalDates
import CalEvents
import CalSupport
import Foundation

/// Makes events and other parts of a calendar out of the components of one `VCALENDAR`.
///
/// A component is repaired, parsed by libical, and then read into the model.
struct ComponentReader: Sendable {
    let scope: ZoneScope
    /// What the calendar's `METHOD` makes of its events.
    var role: ComponentReading.Role = .statement
    /// The time of the import, or `nil` for text that has been read before.
    var now: Date?

    /// Reads a component of a file. Gives `nil`, with a warning, for an event that cannot be placed in time.
    func read(_ entry: Outline.Entry, in input: ICSInput, log: inout WarningLog) throws(ICSError) -> ComponentReading? {
        let component = try input.component(entry, log: &log)
        return read(component, uid: entry.uid, log: &log)
    }

    /// Reads a component that is already split into lines.
    func read(_ component: consuming Component, uid: String, log: inout WarningLog) -> ComponentReading? {
        var parser = ComponentParser()
        return read(component, uid: uid, parser: &parser, log: &log)
    }

    /// The same with a parser that serves for many components.
    func read(_ component: consuming Component, uid: String, parser: inout ComponentParser, log: inout WarningLog)
        -> ComponentReading?
    {
        ValueRepairs.repair(&component, log: &log)
        let writtenStart = component["DTSTART"]
        let isUndated = !component.has("DTSTAMP") && !component.has("LAST-MODIFIED")
        ComponentRepairs.repair(&component, in: RepairContext(uid: uid, role: role, now: now), log: &log)

        guard component.name == "VEVENT" else {
            let other = otherComponent(from: component, isUndated: isUndated, parser: &parser, log: &log)
            return ComponentReading(.other(other), role: role)
        }
        guard let event = event(from: component, uid: uid, isUndated: isUndated, parser: &parser, log: &log) else {
            return nil
        }
        return ComponentReading(.event(event), role: role, hasOwnStart: component["DTSTART"] == writtenStart)
    }

    private func event(
        from component: Component, uid: String, isUndated: Bool, parser: inout ComponentParser, log: inout WarningLog
    ) -> Event? {
        let lines = AllDayFlag.lines(of: component)
        let parsed = parser.parse(lines, as: .event)
        let times = TimeReader(component, scope: scope, log: &log)
        guard var reader = EventReader(uid: uid, start: parsed[.start], times: times) else {
            UnreadableStart.warn(about: component, log: &log)
            return nil
        }

        reader.take(parsed, from: lines, log: &log)
        reader.takeAlarms(of: component, parser: &parser, log: &log)
        EndBeforeStart.check(reader.event, readFrom: component, log: &log)

        return reader.finish(text: component.text, isUndated: isUndated)
    }

    private func otherComponent(
        from component: Component, isUndated: Bool, parser: inout ComponentParser, log: inout WarningLog
    ) -> OtherComponent {
        let parsed = parser.parse(component.properties, as: .toDo)

        // Its times are not kept, but an export has to know which zones they rest on.
        var times = TimeReader(component, scope: scope, log: &log)
        for property in parsed.properties where property.kind.shape != .stamp {
            _ = times.time(of: property)
        }

        let changed = (parsed[.lastModified] ?? parsed[.stamp])?.date
        return OtherComponent(
            slot: component.name + ":" + (component["RECURRENCE-ID"]?.keyword ?? ""),
            sequence: parsed[.sequence]?.integer ?? 0,
            changed: changed?.unixSeconds ?? 0,
            source: SourceText(component.text, usage: times.usage, isUndated: isUndated))
    }
}
