import CalSupport

/// A JSON value whose keys keep their order. `JSONEncoder` would cost more to start than most commands take.
enum JSON: Sendable {
    struct Field: Sendable {
        let key: String
        let value: JSON
    }

    case null
    case bool(Bool)
    case number(Int)
    case string(String)
    case array([JSON])
    case object([Field])

    /// A string, or null for what is absent.
    static func optional(_ text: String?) -> JSON {
        guard let text else { return .null }
        return .string(text)
    }

    /// An object with more fields at its end.
    func adding(_ more: KeyValuePairs<String, JSON>) -> JSON {
        guard case .object(let fields) = self else { return self }
        return .object(fields + more.map { Field(key: $0.key, value: $0.value) })
    }

    /// An object with another value for one of its fields.
    func replacing(_ key: String, with value: JSON) -> JSON {
        guard case .object(var fields) = self else { return self }

        for index in fields.indices where fields[index].key == key {
            fields[index] = Field(key: key, value: value)
        }
        return .object(fields)
    }

    func append(to bytes: inout [UInt8]) {
        switch self {
        case .null: bytes.append(utf8: "null")
        case .bool(let value): bytes.append(utf8: String(value))
        case .number(let value): bytes += String(value).utf8
        case .string(let text): Self.append(text, to: &bytes)
        case .array(let elements): Self.append(elements, to: &bytes)
        case .object(let fields): Self.append(fields, to: &bytes)
        }
    }

    private static func append(_ elements: [JSON], to bytes: inout [UInt8]) {
        bytes.append(UInt8(ascii: "["))
        for (index, element) in elements.enumerated() {
            if index > 0 {
                bytes.append(utf8: ", ")
            }
            element.append(to: &bytes)
        }
        bytes.append(UInt8(ascii: "]"))
    }

    private static func append(_ fields: [Field], to bytes: inout [UInt8]) {
        bytes.append(UInt8(ascii: "{"))
        append(withoutBraces: fields, to: &bytes)
        bytes.append(UInt8(ascii: "}"))
    }

    static func append(withoutBraces fields: [Field], to bytes: inout [UInt8]) {
        for (index, field) in fields.enumerated() {
            if index > 0 {
                bytes.append(utf8: ", ")
            }
            append(field.key, to: &bytes)
            bytes.append(utf8: ": ")
            field.value.append(to: &bytes)
        }
    }

    private static func append(_ text: String, to bytes: inout [UInt8]) {
        bytes.append(UInt8(ascii: "\""))
        var text = text
        text.withUTF8 { utf8 in
            var rest = utf8[...]
            while let first = rest.firstIndex(where: mayNeedEscape) {
                bytes.append(contentsOf: UnsafeBufferPointer(rebasing: rest[..<first]))
                var iterator = rest[first...].makeIterator()
                var decoder = UTF8()
                guard case .scalarValue(let scalar) = decoder.decode(&iterator) else { return }

                append(escaping: scalar, to: &bytes)
                rest = rest[(first + UTF8.width(scalar))...]
            }
            bytes.append(contentsOf: UnsafeBufferPointer(rebasing: rest))
        }
        bytes.append(UInt8(ascii: "\""))
    }

    /// Beyond ASCII, only the characters that start with these three bytes can be controls.
    private static func mayNeedEscape(_ byte: UInt8) -> Bool {
        switch byte {
        case ..<0x20, UInt8(ascii: "\""), UInt8(ascii: "\\"), 0x7F, 0xC2, 0xE2, 0xEF: true
        default: false
        }
    }

    /// Escapes more than JSON demands, because JSON reaches terminals too.
    private static func append(escaping scalar: Unicode.Scalar, to bytes: inout [UInt8]) {
        switch scalar {
        case "\"", "\\": bytes += [UInt8(ascii: "\\"), UInt8(ascii: scalar)]
        case "\n": bytes.append(utf8: "\\n")
        case "\t": bytes.append(utf8: "\\t")
        case _ where scalar.isControl: bytes += ("\\u" + Int(scalar.value).hex(paddedTo: 4)).utf8
        default: UTF8.encode(scalar) { bytes.append($0) }
        }
    }
}

extension JSON: ExpressibleByDictionaryLiteral {
    init(dictionaryLiteral fields: (String, JSON)...) {
        self = .object(fields.map { key, value in Field(key: key, value: value) })
    }
}

extension Console {
    func write(json: JSON) throws {
        var bytes: [UInt8] = []
        json.append(to: &bytes)
        try write(bytes: bytes + [.lineFeed])
    }

    func write<Element>(jsonArray elements: some Sequence<Element>, _ convert: (Element) -> JSON) throws {
        var isEmpty = true
        for element in elements {
            var bytes = Array((isEmpty ? "[\n" : ",\n").utf8)
            convert(element).append(to: &bytes)
            try write(bytes: bytes)
            isEmpty = false
        }
        try write(isEmpty ? "[]\n" : "\n]\n")
    }
}
