import CalSupport
import Foundation

/// Text to look for in titles, places, descriptions and attendees.
///
/// Case and accents are ignored, and any part of a word matches. No character has a special meaning.
public struct SearchQuery: Hashable, Sendable {
    /// The text in the form that ``Event/searchableText`` has.
    package let folded: [UInt8]

    /// A search for `text`.
    public init(_ text: String) {
        var folded: [UInt8] = []
        Self.fold(text, into: &folded)
        self.folded = Array(folded.trimmed)
    }

    /// Whether `event` holds the text.
    public func matches(_ event: Event) -> Bool {
        event.searchableText.withUnsafeBytes(matches(searchableText:))
    }

    package func matches(searchableText text: UnsafeRawBufferPointer) -> Bool {
        folded.withUnsafeBytes { text.firstOffset(of: $0) != nil }
    }

    /// Appends `text` in lower case, without accents, and with one space for each run of white space.
    ///
    /// Stores keep text in this form, so a change here needs a migration.
    static func fold(_ text: String, into bytes: inout [UInt8]) {
        func append(_ byte: UInt8) {
            if byte > .space { bytes.append(byte.lowercased) } else if bytes.last != .space { bytes.append(.space) }
        }
        var text = text
        let isASCII = text.withUTF8 { utf8 in
            guard utf8.reduce(0, |) < 0x80 else { return false }
            for byte in utf8 { append(byte) }
            return true
        }
        if isASCII { return }
        for scalar in text.unicodeScalars {
            if scalar.isASCII {
                append(UInt8(scalar.value))
            } else if scalar.hasNothingToFold {
                bytes += scalar.utf8
            } else {
                for byte in scalar.folded.utf8 { append(byte) }
            }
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
    private static let foldedLatin: [String] = (0x80..<0x180).map { Unicode.Scalar($0)?.foldedAfresh ?? "" }

    /// Kana, ideographs, Hangul and emoji, whose marks are no accents.
    fileprivate var hasNothingToFold: Bool {
        (0x3041...0x3098).contains(value) || (0x309B...0xD7A3).contains(value) || (0x1F300...0x1FAFF).contains(value)
    }

    fileprivate var folded: String { value < 0x180 ? Self.foldedLatin[Int(value) - 0x80] : foldedAfresh }

    private var foldedAfresh: String {
        let parts = String(self).decomposedStringWithCompatibilityMapping.lowercased().unicodeScalars
        return parts.filter { !$0.isAccent }.map { Self.plainSpellings[$0] ?? String($0) }.joined()
    }

    /// Accents, Hebrew and Arabic vowel points, and what is invisible. Indic vowel signs are letters, and stay.
    private var isAccent: Bool {
        properties.isDefaultIgnorableCodePoint || (value < 0x700 && properties.generalCategory == .nonspacingMark)
    }
}

extension Event {
    /// All text that a search looks at, folded, with a line feed between fields so that no match spans two.
    package var searchableText: [UInt8] {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(256)
        func add(_ text: String?) {
            guard let text else { return }
            SearchQuery.fold(text, into: &bytes)
            bytes.append(.lineFeed)
        }
        add(summary)
        add(location)
        add(notes)
        for person in attendees + (organizer.map { [$0] } ?? []) {
            add(person.name)
            add(person.email)
        }
        return bytes
    }
}
