import Foundation

/// An event or to-do with no `DTSTAMP`. It gains its `LAST-MODIFIED`, or else the time of reading, without a warning.
///
/// The time of reading says nothing of the version's age, so its text is marked, and ranking passes the stamp over.
enum MissingStamp: ComponentRepair {
    static func apply(to component: inout Component, in context: RepairContext, log _: inout WarningLog) {
        guard component.isCalendarEntry, !component.has("DTSTAMP"),
            let stamp = component["LAST-MODIFIED"]?.date ?? context.now
        else { return }
        component.set(ContentLine("DTSTAMP", date: stamp))
    }
}

extension Component {
    /// Whether it is one of the components that RFC 5545 gives a `UID`, a `DTSTAMP` and a `STATUS`.
    var isCalendarEntry: Bool { name == "VEVENT" || name == "VTODO" || name == "VJOURNAL" }
}
