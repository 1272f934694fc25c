import CalKit
import CalSupport
import Foundation

extension Console {
    func write(json value: some Encodable) throws {
        try write(JSONEncoder.forOutput().terminalSafeText(of: value) + "\n")
    }

    /// Writes an array with one element on each line.
    func write<Element: Sendable>(
        jsonArray elements: some Sequence<Element>, _ convert: @Sendable (Element) -> any Encodable
    ) throws {
        var array = JSONArrayWriter(console: self)
        try array.write(Array(elements), convert)
        try array.finish()
    }
}

/// Writes a JSON array with one element on each line, as the elements come.
struct JSONArrayWriter {
    /// So many elements are held as JSON at a time.
    private static let batchSize = 1024
    /// Stands for a time in a series' row. A row whose text has it too is encoded whole each time.
    private static let gap = "<time>"

    private let console: Console
    private let encoder = JSONEncoder.forOutput()
    private var isEmpty = true
    /// By ID, the text of a series' row before, between and after its times.
    private var seriesRows: [String: [String]] = [:]

    init(console: Console) {
        self.console = console
    }

    mutating func write<Element: Sendable>(
        _ elements: [Element], _ convert: @Sendable (Element) -> any Encodable
    )
        throws
    {
        try writeLines(elements) { [encoder] in try encoder.terminalSafeText(of: convert($0)) }
    }

    /// The rows of a repeating event differ only in their times, so the rest is encoded once.
    mutating func write(_ occurrences: [Occurrence], in zone: Zone) throws {
        let series = occurrences.map { $0.event.repeats ? $0.seriesID : nil }
        for case (let id?, let occurrence) in zip(series, occurrences) where seriesRows[id] == nil {
            var row = OccurrenceJSON(occurrence, in: zone)
            (row.start, row.end) = (Self.gap, Self.gap)
            seriesRows[id] = try encoder.terminalSafeText(of: row).components(separatedBy: Self.gap)
        }

        try writeLines(Array(zip(series, occurrences))) { [encoder, seriesRows] id, occurrence in
            guard let parts = id.flatMap({ seriesRows[$0] }), parts.count == 3 else {
                return try encoder.terminalSafeText(of: OccurrenceJSON(occurrence, in: zone))
            }
            // The keys are sorted, so `end` comes first.
            let (start, end) = OccurrenceJSON.times(of: occurrence, in: zone)
            return parts[0] + end + parts[1] + start + parts[2]
        }
    }

    private mutating func writeLines<Element: Sendable>(
        _ elements: [Element], line: @Sendable (Element) throws -> String
    )
        throws
    {
        for first in stride(from: 0, to: elements.count, by: Self.batchSize) {
            let lines = (first..<min(first + Self.batchSize, elements.count)).concurrentMap { index in
                Result { try line(elements[index]) }
            }
            for line in lines {
                try console.write(isEmpty ? "[\n" : ",\n")
                try console.write(line.get())
                isEmpty = false
            }
        }
    }

    func finish() throws {
        try console.write(isEmpty ? "[]\n" : "\n]\n")
    }
}

/// An optional field that is written as `null` when it is `nil`, where `Encodable` would leave it out.
@propertyWrapper
struct Nullable<Value: Encodable>: Encodable {
    var wrappedValue: Value?

    init(wrappedValue: Value?) {
        self.wrappedValue = wrappedValue
    }

    func encode(to encoder: any Encoder) throws {
        try wrappedValue.encode(to: encoder)
    }
}

extension Nullable: Sendable where Value: Sendable {}

extension Encodable {
    /// One JSON object with the fields of both.
    func merging(_ more: some Encodable) -> some Encodable {
        MergedObjects(first: self, second: more)
    }
}

private struct MergedObjects<First: Encodable, Second: Encodable>: Encodable {
    let first: First
    let second: Second

    func encode(to encoder: any Encoder) throws {
        try first.encode(to: encoder)
        try second.encode(to: encoder)
    }
}

extension JSONEncoder {
    fileprivate static func forOutput() -> JSONEncoder {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        return encoder
    }

    /// Also escapes the control characters that JSON allows, such as C1 and bidi controls, which a terminal obeys.
    fileprivate func terminalSafeText(of value: some Encodable) throws -> String {
        let text = String(decoding: try encode(value), as: UTF8.self)
        guard text.hasControlCharacter else { return text }

        return text.unicodeScalars.map { $0.isControl ? String(format: "\\u%04x", $0.value) : String($0) }.joined()
    }
}
