import CalKit
import Foundation

/// An event while it is in the editor.
struct EventDraft {
    /// What the form's controls are bound to.
    struct Fields {
        var title: String = ""
        var location: String = ""
        var start: Date
        var end: Date
        var zone: Zone
        var calendar: String = CalendarInfo.defaultName
        var rules: [RecurrenceRule] = []
        var status: Event.Status = .confirmed
        var attendees: [Participant] = []
    }

    /// What is being edited. A new event has none.
    let occurrence: Occurrence?
    var fields: Fields
    private let original: Fields

    /// A new event of an hour.
    init(startingAt start: Date, in zone: Zone) {
        occurrence = nil
        original = Fields(start: start, end: start + 3600, zone: zone)
        fields = original
    }

    init(_ occurrence: Occurrence, in viewer: Zone) {
        let event = occurrence.event
        self.occurrence = occurrence
        original = Fields(
            title: event.summary, location: event.location ?? "", start: occurrence.start, end: occurrence.end,
            zone: event.start.zone ?? viewer, calendar: occurrence.calendar, rules: event.rules,
            status: event.status ?? .confirmed, attendees: event.attendees)
        fields = original
    }

    var start: EventTime { time(fields.start) }

    /// Only what the user touched, so that an edit of a whole series leaves the rest of each occurrence as it is.
    var changes: EventChanges {
        var changes = EventChanges()
        changes.summary = edited(\.title)
        changes.location = edited(\.location)
        changes.zone = edited(\.zone)
        changes.calendar = edited(\.calendar)
        changes.rules = edited(\.rules)
        changes.status = edited(\.status)
        changes.attendees = edited(\.attendees)

        let hasNewTimes = edited(\.start) != nil || edited(\.end) != nil
        if hasNewTimes {
            changes.start = start
            changes.end = .time(time(fields.end))
        }
        return changes
    }

    private func edited<Value: Equatable>(_ field: KeyPath<Fields, Value>) -> Value? {
        guard fields[keyPath: field] != original[keyPath: field] else { return nil }
        return fields[keyPath: field]
    }

    private func time(_ date: Date) -> EventTime {
        guard occurrence?.isAllDay == true else { return EventTime(date, in: fields.zone) }
        return .allDay(Day(date, in: fields.zone))
    }
}
