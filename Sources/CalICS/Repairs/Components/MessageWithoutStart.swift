import CalSupport
import Foundation

/// A cancellation or reply with no readable `DTSTART`. A message needs none, but an event in an export does.
///
/// Its `RECURRENCE-ID` stands in, or else its `DTSTAMP`. Only a start that is replaced gives a warning.
enum MessageWithoutStart: ComponentRepair {
    static func apply(to component: inout Component, in context: RepairContext, log: inout WarningLog) {
        guard component.name == "VEVENT", context.role == .reply || component.isCancelled else { return }

        if let start = component["DTSTART"] {
            guard Libical.time(start.value) == nil else { return }
            log.add(.unreadableValue, start.number, "cannot read \(start.value.quoted) in DTSTART, so it was replaced")
        }
        component.set(standIn(for: component))
    }

    private static func standIn(for component: Component) -> ContentLine {
        guard let id = component["RECURRENCE-ID"], !id.value.trimmed.isEmpty else {
            let stamp = component["DTSTAMP"] ?? component["LAST-MODIFIED"]
            return ContentLine("DTSTART", date: stamp?.date ?? Date(timeIntervalSince1970: 0))
        }

        var start = ContentLine("DTSTART", id.parameters.filter { $0.name != "RANGE" }, value: id.value)
        start.number = id.number
        return start
    }
}
