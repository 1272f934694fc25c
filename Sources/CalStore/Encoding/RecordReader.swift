import CalDates
import CalEvents
import CalICS
import CalSupport
import Foundation

/// The mirror of `RecordWriter.swift`.
extension ByteReader {
    /// The components of an item, with their bytes from `text`. The versions behind them are no part of a record.
    mutating func item(uid: String, text: UnsafeRawBufferPointer) throws -> CalendarItem {
        var texts = ByteReader(text, zones: zones)
        var item = CalendarItem(uid: uid)

        item.events = try list { reader in
            var event = try reader.event(uid: uid)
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

    mutating func timetable() throws -> OccurrenceFilter {
        let hours = try list { reader in
            let first = try reader.integer().limited(to: 1 << 60)
            return try first...(first + reader.integer().clamped(to: 0...(1 << 60)))
        }
        let repetition = try optional { reader in
            try OccurrenceFilter.Repetition(
                start: reader.time(), end: reader.optional { try $0.end() }, days: DayMask(bits: reader.integer()))
        }

        try requireEnd()
        return OccurrenceFilter(hours: hours, repetition: repetition)
    }

    private mutating func event(uid: String) throws -> Event {
        var event = try Event(text(), start: time(), end: optional { try $0.end() }, uid: uid)
        event.recurrenceID = try optional { try Event.RecurrenceID($0.time(), includesFuture: $0.flag()) }

        event.location = try optionalText()
        event.notes = try optionalText()
        event.url = try optionalText()
        event.status = try optional { try $0.choice() }
        event.transparency = try optional { try $0.choice() }
        event.categories = try list { try $0.text() }

        event.rules = try list { try $0.rule() }
        event.exclusionRules = try list { try $0.rule() }
        event.extraDates = try list { reader in
            try Event.ExtraDate(reader.time(), end: reader.optional { try $0.end() })
        }
        event.excludedDates = try list { try $0.time() }

        event.organizer = try optional { try $0.participant() }
        event.attendees = try list { try $0.participant() }
        event.alarms = try list { try $0.alarm() }

        event.sequence = try integer().limited(to: 1 << 62)
        event.created = try optional { try $0.date() }
        event.lastModified = try optional { try $0.date() }
        event.stamp = try optional { try $0.date() }
        event.otherProperties = try list { try $0.property() }
        return event
    }

    private mutating func time() throws -> EventTime {
        let time = WallTime(seconds: try integer())
        switch TimeTag(rawValue: try integer()) {
        case .allDay: return .allDay(time.day)
        case .floating: return .floating(time)
        case .utc: return .utc(time)
        case .zoned: return .zoned(time, try zone())
        case nil: throw damaged
        }
    }

    private mutating func end() throws -> EventEnd {
        let isTime = try flag()
        guard isTime else { return .duration(try duration()) }
        return .time(try time())
    }

    private mutating func rule() throws -> RecurrenceRule {
        var rule = try RecurrenceRule(choice(), interval: integer())
        rule.count = try optional { try $0.integer() }
        rule.until = try optional { try $0.time() }

        rule.months = try list { try RecurrenceRule.MonthNumber($0.integer(), isLeap: $0.flag()) }
        rule.weekdays = try list { reader in
            try RecurrenceRule.NthWeekday(reader.choice(), ordinal: reader.optional { try $0.integer() })
        }
        rule.weekNumbers = try numbers()
        rule.daysOfYear = try numbers()
        rule.daysOfMonth = try numbers()
        rule.hours = try numbers()
        rule.minutes = try numbers()
        rule.seconds = try numbers()
        rule.positions = try numbers()

        rule.firstWeekday = try choice()
        rule.system = try choice()
        rule.skip = try choice()
        return rule
    }

    private mutating func alarm() throws -> Alarm {
        var alarm = try Alarm(trigger(), message: optionalText())
        alarm.action = try text()
        alarm.repeatCount = try integer()
        alarm.repeatInterval = try duration()
        alarm.acknowledged = try optional { try $0.date() }
        alarm.proximity = try optionalText()
        return alarm
    }

    private mutating func trigger() throws -> Alarm.Trigger {
        switch TriggerTag(rawValue: try integer()) {
        case .afterStart: return .afterStart(try duration())
        case .afterEnd: return .afterEnd(try duration())
        case .at: return .at(try date())
        case nil: throw damaged
        }
    }

    private mutating func participant() throws -> Participant {
        // The initialiser would add a scheme to an address that was written without one.
        var person = Participant(address: "mailto:")
        person.address = try text()
        person.name = try optionalText()
        person.answer = try choice()
        person.role = try choice()
        return person
    }

    private mutating func property() throws -> EventProperty {
        let name = try text()
        let parameters = try list { try EventProperty.Parameter(name: $0.text(), value: $0.text()) }
        return EventProperty(name: name, parameters: parameters, value: try text())
    }

    private mutating func duration() throws -> EventDuration {
        try EventDuration(days: integer(), seconds: integer())
    }

    private mutating func date() throws -> Date {
        Date(Instant(seconds: try integer()))
    }

    private mutating func numbers() throws -> [Int] {
        try list { try $0.integer() }
    }

    private mutating func choice<Choice: RecordChoice>() throws -> Choice {
        let position = try integer()
        guard Choice.choices.indices.contains(position) else { throw damaged }
        return Choice.choices[position]
    }
}
