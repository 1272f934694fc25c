import CalEvents
import CalICS
import CalSupport

/// Copies a store of format 1, with its history, into the tables of the present format.
///
/// Format 1 has a row for each version of an item or a calendar, which a later step retires. A step owns the rows from
/// its `first_item` and `first_calendar` up to the next step's. So steps become changes, and rows become revisions.
struct Format1Migration {
    private struct Step {
        let id: Int
        let label: String
        let firstItem: Int
        let firstCalendar: Int

        var origin: ChangeOrigin { label.hasPrefix("the import of ") ? .import : .edit }
    }

    private let source: Tables
    private let target: Tables
    private let reader: ItemReader
    private let steps: [Step]
    /// For each row that an edit made, the imported row that it goes back to: none, if the item was made here.
    private var receivedRows: [Int: Int?] = [:]
    /// The last header of each calendar.
    private var headers: [Int: CalendarHeader] = [:]
    private var losses: Set<String> = []

    init(from source: Tables, to target: Tables, reader: ItemReader) throws {
        self.reader = reader
        self.source = source
        self.target = target
        steps = try source.connection.rows("SELECT id, label, first_item, first_calendar FROM step ORDER BY id") {
            Step(id: $0.integer(0), label: $0.text(1), firstItem: $0.integer(2), firstCalendar: $0.integer(3))
        }
    }

    /// Returns what was damaged and cannot be made again.
    mutating func run() throws -> [String] {
        try copyCalendars()
        try copyItems()
        try copySteps()
        return losses.sorted()
    }

    /// Format 1 wrote a calendar anew whenever its count of events changed. Such rows make one revision.
    private mutating func copyCalendars() throws {
        var revisions: [CalendarRevision] = []
        var latestIndices: [Int: Int] = [:]

        let query = "SELECT row, id, name, chosen_color, retired, header FROM calendar ORDER BY row"
        try source.connection.run(query) { row in
            let calendar = row.integer(1)
            let madeBy = step(owning: row.integer(0), by: \.firstCalendar)?.id ?? 0
            var header = CalendarHeader(name: row.text(2))
            header.chosenColor = CalendarColor(row.text(3))
            header.text = row.blob(5)

            if let index = latestIndices[calendar] {
                var unchanged = revisions[index].header
                unchanged.rename(to: header.name)
                header.formerNames = unchanged.formerNames

                if header == revisions[index].header, revisions[index].retiredBy == madeBy {
                    revisions[index].retiredBy = row.optionalInteger(4)
                    return
                }
            }

            latestIndices[calendar] = revisions.count
            revisions.append(
                CalendarRevision(
                    id: revisions.count + 1, calendar: calendar, header: header, madeBy: madeBy,
                    retiredBy: row.optionalInteger(4)))
        }

        for revision in revisions {
            try target.calendarRevisions.insert(revision)
            headers[revision.calendar] = revision.header
        }
    }

    private mutating func copyItems() throws {
        let connection = source.connection
        try connection.run("SELECT row, calendar, uid, short_id, retired FROM item NOT INDEXED ORDER BY row") { row in
            let number = row.integer(0)
            let identity = ItemIdentity(calendar: row.integer(1), uid: row.text(2), shortID: row.text(3))

            var item = try text(inRow: number, of: identity)
            if let step = step(owning: number, by: \.firstItem), step.origin == .edit {
                let receivedRow = try receivedRow(of: identity, editedIn: step, asRow: number)
                receivedRows[number] = .some(receivedRow)
                item.received = try receivedRow.map { try text(inRow: $0, of: identity).versions } ?? []
            }

            let encoded = EncodedText(item)
            try target.revisions.insert(encoded, of: identity, id: number, retiredBy: row.optionalInteger(4))
            try target.zones.save(encoded.definedZones)
        }
    }

    private func copySteps() throws {
        let afterLastRow = try source.connection.number(after: "SELECT max(row) FROM item")
        let ends = steps.dropFirst().map(\.firstItem) + [afterLastRow]

        for (step, end) in zip(steps, ends) {
            let revisions = step.firstItem..<max(step.firstItem, end)
            try target.changes.insert(
                ChangeRecord(sequence: step.id, origin: step.origin, label: step.label, time: nil, revisions: revisions)
            )
        }

        let lastExpiredStep = max(1, steps.first?.id ?? 1) - 1
        try target.connection.run("UPDATE state SET last_forgotten = ?", .integer(lastExpiredStep))
    }

    /// `nil` for a row whose step has expired.
    private func step(owning row: Int, by firstRow: KeyPath<Step, Int>) -> Step? {
        let laterSteps = steps.partitionPoint { $0[keyPath: firstRow] > row }
        return steps[..<laterSteps].last
    }

    private func receivedRow(of identity: ItemIdentity, editedIn step: Step, asRow row: Int) throws -> Int? {
        let replaced = try source.connection.integers(
            "SELECT row FROM item WHERE retired = ? AND calendar = ? AND uid = ? AND row < ?",
            .integer(step.id), .integer(identity.calendar), .text(identity.uid), .integer(row))
        guard let replaced = replaced.first else { return nil }
        return receivedRows[replaced, default: replaced]
    }

    private mutating func text(inRow number: Int, of identity: ItemIdentity) throws -> ItemText {
        let query = "SELECT text, record FROM body WHERE row = ?"
        let body = try source.connection.row(query, .integer(number)) { (text: $0.blob(0), record: $0.blob(1)) }
        guard let body else { throw StoreError.damaged(source.connection.path, "an event's text is missing") }

        var text: ItemText
        do {
            text = try body.record.withUnsafeBytes { record in
                var reader = ByteReader(record, zones: source.zones)
                return try body.text.withUnsafeBytes { try reader.format1Item(text: $0) }
            }
        } catch let error as StoreError where error.damage != nil {
            text = ItemText(reader.salvage(body.text, uid: identity.uid, header: headers[identity.calendar]))
            losses.insert("the event \(identity.description) is damaged, and was read from its text alone; check it")
        }

        // Format 1 let an IANA name in another case outrank the file's own zone.
        if let header = headers[identity.calendar] {
            text.restoreOwnZones(from: header)
        }
        return text
    }
}

/// Gets an item's text out of the record that format 1 kept beside it.
///
/// The record also holds the parsed events. They are skipped, and read anew from the text.
extension ByteReader {
    fileprivate mutating func format1Item(text: UnsafeRawBufferPointer) throws -> ItemText {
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
        let sourceVersions = try list { reader in
            try reader.skipEvent()
            let usage = try reader.usage()
            return try reader.version(of: SourceText(reader.blob(), usage: usage))
        }

        try requireEnd()
        try texts.requireEnd()

        // Format 1 kept the source versions of events only.
        let versions = sourceVersions.isEmpty ? [] : sourceVersions + others.map { ItemText.Version($0) }
        return ItemText(shown: events + others, sourceVersions: versions)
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
