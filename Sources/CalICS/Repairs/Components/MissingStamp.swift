import CalDates
import Foundation

/// An event with no `DTSTAMP`. It gains its `LAST-MODIFIED`, or else 1970, without a warning.
///
/// The clock would make each import a new version.
enum MissingStamp: ComponentRepair {
    static func apply(to component: inout Component, in _: RepairContext, log _: inout WarningLog) {
        guard component.name == "VEVENT", component["DTSTAMP"] == nil else { return }
        let stamp = component["LAST-MODIFIED"]?.date ?? Date(timeIntervalSince1970: 0)
        component.set(ContentLine("DTSTAMP", date: stamp))
    }
}
