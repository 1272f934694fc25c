/// A 64-bit hash that is the same in every process and release, unlike `Hasher`.
///
/// Made-up UIDs and short IDs come from it, so its results must never change.
package struct StableHash {
    package private(set) var value: UInt64 = 0x243F_6A88_85A3_08D3

    package init() {}

    package mutating func add(_ word: UInt64) {
        let product = (value ^ word).multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
        let rotated = value << 23 | value >> 41
        value = (product.high ^ product.low) &+ rotated
    }

    package mutating func add(_ bytes: UnsafeRawBufferPointer) {
        let wholeWords = bytes.count / 8 * 8
        for offset in stride(from: 0, to: wholeWords, by: 8) {
            add(bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self).littleEndian)
        }

        var rest: UInt64 = 0
        for byte in bytes[wholeWords...] {
            rest = rest << 8 | UInt64(byte)
        }
        add(rest)
        add(UInt64(bytes.count))
    }

    package mutating func add(_ bytes: [UInt8]) {
        bytes.withUnsafeBytes { add($0) }
    }

    package mutating func add(_ text: String) {
        var text = text
        text.withUTF8 { add(UnsafeRawBufferPointer($0)) }
    }

    /// Up to 12 digits and lower-case letters, without those that are easily mistaken for others.
    package func code(length: Int) -> String {
        let alphabet = Array("0123456789abcdefghjkmnpqrstvwxyz".utf8)
        let base = UInt64(alphabet.count)

        var rest = value
        var digits: [UInt8] = []
        for _ in 0..<length {
            digits.append(alphabet[Int(rest % base)])
            rest /= base
        }
        return String(utf8: digits)
    }
}
