import CalSupport
import Foundation

extension [UInt8] {
    /// Appends `text` in lower case, without accents, and with one space for each run of white space.
    ///
    /// Stores keep text in this form, so a change here needs a migration.
    mutating func appendFolded(_ text: String) {
        let start = count
        var text = text
        text.withUTF8 { bytes in
            // Most text is ASCII, and needs no decoding.
            var rest = bytes[...]
            while !rest.isEmpty {
                let ascii = rest.prefix(UnsafeRawBufferPointer(UnsafeBufferPointer(rebasing: rest)).leadingASCIICount)
                let others = rest[ascii.endIndex...].prefix { $0 >= 0x80 }
                append(contentsOf: UnsafeBufferPointer(rebasing: ascii))
                appendWithoutAccents(UnsafeBufferPointer(rebasing: others))
                rest = rest[others.endIndex...]
            }
        }
        foldASCII(from: start)
    }

    private mutating func appendWithoutAccents(_ utf8: UnsafeBufferPointer<UInt8>) {
        guard !utf8.isEmpty else { return }

        let scalars = String(utf8: utf8).unicodeScalars
        guard !scalars.allSatisfy(\.hasNothingToFold) else { return append(contentsOf: utf8) }

        for scalar in scalars {
            append(utf8: scalar.hasNothingToFold ? String(scalar) : scalar.folded)
        }
    }

    /// Puts the letters from `start` on in lower case, and makes one space of each run of white space.
    private mutating func foldASCII(from start: Int) {
        // These two loops have no branches, so the compiler takes many bytes at a time.
        let hasDoubleSpace = withUnsafeMutableBufferPointer { bytes in
            for index in start..<bytes.count {
                bytes[index] = Swift.max(bytes[index], .space).lowercased
            }

            var leastPair = UInt8.max
            for index in Swift.min(Swift.max(start, 1), bytes.count)..<bytes.count {
                leastPair = Swift.min(leastPair, (bytes[index &- 1] ^ .space) | (bytes[index] ^ .space))
            }
            return leastPair == 0
        }

        if hasDoubleSpace {
            squeezeSpaces(from: start)
        }
    }

    private mutating func squeezeSpaces(from start: Int) {
        let keptCount = withUnsafeMutableBufferPointer { bytes in
            var keptCount = start
            for byte in bytes[start...] where byte != .space || keptCount == 0 || bytes[keptCount - 1] != .space {
                bytes[keptCount] = byte
                keptCount += 1
            }
            return keptCount
        }
        removeLast(count - keptCount)
    }
}

extension UnsafeRawBufferPointer {
    /// How many bytes come before the first that is not ASCII.
    fileprivate var leadingASCIICount: Int {
        let highBits: UInt64 = 0x8080_8080_8080_8080
        var offset = 0
        while offset + 8 <= count, loadUnaligned(fromByteOffset: offset, as: UInt64.self) & highBits == 0 {
            offset += 8
        }
        return self[offset...].firstIndex { $0 >= 0x80 } ?? count
    }
}

extension Unicode.Scalar {
    /// Letters that people type without their stroke or ligature, and that Unicode does not take apart.
    private static let plainSpellings: [Unicode.Scalar: String] = [
        "ß": "ss", "ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "ς": "σ", "’": "'",
        "‘": "'", "“": "\"", "”": "\"",
    ]
    /// Latin letters are most of what needs folding, and a table is far quicker than working each one out.
    private static let latin: Range<Int> = 0x80..<0x180
    private static let foldedLatin: [String] = latin.map { Unicode.Scalar($0)?.foldedAfresh ?? "" }

    /// Kana, ideographs, Hangul and emoji, whose marks are no accents.
    fileprivate var hasNothingToFold: Bool {
        (0x3041...0x3098).contains(value) || (0x309B...0xD7A3).contains(value) || (0x1F300...0x1FAFF).contains(value)
    }

    fileprivate var folded: String {
        guard Self.latin.contains(Int(value)) else { return foldedAfresh }
        return Self.foldedLatin[Int(value) - Self.latin.lowerBound]
    }

    private var foldedAfresh: String {
        let parts = String(self).decomposedStringWithCompatibilityMapping.lowercased().unicodeScalars

        var folded = ""
        for part in parts where !part.isAccent {
            folded += Self.plainSpellings[part] ?? String(part)
        }
        return folded
    }

    /// Accents, Hebrew and Arabic vowel points, and what is invisible. Indic vowel signs are letters, and stay.
    private var isAccent: Bool {
        properties.isDefaultIgnorableCodePoint || (value < 0x700 && properties.generalCategory == .nonspacingMark)
    }
}
