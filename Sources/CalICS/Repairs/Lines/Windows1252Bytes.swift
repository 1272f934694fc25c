/// Bytes that are not valid UTF-8. Each is read as Windows-1252, without a warning.
///
/// It comes before the other repairs of a line, which all work on valid UTF-8.
enum Windows1252Bytes {
    /// Where Latin-1 has controls, and Windows-1252 has ``characters``.
    private static let controls: Range<UInt8> = 0x80..<0xA0
    private static let characters: [Unicode.Scalar] = Array(
        "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)

    static func repaired(_ bytes: [UInt8]) -> [UInt8] {
        var repaired: [UInt8] = []
        var copiedCount = 0
        var position = 0
        while position < bytes.count {
            if let length = lengthOfCharacter(at: position, in: bytes) {
                position += length
                continue
            }

            repaired += bytes[copiedCount..<position]
            repaired += character(for: bytes[position]).utf8
            position += 1
            copiedCount = position
        }

        guard copiedCount > 0 else { return bytes }
        return repaired + bytes[copiedCount...]
    }

    private static func character(for byte: UInt8) -> Unicode.Scalar {
        guard controls.contains(byte) else { return Unicode.Scalar(byte) }
        return characters[Int(byte - controls.lowerBound)]
    }

    /// The length of the UTF-8 character at `position`, or `nil` if there is none.
    @inline(__always)
    private static func lengthOfCharacter(at position: Int, in bytes: [UInt8]) -> Int? {
        guard !UTF8.isASCII(bytes[position]) else { return 1 }

        var parser = UTF8.ForwardParser()
        var next = bytes[position...].prefix(4).makeIterator()
        guard case .valid(let character) = parser.parseScalar(from: &next) else { return nil }
        return character.count
    }
}
