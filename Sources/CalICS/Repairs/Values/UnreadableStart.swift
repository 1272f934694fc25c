import CalSupport

/// An event that cannot be placed in time. It is skipped, for a date is never rolled over into another.
enum UnreadableStart {
    static func warn(about component: Component, log: inout WarningLog) {
        var event = "the event"
        if let summary = component["SUMMARY"] {
            event += " " + summary.text.quoted
        }

        guard let start = component["DTSTART"] else {
            return log.add(.unreadableStart, component.number, "there is no DTSTART; \(event) was skipped")
        }
        log.add(.unreadableStart, start.number, "cannot read \(start.value.quoted) in DTSTART; \(event) was skipped")
    }
}
