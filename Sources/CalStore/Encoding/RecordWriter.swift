import CalDates
import CalEvents
import CalICS
import CalSupport
import Foundation

/// A record is an item's reading as bytes, so that a query need not parse iCalendar.
///
/// Records are derived. After a change here and in `RecordReader.swift`, raise ``DerivedTables/layoutVersion``.
extension ByteWriter {
    mutating func put(recordOf item: CalendarItem) {
        put(item.events) { writer, event in
            writer.put(event)
            writer.put(outlineOf: event.source)
        }
        put(item.others) { writer, other in
            writer.put(other.slot)
            writer.put(other.sequence)
            writer.put(other.changed)
            writer.put(outlineOf: other.source)
        }
    }

    private mutating func put(_ event: Event) {
        put(event.summary)
        put(event.start)
        put(event.end) { $0.put($1) }
        put(event.recurrenceID) { writer, id in
            writer.put(id.time)
            writer.put(id.includesFuture)
        }

        put(optional: event.location)
        put(optional: event.notes)
        put(optional: event.url)
        put(optional: event.status?.rawValue)
        put(optional: event.transparency?.rawValue)
        put(event.categories) { $0.put($1) }

        put(event.rules) { $0.put($1.description) }
        put(event.exclusionRules) { $0.put($1.description) }
        put(event.extraDates) { writer, date in
            writer.put(date.start)
            writer.put(date.end) { $0.put($1) }
        }
        put(event.excludedDates) { $0.put($1) }

        put(event.organizer) { $0.put($1) }
        put(event.attendees) { $0.put($1) }
        put(event.alarms) { $0.put($1) }

        put(event.sequence)
        put(event.created) { $0.put($1) }
        put(event.lastModified) { $0.put($1) }
        put(event.stamp) { $0.put($1) }
        put(event.otherProperties) { $0.put($1) }
    }

    private mutating func put(_ time: EventTime) {
        put(time.wallTime.seconds)
        switch time {
        case .allDay:
            put(TimeTag.allDay.rawValue)
        case .floating:
            put(TimeTag.floating.rawValue)
        case .utc:
            put(TimeTag.utc.rawValue)
        case .zoned(_, let zone):
            put(TimeTag.zoned.rawValue)
            put(zone)
        }
    }

    private mutating func put(_ end: EventEnd) {
        switch end {
        case .time(let time):
            put(true)
            put(time)
        case .duration(let length):
            put(false)
            put(length)
        }
    }

    private mutating func put(_ alarm: Alarm) {
        switch alarm.trigger {
        case .afterStart(let offset):
            put(TriggerTag.afterStart.rawValue)
            put(offset)
        case .afterEnd(let offset):
            put(TriggerTag.afterEnd.rawValue)
            put(offset)
        case .at(let date):
            put(TriggerTag.at.rawValue)
            put(date)
        }

        put(optional: alarm.message)
        put(alarm.action)
        put(alarm.repeatCount)
        put(alarm.repeatInterval)
        put(alarm.acknowledged) { $0.put($1) }
        put(optional: alarm.proximity)
    }

    private mutating func put(_ person: Participant) {
        put(person.address)
        put(optional: person.name)
        put(person.answer.rawValue)
        put(person.role.rawValue)
    }

    private mutating func put(_ property: EventProperty) {
        put(property.name)
        put(property.parameters) { writer, parameter in
            writer.put(parameter.name)
            writer.put(parameter.value)
        }
        put(property.value)
    }

    private mutating func put(_ length: EventDuration) {
        put(length.days)
        put(length.seconds)
    }

    private mutating func put(_ date: Date) {
        put(Instant(date).seconds)
    }
}

enum TimeTag: Int {
    case allDay, floating, utc, zoned
}

enum TriggerTag: Int {
    case afterStart, afterEnd, at
}
