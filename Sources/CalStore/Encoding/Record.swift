import CalEvents
import CalICS
import CalSupport

// A record is an item's reading as bytes, so that a query need not parse iCalendar.
//
// Records are derived. After a change here or in `RecordValue.swift`, raise `DerivedTables.layoutVersion`.

extension ByteWriter {
    mutating func put(recordOf item: CalendarItem) {
        put(item.events) { writer, event in
            for property in Event.properties {
                writer.put(property.member, of: event)
            }
            writer.put(list: event.alarms)
            writer.put(outlineOf: event.source)
        }
        put(item.others) { writer, other in
            writer.put(other.slot)
            writer.put(other.sequence)
            writer.put(other.changed)
            writer.put(outlineOf: other.source)
        }
    }

    mutating func put(_ filter: OccurrenceFilter) {
        put(filter.hours) { writer, hours in
            writer.put(hours.lowerBound)
            writer.put(hours.upperBound - hours.lowerBound)
        }
        put(filter.repetition) { writer, repetition in
            writer.put(repetition.start)
            writer.put(optional: repetition.end)
            writer.put(repetition.days.bits)
        }
    }

    private mutating func put(_ member: Member<Event>, of event: Event) {
        switch member {
        case .uid: break
        case .title(let path): put(event[keyPath: path])
        case .text(let path), .uri(let path), .keyword(let path): put(optional: event[keyPath: path])
        case .texts(let path): put(list: event[keyPath: path])
        case .integer(let path, _): put(optional: event[keyPath: path])
        case .sequence(let path): put(event[keyPath: path])
        case .date(let path): put(optional: event[keyPath: path])
        case .start(let path): put(event[keyPath: path])
        case .time(let path): put(optional: event[keyPath: path])
        case .times(let path): put(list: event[keyPath: path])
        case .end(let path): put(optional: event[keyPath: path])
        case .recurrenceID(let path): put(optional: event[keyPath: path])
        case .extraDates(let path): put(list: event[keyPath: path])
        case .rules(let path): put(list: event[keyPath: path])
        case .participant(let path): put(optional: event[keyPath: path])
        case .participants(let path): put(list: event[keyPath: path])
        case .others(let path): put(list: event[keyPath: path])
        }
    }
}

extension ByteReader {
    /// The components of an item, with their bytes from `text`. The versions behind them are no part of a record.
    mutating func item(uid: String, text: UnsafeRawBufferPointer) throws -> CalendarItem {
        var texts = ByteReader(text, zones: zones)
        var item = CalendarItem(uid: uid)

        item.events = try list { reader in
            var event = Event(uid: uid)
            for property in Event.properties {
                try reader.read(property.member, into: &event)
            }
            event.alarms = try reader.list()
            event.source = try reader.source(from: &texts)
            return event
        }
        item.others = try list { reader in
            try OtherComponent(
                slot: reader.text(), sequence: reader.integer(), changed: reader.integer(),
                source: reader.source(from: &texts))
        }

        try requireEnd()
        return item
    }

    mutating func occurrenceFilter() throws -> OccurrenceFilter {
        let hours = try list { reader in
            let first = try reader.integer().limited(to: 1 << 60)
            return try first...(first + reader.integer().clamped(to: 0...(1 << 60)))
        }
        let repetition = try optional { reader in
            try OccurrenceFilter.Repetition(
                start: reader.value(), end: reader.optional(), days: DayMask(bits: reader.integer()))
        }

        try requireEnd()
        return OccurrenceFilter(hours: hours, repetition: repetition)
    }

    private mutating func read(_ member: Member<Event>, into event: inout Event) throws {
        switch member {
        case .uid: break
        case .title(let path): event[keyPath: path] = try text()
        case .text(let path), .uri(let path), .keyword(let path): event[keyPath: path] = try optional()
        case .texts(let path): event[keyPath: path] = try list()
        case .integer(let path, _): event[keyPath: path] = try optional()
        case .sequence(let path): event[keyPath: path] = try integer().limited(to: 1 << 62)
        case .date(let path): event[keyPath: path] = try optional()
        case .start(let path): event[keyPath: path] = try value()
        case .time(let path): event[keyPath: path] = try optional()
        case .times(let path): event[keyPath: path] = try list()
        case .end(let path): event[keyPath: path] = try optional()
        case .recurrenceID(let path): event[keyPath: path] = try optional()
        case .extraDates(let path): event[keyPath: path] = try list()
        case .rules(let path): event[keyPath: path] = try list()
        case .participant(let path): event[keyPath: path] = try optional()
        case .participants(let path): event[keyPath: path] = try list()
        case .others(let path): event[keyPath: path] = try list()
        }
    }
}
