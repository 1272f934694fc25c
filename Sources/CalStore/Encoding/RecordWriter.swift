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

    mutating func put(_ timetable: OccurrenceFilter) {
        put(timetable.hours) { writer, hours in
            writer.put(hours.lowerBound)
            writer.put(hours.upperBound - hours.lowerBound)
        }
        put(timetable.repetition) { writer, repetition in
            writer.put(repetition.start)
            writer.put(repetition.end) { $0.put($1) }
            writer.put(repetition.days.bits)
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
        put(event.status) { $0.put(choice: $1) }
        put(event.transparency) { $0.put(choice: $1) }
        put(event.categories) { $0.put($1) }

        put(event.rules) { $0.put($1) }
        put(event.exclusionRules) { $0.put($1) }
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

    private mutating func put(_ rule: RecurrenceRule) {
        put(choice: rule.frequency)
        put(rule.interval)
        put(rule.count) { $0.put($1) }
        put(rule.until) { $0.put($1) }

        put(rule.months) { writer, month in
            writer.put(month.number)
            writer.put(month.isLeap)
        }
        put(rule.weekdays) { writer, day in
            writer.put(choice: day.weekday)
            writer.put(day.ordinal) { $0.put($1) }
        }
        put(numbers: rule.weekNumbers)
        put(numbers: rule.daysOfYear)
        put(numbers: rule.daysOfMonth)
        put(numbers: rule.hours)
        put(numbers: rule.minutes)
        put(numbers: rule.seconds)
        put(numbers: rule.positions)

        put(choice: rule.firstWeekday)
        put(choice: rule.system)
        put(choice: rule.skip)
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
        put(choice: person.answer)
        put(choice: person.role)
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

    private mutating func put(numbers: [Int]) {
        put(numbers) { $0.put($1) }
    }

    private mutating func put<Choice: RecordChoice>(choice: Choice) {
        put(Choice.choices.firstIndex(of: choice) ?? Choice.choices.count)
    }
}
