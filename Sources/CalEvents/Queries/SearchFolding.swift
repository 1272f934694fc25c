import CalSupport
import Foundation

extension [UInt8] {
    /// Appends `text` in lower case, without accents, and with one space for each run of white space.
    ///
    /// Stores keep text in this form, so a change here needs a migration.
    mutating func appendFolded(_ text: String) {
        guard !appendFoldedIfASCII(text) else { return }

        for scalar in text.unicodeScalars {
            if scalar.isASCII {
                appendFolded(byte: UInt8(scalar.value))
            } else if scalar.hasNothingToFold {
                self += scalar.utf8
            } else {
                for byte in scalar.folded.utf8 {
                    appendFolded(byte: byte)
                }
            }
        }
    }

    /// Most text is ASCII, and needs no decoding.
    private mutating func appendFoldedIfASCII(_ text: String) -> Bool {
        var text = text
        return text.withUTF8 { bytes in
            let allBits = bytes.reduce(0, |)
            guard allBits < 0x80 else { return false }

            for byte in bytes {
                appendFolded(byte: byte)
            }
            return true
        }
    }

    private mutating func appendFolded(byte: UInt8) {
        if byte > .space {
            append(byte.lowercased)
        } else if last != .space {
            append(.space)
        }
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
