import CalSupport

/// The text of a component as a list of its lines, which reads well and outlasts formats that change line ends.
package struct CodedLines: Codable {
    /// UTF-8, with CRLF after each line.
    package let bytes: [UInt8]

    package init(_ bytes: [UInt8]) {
        self.bytes = bytes
    }

    package init(from decoder: any Decoder) throws {
        var bytes: [UInt8] = []
        for line in try [String](from: decoder) {
            guard !line.utf8.contains(where: \.isLineEnd) else {
                throw decoder.refusal("a line holds a line break; give each line by itself")
            }
            bytes += line.utf8
            bytes += [.carriageReturn, .lineFeed]
        }
        self.bytes = bytes
    }

    package func encode(to encoder: any Encoder) throws {
        let lines = bytes.split(whereSeparator: \.isLineEnd).map { String(utf8: $0) }
        try lines.encode(to: encoder)
    }
}
