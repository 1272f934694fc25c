import CalSupport
import Foundation

/// A message or one of its parts, by RFC 2045 and 2046: headers, a blank line, and a body.
struct MailPart {
    private static let readHeaders: Set<String> = [
        "content-type", "content-transfer-encoding", "content-disposition", "mime-version", "message-id", "received",
    ]

    /// The first of each of ``readHeaders``, unfolded, by its name in lower case.
    private var headers: [String: String] = [:]
    /// Still encoded. Its indices are those of the bytes that it was read from.
    let body: ArraySlice<UInt8>

    /// Fails unless `bytes` start with headers and a blank line. A calendar's first line looks like a header too.
    init?(_ bytes: ArraySlice<UInt8>) {
        var rest = bytes
        var openHeader: String?
        while true {
            guard !rest.starts(withAnyCase: "BEGIN:"), let line = rest.popLine() else { return nil }
            guard !line.trimmed.isEmpty else { break }

            if line.first?.isBlank == true {
                if let openHeader {
                    headers[openHeader]? += String(utf8: line)
                }
                continue
            }

            let name = line.prefix { $0 != ":" && $0 > .space }
            guard line.dropFirst(name.count).first == UInt8(ascii: ":") else { return nil }
            let key = String(utf8: name).asciiLowercased
            openHeader = nil
            if Self.readHeaders.contains(key), headers[key] == nil {
                headers[key] = String(utf8: line.dropFirst(name.count + 1))
                openHeader = key
            }
        }
        body = rest
    }

    /// Whether it has a header that only mail has.
    var hasMailHeaders: Bool { !headers.isEmpty }

    /// Such as `text/calendar`, in lower case. It is empty if none is given.
    var type: String { keyword(of: "content-type") }

    var charset: String? { parameter("charset", of: "content-type") }

    var transferEncoding: String { keyword(of: "content-transfer-encoding").asciiUppercased }

    var isEncoded: Bool { transferEncoding == "BASE64" || transferEncoding == QuotedPrintable.name }

    var decodedBody: [UInt8] {
        switch transferEncoding {
        case "BASE64": Self.decode(base64: body)
        case QuotedPrintable.name: QuotedPrintable.decode(body)
        default: Array(body)
        }
    }

    /// The text between the boundaries of a multipart. The last part may lack its boundary.
    var sections: [ArraySlice<UInt8>] {
        guard let boundary = parameter("boundary", of: "content-type") else { return [] }
        let delimiter = Array("--\(boundary)".utf8)

        var sections: [ArraySlice<UInt8>] = []
        var start: Int?
        var rest = body
        while let line = rest.popLine() {
            guard line.starts(with: delimiter) else { continue }
            let tail = line.dropFirst(delimiter.count).trimmed
            let isLast = tail.elementsEqual("--".utf8)
            guard tail.isEmpty || isLast else { continue }

            if let start {
                sections.append(body[start..<line.startIndex])
            }
            guard !isLast else { return sections }
            start = rest.startIndex
        }

        if let start {
            sections.append(body[start...])
        }
        return sections
    }

    private func keyword(of header: String) -> String {
        let value = headers[header] ?? ""
        return String(utf8: value.utf8.prefix { $0 != ";" }).trimmed.asciiLowercased
    }

    private func parameter(_ name: String, of header: String) -> String? {
        var isQuoted = false
        let fields = (headers[header] ?? "").utf8.split { byte in
            if byte == "\"" {
                isQuoted.toggle()
            }
            return byte == ";" && !isQuoted
        }

        for field in fields.dropFirst() {
            let fieldName = field.prefix { $0 != "=" }
            guard String(utf8: fieldName).trimmed.asciiLowercased == name else { continue }
            return String(utf8: field.dropFirst(fieldName.count + 1).trimmed.filter { $0 != "\"" })
        }
        return nil
    }

    /// As much as there is: the padding may be missing, or the mail cut off.
    private static func decode(base64 text: ArraySlice<UInt8>) -> [UInt8] {
        let groupLength = 4
        var digits = text.prefix { $0 != "=" }.filter { $0.isLetter || $0.isDigit || $0 == "+" || $0 == "/" }
        if digits.count % groupLength == 1 {
            digits.removeLast()
        }
        while !digits.count.isMultiple(of: groupLength) {
            digits.append(UInt8(ascii: "="))
        }
        return Array(Data(base64Encoded: Data(digits)) ?? Data())
    }
}
