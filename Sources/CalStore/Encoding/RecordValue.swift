import CalDates
import CalEvents
import Foundation

/// A value that a record can hold.
protocol RecordValue {
    func write(to writer: inout ByteWriter)
    static func read(from reader: inout ByteReader) throws -> Self
}

extension ByteWriter {
    mutating func put(_ value: some RecordValue) { value.write(to: &self) }
    mutating func put(optional value: (some RecordValue)?) { put(value) { $1.write(to: &$0) } }
    mutating func put(list values: [some RecordValue]) { put(values) { $1.write(to: &$0) } }
}

extension ByteReader {
    mutating func value<Value: RecordValue>() throws -> Value { try Value.read(from: &self) }
    mutating func optional<Value: RecordValue>() throws -> Value? { try optional(Value.read) }
    mutating func list<Value: RecordValue>() throws -> [Value] { try list(Value.read) }
}

extension Int: RecordValue {
    func write(to writer: inout ByteWriter) { writer.put(self) }
    static func read(from reader: inout ByteReader) throws -> Int { try reader.integer() }
}

extension String: RecordValue {
    func write(to writer: inout ByteWriter) { writer.put(self) }
    static func read(from reader: inout ByteReader) throws -> String { try reader.text() }
}

// MARK: Times

extension Date: RecordValue {
    func write(to writer: inout ByteWriter) { writer.put(Instant(self).seconds) }
    static func read(from reader: inout ByteReader) throws -> Date { Date(Instant(seconds: try reader.integer())) }
}

extension EventTime: RecordValue {
    private enum Tag: CaseIterable, RecordValue {
        case allDay, floating, utc, zoned
    }

    func write(to writer: inout ByteWriter) {
        writer.put(wallTime.seconds)
        switch self {
        case .allDay: writer.put(Tag.allDay)
        case .floating: writer.put(Tag.floating)
        case .utc: writer.put(Tag.utc)
        case .zoned(_, let zone):
            writer.put(Tag.zoned)
            writer.put(zone)
        }
    }

    static func read(from reader: inout ByteReader) throws -> Self {
        let time = WallTime(seconds: try reader.integer())
        return switch try Tag.read(from: &reader) {
        case .allDay: .allDay(time.day)
        case .floating: .floating(time)
        case .utc: .utc(time)
        case .zoned: .zoned(time, try reader.zone())
        }
    }
}

extension EventDuration: RecordValue {
    func write(to writer: inout ByteWriter) {
        writer.put(days)
        writer.put(seconds)
    }

    static func read(from reader: inout ByteReader) throws -> Self {
        try EventDuration(days: reader.integer(), seconds: reader.integer())
    }
}

extension EventEnd: RecordValue {
    func write(to writer: inout ByteWriter) {
        switch self {
        case .time(let time):
            writer.put(true)
            writer.put(time)
        case .duration(let length):
            writer.put(false)
            writer.put(length)
        }
    }

    static func read(from reader: inout ByteReader) throws -> Self {
        let isTime = try reader.flag()
        return try isTime ? .time(reader.value()) : .duration(reader.value())
    }
}

// MARK: Repetition

extension Event.RecurrenceID: RecordValue {
    func write(to writer: inout ByteWriter) {
        writer.put(time)
        writer.put(includesFuture)
    }

    static func read(from reader: inout ByteReader) throws -> Self {
        try Self(reader.value(), includesFuture: reader.flag())
    }
}

extension Event.ExtraDate: RecordValue {
    func write(to writer: inout ByteWriter) {
        writer.put(start)
        writer.put(optional: end)
    }

    static func read(from reader: inout ByteReader) throws -> Self {
        try Self(reader.value(), end: reader.optional())
    }
}

extension RecurrenceRule: RecordValue {
    func write(to writer: inout ByteWriter) {
        writer.put(frequency)
        writer.put(interval)
        writer.put(optional: count)
        writer.put(optional: until)

        writer.put(months) { writer, month in
            writer.put(month.number)
            writer.put(month.isLeap)
        }
        writer.put(weekdays) { writer, day in
            writer.put(day.weekday)
            writer.put(optional: day.ordinal)
        }
        for numbers in [weekNumbers, daysOfYear, daysOfMonth, hours, minutes, seconds, positions] {
            writer.put(list: numbers)
        }

        writer.put(firstWeekday)
        writer.put(system)
        writer.put(skip.rawValue)
    }

