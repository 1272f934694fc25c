import CalDates
import CalEvents
import CalICS

/// What queries need of an item. All of it can be worked out again from the item's text.
struct Derivation: Sendable {
    let eventCount: Int
    /// The days outside which it has no occurrence, and no reminder.
    let span: ClosedRange<Day>?
    let alarmSpan: ClosedRange<Day>?
    /// Empty if its series has none.
    let timetable: [UInt8]
    let likeness: Int?
    let toDoRank: ToDoRank?
    /// Empty if the item is read from its text each time.
    let record: [UInt8]
    /// The zones that an export needs for it.
    let usage: [UInt8]
    let searchableText: [UInt8]
    let definedZones: [DefinedZone]
    /// These are worked out here, where any core can do it.
    let recordChecksum: Checksum
    let searchableTextChecksum: Checksum

    init(_ item: CalendarItem, text: EncodedText) {
        let series = item.series(id: "", calendar: "")
        eventCount = item.events.count
        likeness = item.likeness
        toDoRank = item.toDoSeries.map { ToDoRank($0.current) }
        span = series?.span
        alarmSpan = span.flatMap { series?.alarmSpan(around: $0) }
        searchableText = SearchQuery.searchableText(of: item.events)

        var usageWriter = ByteWriter(capacity: 48)
        usageWriter.put(item.usage)
        usage = usageWriter.bytes

        var timetableWriter = ByteWriter(capacity: 8)
        timetableWriter.definedZones = usageWriter.definedZones
        if let timetable = series.flatMap(OccurrenceFilter.init) {
            timetableWriter.put(timetable)
        }
        timetable = timetableWriter.bytes

        var recordWriter = ByteWriter(capacity: 512)
        recordWriter.definedZones = timetableWriter.definedZones
        // A record would hold a large attachment a second time.
        if text.text.largeLines.isEmpty {
            recordWriter.put(recordOf: item)
        }
        record = recordWriter.bytes
        definedZones = recordWriter.definedZones

        recordChecksum = Checksum(record)
        searchableTextChecksum = Checksum(searchableText)
    }
}

/// An item as the values of its rows. Making one needs no store, so any core can do it.
struct PreparedItem: Sendable {
    let uid: String
    let text: EncodedText
    let derivation: Derivation

    init(_ item: CalendarItem) {
        uid = item.uid
        text = EncodedText(ItemText(item))
        derivation = Derivation(item, text: text)
    }
}
