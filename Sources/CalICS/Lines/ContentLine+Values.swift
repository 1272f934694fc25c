import CalEvents
import CalSupport

// What framing, repairs and merges need to know of a line. Events are read by `ComponentParser`.
extension ContentLine {
    /// The value as text, unescaped.
    var text: String { value.unescaped }

    /// The value as a keyword, in upper case.
    var keyword: String { value.trimmed.asciiUppercased }

    /// The value as a whole number, kept well inside what can be counted up from.
    var integer: Int? { Int(value.trimmed)?.limited(to: 1 << 62) }

    /// The items of a list.
    var listedValues: [String] {
        withValue { value in
            value.rangesOfListItems.map { String(utf8: value.view($0)) }
        }
    }

    /// What a `BEGIN` or `END` line names, if that is a name.
    var componentName: String? { keyword.asComponentName }

    /// The `TZID`, without quotes or escapes.
    var zoneName: String? {
        guard let name = self["TZID"], !name.trimmed.isEmpty else { return nil }
        return name.unescaped
    }

    /// A parameter's value, without quotes and with RFC 6868's carets decoded.
    subscript(parameter: String) -> String? {
        withParameter(parameter) { String(utf8: $0) }?.decodedAsParameter
    }
}

extension UnsafeBufferPointer<UInt8> {
    /// Where the items of a list are, which commas separate unless they are escaped. Blank ones are left out.
    var rangesOfListItems: [Range<Int>] {
        var isEscaped = false
        let items = split { byte in
            defer { isEscaped = !isEscaped && byte == "\\" }
            return !isEscaped && byte == ","
        }
        return items.filter { !$0.trimmed.isEmpty }.map(\.indices)
    }
}

extension String {
    /// The keyword itself, if a component can have it as its name.
    var asComponentName: String? {
        let longestName = 64
        guard (1...longestName).contains(utf8.count), !containsByte(where: { !$0.isNameByte }) else { return nil }
        return self
    }

    /// With the backslashes of a text value resolved. An unknown escape is the character itself.
    var unescaped: String {
        guard containsByte(where: { $0 == "\\" }) else { return self }
        return withBytes { escaped in
            var plain: [UInt8] = []
            plain.reserveCapacity(escaped.count)

            var bytes = escaped.makeIterator()
            while let byte = bytes.next() {
                guard byte == "\\", let next = bytes.next() else {
                    plain.append(byte)
                    continue
                }
                if next.lowercased == "n" {
                    plain.append(.lineFeed)
                } else {
                    plain.append(next)
                }
            }
            return String(utf8: plain)
        }
    }

    /// With CRLF and CR as LF.
    var withPlainLineBreaks: String {
        guard containsByte(where: { $0 == .carriageReturn }) else { return self }
        let lines = split(omittingEmptySubsequences: false) { $0 == "\r\n" || $0 == "\r" }
        return lines.joined(separator: "\n")
    }

    fileprivate var decodedAsParameter: String {
        guard containsByte(where: { $0 == "\"" || $0 == "^" }) else { return self }

        var bytes: [UInt8] = []
        var followsCaret = false
        for byte in utf8 where byte != "\"" {
            if followsCaret, let meaning = byte.meaningAfterCaret {
                bytes[bytes.count - 1] = meaning
                followsCaret = false
            } else {
                bytes.append(byte)
                followsCaret = byte == "^"
            }
        }
        return String(utf8: bytes)
    }
}

extension UInt8 {
    fileprivate var meaningAfterCaret: UInt8? {
        switch self {
        case "^": self
        case "n": .lineFeed
        case "'": UInt8(ascii: "\"")
        default: nil
        }
    }
}
