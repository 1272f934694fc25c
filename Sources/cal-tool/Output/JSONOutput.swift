import CalSupport
import Foundation

extension Console {
    func write(json value: some Encodable) throws {
        try write(JSONEncoder.forOutput().terminalSafeText(of: value) + "\n")
    }

    /// Writes an array with one element on each line, never holding more than one of them as JSON.
    func write<Element>(jsonArray elements: some Sequence<Element>, _ convert: (Element) -> some Encodable) throws {
        var array = JSONArrayWriter(console: self)
        for element in elements {
            try array.write(convert(element))
        }
        try array.finish()
    }
}

/// Writes a JSON array with one element on each line, as the elements come.
struct JSONArrayWriter {
    private let console: Console
    private let encoder = JSONEncoder.forOutput()
    private var isEmpty = true

    init(console: Console) {
        self.console = console
    }

    mutating func write(_ element: some Encodable) throws {
        try console.write(isEmpty ? "[\n" : ",\n")
        try console.write(encoder.terminalSafeText(of: element))
        isEmpty = false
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
        guard text.unicodeScalars.contains(where: \.isControl) else { return text }

        return text.unicodeScalars.map { $0.isControl ? String(format: "\\u%04x", $0.value) : String($0) }.joined()
    }
}
