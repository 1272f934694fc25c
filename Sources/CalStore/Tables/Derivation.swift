import CalDates
import CalEvents
import CalICS

/// What queries need of an item. All of it can be worked out again from the item's text.
struct Derivation: Sendable {
    let eventCount: Int
    /// The days outside which it has no occurrence, and those outside which it has no reminder.
    let span: ClosedRange<Day>?
    let alarmSpan: ClosedRange<Day>?
    /// The encoded `OccurrenceFilter`. It is empty if the series has none.
    let filter: [UInt8]
    let duplicateKey: Int?
    let toDoRank: ToDoRank?
    /// Empty if the item is read from its text each time.
    let record: [UInt8]
    /// The zones that an export needs for it.
    let usage: [UInt8]
    let searchableText: [UInt8]
    let definedZones: [DefinedZone]

    init(_ item: CalendarItem, text: EncodedText) {
        let series = item.series(id: "", calendar: "")
        eventCount = item.events.count
        duplicateKey = item.duplicateKey
        toDoRank = item.toDoSeries.map { ToDoRank($0.current) }
        span = series?.span
        alarmSpan = span.flatMap { series?.alarmSpan(around: $0) }
        searchableText = SearchQuery.searchableText(of: item.events)

        var usageWriter = ByteWriter()
        usageWriter.put(item.usage)
        usage = usageWriter.bytes

        var filterWriter = ByteWriter()
        filterWriter.definedZones = usageWriter.definedZones
        if let filter = series.flatMap(OccurrenceFilter.init) {
            filterWriter.put(filter)
        }
        filter = filterWriter.bytes

        var recordWriter = ByteWriter()
        recordWriter.definedZones = filterWriter.definedZones
        // A record would hold a large attachment a second time.
        if text.text.largeLines.isEmpty {
            recordWriter.put(recordOf: item)
        }
        record = recordWriter.bytes
        definedZones = recordWriter.definedZones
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

/// Where a to-do is in the index of to-dos: the open ones by their due day, then those with none, then the rest.
struct ToDoRank {
    static let undated = ToDoRank(value: 1 << 40)
    static let closed = ToDoRank(value: 1 << 41)

    /// The clocks of two zones can be more than a day apart.
    private static let maxDaysBetweenZones = 2

    let value: Int
}

extension ToDoRank {
    init(_ toDo: ToDo) {
        if !toDo.isOpen {
            self = .closed
        } else if let due = toDo.due {
            value = due.wallTime.day.number
        } else {
            self = .undated
        }
    }

    /// The highest rank of a to-do that someone may see as due by the end of `day`.
    init(dueInAnyZoneBy day: Day) {
        value = day.number + Self.maxDaysBetweenZones
    }
}

/// The interval index: spans are sorted by their scale, then by their first day.
///
/// A span of one scale is at most so long, so those that touch a day start in a short stretch before it.
enum SpanScale {
    static let all: ClosedRange<Int> = 0...13

    /// In days: 8, 32, 128 and so on.
    static func maxLength(_ scale: Int) -> Int { 8 << (2 * scale) }

    static func of(_ span: ClosedRange<Day>) -> Int {
        all.first { span.upperBound - span.lowerBound <= maxLength($0) } ?? all.upperBound
    }
}
