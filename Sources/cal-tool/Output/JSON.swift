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
    static func optional(_ text: String?) -> JSON { text.map(JSON.string) ?? .null }

    /// An object with more fields at its end.
    func adding(_ more: KeyValuePairs<String, JSON>) -> JSON {
        guard case .object(let fields) = self else { return self }
        return .object(fields + more.map { Field(key: $0.key, value: $0.value) })
    }

    func append(to bytes: inout [UInt8]) {
        switch self {
        case .null: bytes += "null".utf8
        case .bool(let value): bytes += (value ? "true" : "false").utf8
        case .number(let value): bytes += String(value).utf8
        case .string(let text): Self.append(text, to: &bytes)
        case .array(let elements):
            bytes.append(UInt8(ascii: "["))
            for (index, element) in elements.enumerated() {
                if index > 0 { bytes += ", ".utf8 }
                element.append(to: &bytes)
            }
            bytes.append(UInt8(ascii: "]"))
        case .object(let fields):
            bytes.append(UInt8(ascii: "{"))
            for (index, field) in fields.enumerated() {
                if index > 0 { bytes += ", ".utf8 }
                Self.append(field.key, to: &bytes)
                bytes += ": ".utf8
                field.value.append(to: &bytes)
            }
            bytes.append(UInt8(ascii: "}"))
        }
    }

    /// Escapes more than JSON demands, because JSON reaches terminals too.
    private static func append(_ text: String, to bytes: inout [UInt8]) {
        bytes.append(UInt8(ascii: "\""))
        if !text.containsByte(where: { $0 < 0x20 || $0 >= 0x7F || $0 == "\"" || $0 == "\\" }) {
            bytes += text.utf8
        } else {
            for scalar in text.unicodeScalars {
                switch scalar {
                case "\"", "\\": bytes += [UInt8(ascii: "\\"), UInt8(ascii: scalar)]
                case "\n": bytes += "\\n".utf8
                case "\t": bytes += "\\t".utf8
                case _ where scalar.isControl:
                    bytes += ("\\u" + Int(scalar.value).hex(paddedTo: 4)).utf8
                default: UTF8.encode(scalar) { bytes.append($0) }
                }
            }
        }
        bytes.append(UInt8(ascii: "\""))
    }
}

extension JSON: ExpressibleByDictionaryLiteral {
    init(dictionaryLiteral fields: (String, JSON)...) {
        self = .object(fields.map { Field(key: $0.0, value: $0.1) })
    }
}
