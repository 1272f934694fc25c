import CalDates
import CalEvents
import CalICS
import CalSupport
import Foundation

/// Writes parsed events as bytes, so that a query need not parse iCalendar. ``RecordReader`` is its mirror.
///
/// Numbers are zigzag varints; text, lists and optionals have their length first. This is part of the store's format.
struct RecordWriter {
    private(set) var bytes: [UInt8] = []
    /// The zones that are stored apart, because the tz database does not have them.
    private(set) var definedZones: [(key: Int, zone: Zone)] = []

    mutating func put(_ item: CalendarItem) {
        bytes.reserveCapacity(512)
        // The texts of events and other components are in a column of their own, so only their lengths are here.
        put(item.events) {
            $0.put($1)
            $0.put($1.source.bytes.count)
        }
        put(item.others) {
            $0.put($1.slot)
            $0.put($1.sequence)
            $0.put($1.changed)
            $0.put($1.source.usage)
            $0.put($1.source.bytes.count)
        }
        put(item.ledger) {
            $0.put($1.event)
            $0.put($1.event.source.bytes)
            $0.put($1.role.rawValue)
            $0.put($1.hasOwnStart)
        }
    }

    mutating func put(_ usage: ZoneUsage) {
        for references in [usage.named, usage.floating] {
            put(references) {
                $0.put($1.name)
                $0.put($1.zone) { $0.put($1) }
            }
        }
    }

    mutating func put(definitionOf zone: Zone) {
        put(zone.identifier)
        if case .definition(let text) = zone.source { put(text) } else { put([UInt8]()) }
        put(zone.rules.initial)
        put(zone.rules.transitions) {
            $0.put($1.instant.seconds)
            $0.put($1.setting)
        }
        put(zone.rules.tail) {
            for number in [$1.month, $1.earliestDay, $1.weekday?.rawValue ?? 0, $1.secondOfDay] { $0.put(number) }
            $0.put($1.setting)
        }
    }

    private mutating func put(_ event: Event) {
        put(event.summary)
        put(event.start)
        put(event.end) { $0.put($1) }
        put(event.recurrenceID) {
            $0.put($1.time)
            $0.put($1.includesFuture)
        }
        for text in [event.location, event.notes, event.url, event.status?.rawValue, event.transparency?.rawValue] {
            put(text) { $0.put($1) }
        }
        put(event.categories) { $0.put($1) }
        put(event.rules) { $0.put($1.description) }
        put(event.exclusionRules) { $0.put($1.description) }
        put(event.extraDates) {
            $0.put($1.start)
            $0.put($1.end) { $0.put($1) }
        }
        put(event.excludedDates) { $0.put($1) }
        put(event.organizer) { $0.put($1) }
        put(event.attendees) { $0.put($1) }
        put(event.alarms) { $0.put($1) }
        put(event.sequence)
        for date in [event.created, event.lastModified, event.stamp] { put(date) { $0.put($1.unixSeconds) } }
        put(event.otherProperties) {
            $0.put($1.name)
            $0.put($1.parameters) {
                $0.put($1.name)
                $0.put($1.value)
            }
            $0.put($1.value)
        }
        put(event.source.usage)
    }

    private mutating func put(_ time: EventTime) {
        put(time.wallTime.seconds)
        switch time {
        case .allDay: put(0)
        case .floating: put(1)
        case .utc: put(2)
        case .zoned(_, let zone):
            put(3)
            put(zone)
        }
    }

    /// A zone of the tz database is stored by name, so that an update of the database corrects stored events.
    private mutating func put(_ zone: Zone) {
        put(zone.source == .database)
        if zone.source == .database { return put(zone.identifier) }
        if let known = definedZones.first(where: { $0.zone == zone }) { return put(known.key) }
        var (hash, definition) = (StableHash(), RecordWriter())
        if case .definition(let text) = zone.source { definition.put(text) } else { definition.put(definitionOf: zone) }
        hash.add(definition.bytes)
        let key = Int(truncatingIfNeeded: hash.value)
        definedZones.append((key, zone))
        put(key)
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
        case .afterStart(let offset): put(tag: 0, offset)
        case .afterEnd(let offset): put(tag: 1, offset)
        case .at(let date): put(tag: 2, EventDuration(seconds: date.unixSeconds))
        }
        put(alarm.message) { $0.put($1) }
        put(alarm.action)
        put(tag: alarm.repeatCount, alarm.repeatInterval)
    }

    private mutating func put(_ person: Participant) {
        put(person.address)
        put(person.name) { $0.put($1) }
        put(person.answer.rawValue)
        put(person.role.rawValue)
    }

    private mutating func put(_ setting: ZoneRules.Setting) {
        put(setting.offset)
        put(setting.isDaylight)
        put(setting.name)
    }

    private mutating func put(tag: Int, _ length: EventDuration) {
        put(tag)
        put(length)
    }

    private mutating func put(_ length: EventDuration) {
        put(length.days)
        put(length.seconds)
    }

    private mutating func put<Element>(_ list: [Element], each: (inout RecordWriter, Element) -> Void) {
        put(list.count)
        for element in list { each(&self, element) }
    }

    private mutating func put<Wrapped>(_ optional: Wrapped?, some: (inout RecordWriter, Wrapped) -> Void) {
        put(optional != nil)
        if let optional { some(&self, optional) }
    }

    private mutating func put(_ text: String) {
        put(text.utf8.count)
        bytes.append(contentsOf: text.utf8)
    }

    private mutating func put(_ blob: [UInt8]) {
        put(blob.count)
        bytes += blob
    }

    private mutating func put(_ flag: Bool) {
        put(flag ? 1 : 0)
    }

    private mutating func put(_ number: Int) {
        var rest = UInt(bitPattern: number << 1 ^ number >> 63)
        while rest >= 0x80 {
            bytes.append(UInt8(rest & 0x7F) | 0x80)
            rest >>= 7
        }
        bytes.append(UInt8(rest))
    }
}