    static func read(from reader: inout ByteReader) throws -> Self {
        var rule = try RecurrenceRule(reader.value(), interval: reader.integer())
        rule.count = try reader.optional()
        rule.until = try reader.optional()

        rule.months = try reader.list { try MonthNumber($0.integer(), isLeap: $0.flag()) }
        rule.weekdays = try reader.list { try NthWeekday($0.value(), ordinal: $0.optional()) }
        rule.weekNumbers = try reader.list()
        rule.daysOfYear = try reader.list()
        rule.daysOfMonth = try reader.list()
        rule.hours = try reader.list()
        rule.minutes = try reader.list()
        rule.seconds = try reader.list()
        rule.positions = try reader.list()

        rule.firstWeekday = try reader.value()
        rule.system = try reader.value()
        guard let skip = Skip(rawValue: try reader.text()) else { throw reader.damaged }
        rule.skip = skip
        return rule
    }
}

// MARK: Details

extension Alarm: RecordValue {
    private enum Tag: CaseIterable, RecordValue {
        case afterStart, afterEnd, at
    }

    func write(to writer: inout ByteWriter) {
        switch trigger {
        case .afterStart(let offset):
            writer.put(Tag.afterStart)
            writer.put(offset)
        case .afterEnd(let offset):
            writer.put(Tag.afterEnd)
            writer.put(offset)
        case .at(let date):
            writer.put(Tag.at)
            writer.put(date)
        }

        writer.put(optional: message)
        writer.put(action)
        writer.put(repeatCount)
        writer.put(repeatInterval)
        writer.put(optional: acknowledged)
        writer.put(optional: proximity)
    }

    static func read(from reader: inout ByteReader) throws -> Self {
        let trigger: Trigger =
            switch try Tag.read(from: &reader) {
            case .afterStart: .afterStart(try reader.value())
            case .afterEnd: .afterEnd(try reader.value())
            case .at: .at(try reader.value())
            }

        var alarm = Alarm(trigger, message: try reader.optional())
        alarm.action = try reader.text()
        alarm.repeatCount = try reader.integer()
        alarm.repeatInterval = try reader.value()
        alarm.acknowledged = try reader.optional()
        alarm.proximity = try reader.optional()
        return alarm
    }
}

extension Participant: RecordValue {
    func write(to writer: inout ByteWriter) {
        writer.put(address)
        writer.put(optional: name)
        writer.put(answer)
        writer.put(role)
        writer.put(optional: alternativeEmail)
        writer.put(optional: comment)
        writer.put(optional: deliveryStatus)
    }

    static func read(from reader: inout ByteReader) throws -> Self {
        let address = try reader.text()
        var person = try Self(address: address, name: reader.optional(), answer: reader.value(), role: reader.value())
        // The initialiser adds a scheme to an address that was written without one.
        person.address = address
        person.alternativeEmail = try reader.optional()
        person.comment = try reader.optional()
        person.deliveryStatus = try reader.optional()
        return person
    }
}

extension EventProperty: RecordValue {
    func write(to writer: inout ByteWriter) {
        writer.put(name)
        writer.put(parameters) { writer, parameter in
            writer.put(parameter.name)
            writer.put(parameter.value)
        }
        writer.put(value)
    }

    static func read(from reader: inout ByteReader) throws -> Self {
        let name = try reader.text()
        let parameters = try reader.list { try Parameter(name: $0.text(), value: $0.text()) }
        return EventProperty(name: name, parameters: parameters, value: try reader.text())
    }
}

// MARK: Enums

/// A case is stored as its position.
extension RecordValue where Self: CaseIterable & Equatable, AllCases == [Self] {
    func write(to writer: inout ByteWriter) {
        writer.put(Self.allCases.firstIndex(of: self) ?? Self.allCases.count)
    }

    static func read(from reader: inout ByteReader) throws -> Self {
        let position = try reader.integer()
        guard allCases.indices.contains(position) else { throw reader.damaged }
        return allCases[position]
    }
}

extension Participant.Answer: RecordValue {}
extension Participant.Role: RecordValue {}
extension RecurrenceRule.Frequency: RecordValue {}
extension CalendarSystem: RecordValue {}
extension Weekday: RecordValue {}
