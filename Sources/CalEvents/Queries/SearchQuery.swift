import CalSupport
import Foundation

/// Text to look for in titles, places, descriptions and attendees.
///
/// Case and accents are ignored, and any part of a word matches. No character has a special meaning.
public struct SearchQuery: Hashable, Sendable {
    /// In a searchable text, the categories follow this byte, which no UTF-8 has.
    private static let startOfCategories: UInt8 = 0xFF

    /// The texts that must all be found, in the form that a searchable text has. None is empty.
    private let terms: [[UInt8]]
    private let includesCategories: Bool

    /// A search for `text`, as a whole.
    public init(_ text: String) {
        self.init([text], includesCategories: false)
    }

    /// A search for all of `texts`, in any order and in any fields. It looks at categories too.
    public init(allOf texts: [String]) {
        self.init(texts, includesCategories: true)
    }

    private init(_ texts: [String], includesCategories: Bool) {
        self.includesCategories = includesCategories
        terms = texts.compactMap { text in
            var folded: [UInt8] = []
            folded.appendFolded(text)
            guard !folded.trimmed.isEmpty else { return nil }
            return Array(folded.trimmed)
        }
    }

    /// Whether there is nothing to look for, once white space and accents are taken away.
    public var isEmpty: Bool { terms.isEmpty }

    /// Whether `event` holds the text.
    public func matches(_ event: Event) -> Bool {
        Self.searchableText(of: [event]).withUnsafeBytes(matches(searchableText:))
    }

    /// Whether the title, place, description or categories of `toDo` hold the text.
    public func matches(toDo: ToDo) -> Bool {
        var text: [UInt8] = []
        text.appendFields([toDo.summary, toDo.location, toDo.notes])
        text.append(Self.startOfCategories)
        text.appendFields(toDo.categories)
        return text.withUnsafeBytes(matches(searchableText:))
    }

    func matches(fields: [String?]) -> Bool {
        var text: [UInt8] = []
        text.appendFields(fields)
        return text.withUnsafeBytes(matches(searchableText:))
    }

    /// Whether `text` is all of what is looked for, but for case and accents.
    func equals(_ text: String) -> Bool { terms == SearchQuery(text).terms }

    package func matches(searchableText text: UnsafeRawBufferPointer) -> Bool {
        terms.allSatisfy { term in
            guard let offset = term.withUnsafeBytes({ text.firstOffset(of: $0) }) else { return false }
            return includesCategories || !text[..<offset].contains(Self.startOfCategories)
        }
    }

    /// Whether some searchable text that stands anywhere within `bytes` may match.
    package func mayMatchPart(of bytes: UnsafeRawBufferPointer) -> Bool {
        terms.allSatisfy { $0.withUnsafeBytes(bytes.firstOffset) != nil }
    }

    /// All that a search looks at in some events.
    package static func searchableText(of events: [Event]) -> [UInt8] {
        var text: [UInt8] = []
        var previous = 0..<0
        for event in events {
            let start = text.count
            text.appendFields(event.searchableFields)

            // Most overrides say just what their series says.
            if text[start...] == text[previous] {
                text.removeSubrange(start...)
            } else {
                previous = start..<text.count
            }
        }

        let categories = events.flatMap(\.categories)
        if !categories.isEmpty {
            text.append(startOfCategories)
            text.appendFields(categories)
        }
        return text
    }
}

extension Event {
    /// The texts that every search looks at.
    fileprivate var searchableFields: [String?] {
        var people = attendees
        if let organizer, !attendees.contains(where: { $0.address == organizer.address && $0.name == organizer.name }) {
            people.append(organizer)
        }
        return [summary, location, notes] + people.flatMap { [$0.name, $0.email] }
    }
}

// MARK: Folding

extension [UInt8] {
    /// Appends the fields, folded. A line feed ends each, so that no match spans two.
    fileprivate mutating func appendFields(_ fields: [String?]) {
        for case let field? in fields {
            appendFolded(field)
            append(.lineFeed)
        }
    }

    /// Appends `text` in lower case, without accents, and with one space for each run of white space.
    ///
    /// Stores keep text in this form, so a change here needs a new version of their derived tables.
    fileprivate mutating func appendFolded(_ text: String) {
        for scalar in text.unicodeScalars {
            // Folding ASCII with Foundation too would double the time of an import.
            if scalar.isASCII {
                appendFolded(byte: UInt8(scalar.value))
            } else {
                for byte in scalar.folded.utf8 {
                    appendFolded(byte: byte)
                }
            }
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
    /// Letters that people type without their stroke or ligature, and that Unicode does not decompose.
    private static let plainSpellings: [Unicode.Scalar: String] = [
        "ß": "ss", "ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "ς": "σ", "’": "'",
        "‘": "'", "“": "\"", "”": "\"",
    ]

    /// Foundation takes quadratic time to normalize a whole text, so it gets one scalar at a time.
    fileprivate var folded: String {
        guard !hasNothingToFold else { return String(self) }

        let parts = String(self).decomposedStringWithCompatibilityMapping.lowercased().unicodeScalars
        return parts.lazy.filter { !$0.isAccent }.map { Self.plainSpellings[$0] ?? String($0) }.joined()
    }

    /// Kana, ideographs, Hangul and emoji, whose marks are no accents.
    private var hasNothingToFold: Bool {
        (0x3041...0x3098).contains(value) || (0x309B...0xD7A3).contains(value) || (0x1F300...0x1FAFF).contains(value)
    }

    /// Accents, Hebrew and Arabic vowel points, and what is invisible. Indic vowel signs are letters, and stay.
    private var isAccent: Bool {
        properties.isDefaultIgnorableCodePoint || (value < 0x700 && properties.generalCategory == .nonspacingMark)
    }
}
