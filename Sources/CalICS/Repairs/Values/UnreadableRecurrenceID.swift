import CalEvents

/// A `RECURRENCE-ID` that cannot be read. The event's own start stands in for it.
///
/// With no ID at all, the override would count as the main event and overwrite its series.
enum UnreadableRecurrenceID {
    static func standIn(for value: String, of event: Event, at line: Int, log: inout WarningLog) -> Event.RecurrenceID {
        UnreadableValue.warn(about: value, in: "RECURRENCE-ID", at: line, log: &log)
        return Event.RecurrenceID(event.start)
    }
}
