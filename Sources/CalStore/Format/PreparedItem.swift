import CalDates
import CalEvents
import CalICS

/// An item as the values of its rows.
struct PreparedItem: Sendable {
    let uid: String
    let eventCount: Int
    let span: ClosedRange<Day>?
    let alarmSpan: ClosedRange<Day>?
    let text: [UInt8]
    let record: [UInt8]
    let usage: [UInt8]
    let searchableText: [UInt8]
    let definedZones: [(key: Int, zone: Zone)]

    init(_ item: CalendarItem) {
        let series = item.series(id: "", calendar: "")
        (uid, eventCount) = (item.uid, item.events.count)
        span = series?.span
        alarmSpan = span.flatMap { series?.alarmSpan(around: $0) }
        text = Self.joined(item.sources.map(\.bytes))
        searchableText = Self.joined(item.events.map(\.searchableText))
        var (recordWriter, usageWriter) = (RecordWriter(), RecordWriter())
        recordWriter.put(item)
        usageWriter.put(item.usage)
        (record, usage, definedZones) = (recordWriter.bytes, usageWriter.bytes, recordWriter.definedZones)
    }

    private static func joined(_ parts: [[UInt8]]) -> [UInt8] {
        parts.count == 1 ? parts[0] : parts.reduce(into: []) { $0 += $1 }
    }
}

/// The interval index: spans are sorted by their scale, then by their first day.
///
/// A span of one scale is at most so long, so those that touch a day start in a short stretch before it.
enum SpanScale {
    static let all: ClosedRange<Int> = 0...13

    static func longest(_ scale: Int) -> Int { 8 << (2 * scale) }

    static func of(_ span: ClosedRange<Day>) -> Int {
        all.first { span.upperBound - span.lowerBound <= longest($0) } ?? all.upperBound
    }
}
