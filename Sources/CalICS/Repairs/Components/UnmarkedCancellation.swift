/// An event or to-do that only its `METHOD:CANCEL` cancels. It gains `STATUS:CANCELLED`, since an export has no `METHOD`.
///
/// The message is valid as it is, so there is no warning.
enum UnmarkedCancellation: ComponentRepair {
    static func apply(to component: inout Component, in context: RepairContext, log _: inout WarningLog) {
        guard context.role == .cancellation, component.isCalendarEntry, !component.isCancelled else { return }
        component.set(ContentLine(status: .cancelled))
    }
}

extension Component {
    var isCancelled: Bool { self["STATUS"]?.keyword == "CANCELLED" }
}
