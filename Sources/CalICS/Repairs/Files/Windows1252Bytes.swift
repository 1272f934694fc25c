/// Bytes that are not valid UTF-8, and not plainly anything else. Each is read as Windows-1252.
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

    /// Whether four in five of the bytes that are not ASCII are UTF-8. In other encodings, only a few are by chance.
    static func isMostlyUTF8(_ bytes: [UInt8]) -> Bool {
        var validCount = 0
        var invalidCount = 0
        var position = 0
        while position < bytes.count {
            guard let length = lengthOfCharacter(at: position, in: bytes) else {
                invalidCount += 1
                position += 1
                continue
            }
            if length > 1 {
                validCount += length
            }
            position += length
        }
        return validCount >= 4 * invalidCount
    }

    /// The text in Windows-1252, or `nil` if that lacks one of its characters.
    static func bytes(of text: String) -> [UInt8]? {
        var bytes: [UInt8] = []
        for scalar in text.unicodeScalars {
            if let byte = UInt8(exactly: scalar.value) {
                bytes.append(byte)
            } else if let index = characters.firstIndex(of: scalar) {
                bytes.append(controls.lowerBound + UInt8(index))
            } else {
                return nil
            }
        }
        return bytes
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
