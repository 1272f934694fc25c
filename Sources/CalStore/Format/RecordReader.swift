import CalDates
import CalEvents
import CalICS
import CalSupport
import Foundation

/// Reads what ``RecordWriter`` wrote. It trusts nothing, since the file may be damaged.
struct RecordReader {
    private let bytes: UnsafeRawBufferPointer
    private let zones: StoredZones
    private var position: Int = 0

    init(_ bytes: UnsafeRawBufferPointer, zones: StoredZones) {
        (self.bytes, self.zones) = (bytes, zones)
    }

    mutating func item(uid: String, text: UnsafeRawBufferPointer) throws -> CalendarItem {
        var (item, texts) = (CalendarItem(uid: uid), RecordReader(text, zones: zones))
        item.events = try list { try $0.event(uid: uid) { try Array(texts.take($0.integer())) } }
        item.others = try list {
            let (slot, sequence, changed, usage) = try ($0.text(), $0.integer(), $0.integer(), $0.usage())
            let source = try SourceText(Array(texts.take($0.integer())), usage: usage)
            return OtherComponent(slot: slot, sequence: sequence, changed: changed, source: source)
        }
        item.ledger = try list {
            let event = try $0.event(uid: uid) { try $0.blob() }
            return try EventVersion(
                event, role: EventVersion.Role(rawValue: $0.integer()) ?? .statement, hasOwnStart: $0.flag())
        }
        guard position == bytes.count, texts.position == text.count else { throw damaged }
        return item
    }

    mutating func usage() throws -> ZoneUsage {
        var usage = ZoneUsage()
        let reference = { (reader: inout RecordReader) in
            try ZoneReference(name: reader.text(), zone: reader.optional { try $0.zone() })
        }
        (usage.named, usage.floating) = try (list(reference), list(reference))
        return usage
    }

    mutating func zoneDefinition() throws -> Zone {
        let (identifier, definition, initial) = try (text(), blob(), setting())
        let transitions = try list {
            try ZoneRules.Transition(
                instant: Instant(seconds: $0.integer().limited(to: 1 << 50)), setting: $0.setting())
        }
        let tail = try list {
            try YearlyChange(
                month: $0.integer().clamped(to: 1...12), earliestDay: $0.integer().limited(to: 366),
                weekday: Weekday(rawValue: $0.integer()), secondOfDay: $0.integer().limited(to: 7 * .day),
                setting: $0.setting())
        }
        let rules = ZoneRules(initial: initial, transitions: transitions, tail: tail)
        return Zone(identifier: identifier, rules: rules, source: definition.isEmpty ? .rules : .definition(definition))
    }

    private var damaged: StoreError { .damaged(zones.path, "an event's record cannot be read") }

    private mutating func event(uid: String, text source: (inout RecordReader) throws -> [UInt8]) throws -> Event {
        var event = try Event(text(), start: time(), end: optional { try $0.end() }, uid: uid)
        event.recurrenceID = try optional { try Event.RecurrenceID($0.time(), includesFuture: $0.flag()) }
        (event.location, event.notes, event.url) = try (optionalText(), optionalText(), optionalText())
        event.status = try optionalText().flatMap(Event.Status.init)
        event.transparency = try optionalText().flatMap(Event.Transparency.init)
        event.categories = try list { try $0.text() }
        (event.rules, event.exclusionRules) = try (list { try $0.rule() }, list { try $0.rule() })
        event.extraDates = try list { try Event.ExtraDate($0.time(), end: $0.optional { try $0.end() }) }
        event.excludedDates = try list { try $0.time() }
        event.organizer = try optional { try $0.participant() }
        event.attendees = try list { try $0.participant() }
        event.alarms = try list { try $0.alarm() }
        event.sequence = try integer().limited(to: 1 << 62)
        (event.created, event.lastModified, event.stamp) = try (optionalDate(), optionalDate(), optionalDate())
        event.otherProperties = try list {
            try EventProperty(
                name: $0.text(), parameters: $0.list { try .init(name: $0.text(), value: $0.text()) }, value: $0.text())
        }
        let usage = try usage()
        event.source = SourceText(try source(&self), usage: usage)
        return event
    }

