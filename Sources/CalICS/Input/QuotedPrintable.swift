import CalSupport

/// The encoding of RFC 2045 in which `=C3` is a byte, and a line that ends in `=` goes on in the next.
enum QuotedPrintable {
    static let name: String = "QUOTED-PRINTABLE"

    /// An `=` that starts no escape stands for itself.
    static func decode(_ encoded: ArraySlice<UInt8>) -> [UInt8] {
        var decoded: [UInt8] = []
        var rest = encoded
        while let byte = rest.popFirst() {
            guard byte == "=" else {
                decoded.append(byte)
                continue
            }

            if let escaped = UInt8(hexDigits: rest.prefix(2)) {
                decoded.append(escaped)
                rest.removeFirst(2)
            } else if let nextLine = afterSoftBreak(rest) {
                rest = nextLine
            } else {
                decoded.append(byte)
            }
        }
        return decoded
    }

    /// The next line, if nothing but blanks is left of this one.
    private static func afterSoftBreak(_ text: ArraySlice<UInt8>) -> ArraySlice<UInt8>? {
        let rest = text.drop(while: \.isBlank)
        if rest.starts(with: [.carriageReturn, .lineFeed]) {
            return rest.dropFirst(2)
        }
        guard rest.first?.isLineEnd ?? true else { return nil }
        return rest.dropFirst()
    }
}
