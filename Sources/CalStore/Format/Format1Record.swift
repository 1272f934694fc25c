import CalEvents
import CalICS

/// Gets an item's text out of the record that format 1 kept beside it.
///
/// The record holds the reading too, which is passed over: only the reader of the day is trusted with that.
extension ByteReader {
    mutating func format1Item(text: UnsafeRawBufferPointer) throws -> ItemText {
        var texts = ByteReader(text, zones: zones)

        let events = try list { reader in
            try reader.skipEvent()
            return try reader.source(from: &texts)
        }
        let others = try list { reader in
            try reader.skipText()
            try reader.skipIntegers(2)
            return try reader.source(from: &texts)
        }
        let ledger = try list { reader in
            try reader.skipEvent()
            let usage = try reader.usage()
            return try reader.version(of: SourceText(reader.blob(), usage: usage))
        }

        try requireEnd()
        try texts.requireEnd()

        // Format 1 kept only events in a ledger.
        guard !ledger.isEmpty else { return ItemText(shown: events + others) }
        return ItemText(shown: events + others, ledger: ledger + others.map { ItemText.Version($0) })
    }

    private mutating func skipEvent() throws {
        // The title, start, end and recurrence ID.
        try skipText()
        try skipTime()
        try skipOptional { try $0.skipEnd() }
        try skipOptional { reader in
            try reader.skipTime()
            try reader.skipIntegers(1)
        }

        // The place, description, link, status and transparency; then categories, rules and exclusion rules.
        for _ in 0..<5 {
            try skipOptional { try $0.skipText() }
        }
        for _ in 0..<3 {
            try skipList { try $0.skipText() }
        }

        // Extra and excluded dates.
        try skipList { reader in
            try reader.skipTime()
            try reader.skipOptional { try $0.skipEnd() }
        }
        try skipList { try $0.skipTime() }

        // The organizer, attendees and alarms.
        try skipOptional { try $0.skipParticipant() }
        try skipList { try $0.skipParticipant() }
        try skipList { try $0.skipAlarm() }

        // The sequence, three dates, and the other properties.
        try skipIntegers(1)
        for _ in 0..<3 {
            try skipOptional { try $0.skipIntegers(1) }
        }
        try skipList { try $0.skipProperty() }
    }

    private mutating func skipTime() throws {
        let zonedTag = 3
        try skipIntegers(1)
        if try integer() == zonedTag {
            _ = try zone()
        }
    }

    private mutating func skipEnd() throws {
        let isTime = try flag()
        if isTime {
            try skipTime()
        } else {
            try skipIntegers(2)
        }
    }

    private mutating func skipParticipant() throws {
        try skipText()
        try skipOptional { try $0.skipText() }
        try skipText()
        try skipText()
    }

    private mutating func skipAlarm() throws {
        try skipIntegers(3)
        try skipOptional { try $0.skipText() }
        try skipText()
        try skipIntegers(3)
    }

    private mutating func skipProperty() throws {
        try skipText()
        try skipList { reader in
            try reader.skipText()
            try reader.skipText()
        }
        try skipText()
    }

    private mutating func skipText() throws {
        _ = try take(integer())
    }

    private mutating func skipIntegers(_ count: Int) throws {
        for _ in 0..<count {
            _ = try integer()
        }
    }

    private mutating func skipOptional(_ skip: (inout ByteReader) throws -> Void) throws {
        _ = try optional(skip)
    }

    private mutating func skipList(_ skip: (inout ByteReader) throws -> Void) throws {
        _ = try list(skip)
    }
}
