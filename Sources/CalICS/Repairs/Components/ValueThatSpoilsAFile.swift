import CalSupport

/// An unreadable value in an alarm, to-do or journal entry. It is set aside, as text in a line of its own.
///
/// Other programs pass over a bad value in an event, but refuse the whole file for one of these.
enum ValueThatSpoilsAFile: ComponentRepair {
    static func apply(to component: inout Component, in context: RepairContext, log: inout WarningLog) {
        for index in component.children.indices {
            apply(to: &component.children[index], in: context, log: &log)
        }
        guard component.name == "VALARM" || component.name == "VTODO" || component.name == "VJOURNAL" else { return }

        for (index, line) in component.properties.enumerated() where !isReadable(line) {
            component.properties[index] = StrayLine.holding(line.spelledOut)

            // An alarm that is left without its trigger has a warning of its own.
            guard line.name != "TRIGGER" else { continue }
            log.add(
                .unreadableValue, line.number, "cannot read \(line.value.quoted) in \(line.name), so it was set aside")
        }
    }

    private static func isReadable(_ line: ContentLine) -> Bool {
        switch line.name {
        case "TRIGGER": Libical.duration(line.value) != nil || line.date != nil
        case "DURATION": Libical.duration(line.value) != nil
        case "REPEAT": line.integer != nil
        case "DTSTART", "DUE", "COMPLETED": line.date != nil
        default: true
        }
    }
}
