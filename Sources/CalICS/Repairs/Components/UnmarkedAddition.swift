/// An instance that only its `METHOD:ADD` tells from a whole series. It gains its start as its `RECURRENCE-ID`.
///
/// The message is valid as it is, so there is no warning.
enum UnmarkedAddition: ComponentRepair {
    static func apply(to component: inout Component, in context: RepairContext, log _: inout WarningLog) {
        guard context.role == .addition, component["RECURRENCE-ID"] == nil,
            let start = component["DTSTART"] ?? component["DUE"]
        else { return }

        var id = ContentLine("RECURRENCE-ID", start.parameters, value: start.value)
        id.number = start.number
        component.set(id)
    }
}
