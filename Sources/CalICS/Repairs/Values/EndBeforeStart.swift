import CalDates
import CalEvents

/// A timed `DTEND` that lies before `DTSTART`. The event ends at its start.
enum EndBeforeStart {
    static func check(_ event: Event, readFrom component: Component, log: inout WarningLog) {
        guard case .time(let end) = event.end, !end.isAllDay else { return }
        guard end.zone == event.start.zone, end.wallTime < event.start.wallTime else { return }
        log.add(.unreadableValue, component["DTEND"]?.number ?? 0, "DTEND is before DTSTART, so it was not used")
    }
}
