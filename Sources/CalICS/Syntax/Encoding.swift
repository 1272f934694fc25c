import CalSupport

extension [UInt8] {
    static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

    /// The characters that Windows-1252 has at 0x80 to 0x9F, where Latin-1 has controls.
    private static let windowsCharacters: [Unicode.Scalar] = .init(
        "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)

    /// The file as UTF-8 if it is UTF-16, which shows by its mark or by the zero beside its first two letters.
    var convertedFromUTF16: [UInt8]? {
        guard count >= 4 else { return nil }
        let isLittleEndian = starts(with: [0xFF, 0xFE]) || (self[0].isLetter && self[1] == 0 && self[3] == 0)
        let isBigEndian = starts(with: [0xFE, 0xFF]) || (self[0] == 0 && self[1].isLetter && self[2] == 0)
        guard isLittleEndian || isBigEndian else { return nil }
        let (low, high) = isLittleEndian ? (0, 1) : (1, 0)
        let units = stride(from: 0, to: count - 1, by: 2).lazy.map {
            UInt16(self[$0 + low]) | UInt16(self[$0 + high]) << 8
        }
        var converted: [UInt8] = []
        converted.reserveCapacity(count / 2)
        _ = transcode(units.makeIterator(), from: UTF16.self, to: UTF8.self, stoppingOnError: false) {
            converted.append($0)
        }
        return converted
    }

    /// With each byte that is not valid UTF-8 read as Windows-1252.
    var repairedUTF8: [UInt8] {
        var repaired: [UInt8] = []
        var (copied, position) = (0, 0)
        while position < count {
            if let length = lengthOfCharacter(at: position) {
                position += length
                continue
            }
            let byte = self[position]
            repaired += self[copied..<position]
            repaired += (byte < 0xA0 ? Self.windowsCharacters[Int(byte) - 0x80] : Unicode.Scalar(byte)).utf8
            position += 1
            copied = position
        }
        return copied == 0 ? self : repaired + self[copied...]
    }

    @inline(__always)
    private func lengthOfCharacter(at position: Int) -> Int? {
        if self[position] < 0x80 { return 1 }
        var (parser, bytes) = (UTF8.ForwardParser(), self[position...].prefix(4).makeIterator())
        return if case .valid(let character) = parser.parseScalar(from: &bytes) { character.count } else { nil }
    }
}