    private mutating func time() throws -> EventTime {
        let time = WallTime(seconds: try integer())
        switch try integer() {
        case 0: return .allDay(time.day)
        case 1: return .floating(time)
        case 2: return .utc(time)
        case 3: return .zoned(time, try zone())
        default: throw damaged
        }
    }

    private mutating func zone() throws -> Zone {
        try flag() ? zones.zone(named: text()) : zones.zone(key: integer())
    }

    private mutating func rule() throws -> RecurrenceRule {
        guard let rule = RecurrenceRule(try text()) else { throw damaged }
        return rule
    }

    private mutating func alarm() throws -> Alarm {
        let (tag, offset) = try (integer(), duration())
        let trigger: Alarm.Trigger =
            tag == 0 ? .afterStart(offset) : tag == 1 ? .afterEnd(offset) : .at(Date(unixSeconds: offset.seconds))
        var alarm = Alarm(trigger, message: try optionalText())
        (alarm.action, alarm.repeatCount, alarm.repeatInterval) = try (text(), integer(), duration())
        return alarm
    }

    private mutating func participant() throws -> Participant {
        var person = Participant(address: "mailto:")
        (person.address, person.name) = try (text(), optionalText())
        person.answer = try Participant.Answer(rawValue: text()) ?? .needsAction
        person.role = try Participant.Role(rawValue: text()) ?? .required
        return person
    }

    private mutating func setting() throws -> ZoneRules.Setting {
        try ZoneRules.Setting(offset: integer().limited(to: .day - 1), isDaylight: flag(), name: text())
    }

    private mutating func end() throws -> EventEnd { try flag() ? .time(time()) : .duration(duration()) }
    private mutating func duration() throws -> EventDuration { try EventDuration(days: integer(), seconds: integer()) }
    private mutating func optionalText() throws -> String? { try optional { try $0.text() } }
    private mutating func optionalDate() throws -> Date? { try optional { try Date(unixSeconds: $0.integer()) } }
    private mutating func text() throws -> String { try String(utf8: take(integer())) }
    private mutating func blob() throws -> [UInt8] { try Array(take(integer())) }
    private mutating func flag() throws -> Bool { try integer() != 0 }

    private mutating func optional<Wrapped>(_ some: (inout RecordReader) throws -> Wrapped) throws -> Wrapped? {
        try flag() ? some(&self) : nil
    }

    private mutating func list<Element>(_ each: (inout RecordReader) throws -> Element) throws -> [Element] {
        let count = try integer()
        guard (0...bytes.count - position).contains(count) else { throw damaged }
        var elements: [Element] = []
        for _ in 0..<count { elements.append(try each(&self)) }
        return elements
    }

    private mutating func take(_ count: Int) throws -> UnsafeRawBufferPointer {
        guard (0...bytes.count - position).contains(count) else { throw damaged }
        position += count
        return UnsafeRawBufferPointer(rebasing: bytes[position - count..<position])
    }

    private mutating func integer() throws -> Int {
        var (value, shift): (UInt, UInt) = (0, 0)
        while position < bytes.count {
            let byte = bytes[position]
            value |= UInt(byte & 0x7F) << shift
            (position, shift) = (position + 1, shift + 7)
            if byte < 0x80 { return Int(value >> 1) ^ -Int(value & 1) }
        }
        throw damaged
    }
}

/// Finds the zones that records refer to.
final class StoredZones {
    private let connection: Connection
    private let database: ZoneDatabase
    private var defined: [Int: Zone] = [:]

    init(_ connection: Connection, database: ZoneDatabase) {
        (self.connection, self.database) = (connection, database)
    }

    var path: String { connection.path }

    func zone(named name: String) throws -> Zone {
        guard let zone = database.find(name) else {
            throw StoreError(
                .damaged, path: path,
                "an event is in the unknown zone \(name.quoted); update tzdata, or restore a backup")
        }
        return zone
    }

    func zone(key: Int) throws -> Zone {
        if let zone = defined[key] { return zone }
        try connection.run("SELECT record FROM zone WHERE key = ?", .integer(key)) { row in
            var reader = RecordReader(row.buffer(0), zones: self)
            defined[key] = try reader.zoneDefinition()
        }
        guard let zone = defined[key] else { throw StoreError.damaged(path, "a time zone is missing") }
        return zone
    }
}
