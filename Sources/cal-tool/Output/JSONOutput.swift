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
        let encoder = JSONEncoder.forOutput()
        var array = JSONArrayWriter(console: self)
        try array.write(Array(elements)) { try encoder.terminalSafeText(of: convert($0)) }
        try array.finish()
    }
}

/// Writes a JSON array with one element on each line, as the elements come.
struct JSONArrayWriter {
    /// So many elements are held as JSON at a time.
    private static let batchSize = 1024

    private let console: Console
    private var isEmpty = true

    init(console: Console) {
        self.console = console
    }

    /// - Parameter line: Gives an element's JSON. It is called on every core.
    mutating func write<Element: Sendable>(_ elements: [Element], line: @Sendable (Element) throws -> String) throws {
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

/// Writes the array of a long list. The rows of a repeating event differ only in their times, so the rest is encoded once.
struct OccurrenceArrayWriter {
    /// Stands for a time in a series' row. A row whose text has it too is encoded whole each time.
    private static let gap = "<time>"

    private let zone: Zone
    private let encoder = JSONEncoder.forOutput()
    private var array: JSONArrayWriter
    /// By ID, the text of a series' row before, between and after its times.
    private var seriesRows: [String: [String]] = [:]

    init(console: Console, zone: Zone) {
        self.zone = zone
        array = JSONArrayWriter(console: console)
    }

    mutating func write(_ occurrences: [Occurrence]) throws {
        for occurrence in occurrences where occurrence.event.repeats && seriesRows[occurrence.seriesID] == nil {
            var row = OccurrenceJSON(occurrence, in: zone)
            (row.start, row.end) = (Self.gap, Self.gap)
            seriesRows[occurrence.seriesID] = try encoder.terminalSafeText(of: row).components(separatedBy: Self.gap)
        }

        try array.write(occurrences) { [encoder, seriesRows, zone] occurrence in
            guard occurrence.event.repeats, let parts = seriesRows[occurrence.seriesID], parts.count == 3 else {
                return try encoder.terminalSafeText(of: OccurrenceJSON(occurrence, in: zone))
            }
            // The keys are sorted, so `end` comes first.
            let (start, end) = OccurrenceJSON.times(of: occurrence, in: zone)
            return parts[0] + end + parts[1] + start + parts[2]
        }
    }

    func finish() throws {
        try array.finish()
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
