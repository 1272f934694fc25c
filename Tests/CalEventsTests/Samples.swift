import CalDates
import CalEvents
import Foundation
import TestSupport
import Testing

func time(_ text: String) throws -> WallTime {
    try #require(WallTime(text + ":00"))
}

func event(_ rule: String, from start: EventTime) throws -> Event {
    var event = Event("Main", start: start, uid: "sample")
    event.rules = [try RecurrenceRule(parsing: rule)]
    return event
}

func agenda(_ events: [Event], _ days: ClosedRange<Day>, in zone: Zone = .utc, limit: Int? = nil) throws -> Agenda {
    try EventList(events).agenda(for: days, in: zone, limit: limit)
}
