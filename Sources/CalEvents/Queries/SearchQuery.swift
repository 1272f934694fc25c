import CalSupport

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
        Self.append([toDo.summary, toDo.location, toDo.notes].compactMap(\.self), to: &text)
        text.append(Self.startOfCategories)
        Self.append(toDo.categories, to: &text)
        return text.withUnsafeBytes(matches(searchableText:))
    }

    package func matches(searchableText text: UnsafeRawBufferPointer) -> Bool {
        terms.allSatisfy { term in
            guard let offset = term.withUnsafeBytes({ text.firstOffset(of: $0) }) else { return false }
            return includesCategories || !text[..<offset].contains(Self.startOfCategories)
        }
    }

    /// Whether some searchable text that stands anywhere within `bytes` may match.
    package func mayMatchPart(of bytes: UnsafeRawBufferPointer) -> Bool {
        terms.allSatisfy { $0.withUnsafeBytes(bytes.holds) }
    }

    /// All that a search looks at in some events.
    package static func searchableText(of events: [Event]) -> [UInt8] {
        var text: [UInt8] = []
        text.reserveCapacity(256)

        var previous = 0..<0
        for event in events {
            let start = text.count
            event.appendSearchableText(to: &text)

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
            append(categories, to: &text)
        }
        return text
    }

    private static func append(_ fields: [String], to text: inout [UInt8]) {
        for field in fields {
            text.appendFolded(field)
            text.append(.lineFeed)
        }
    }
}

extension Event {
    /// Appends all text that every search looks at, folded. A line feed ends each field, so that no match spans two.
    fileprivate func appendSearchableText(to bytes: inout [UInt8]) {
        func add(_ text: String?) {
            guard let text else { return }
            bytes.appendFolded(text)
            bytes.append(.lineFeed)
        }
        func add(_ person: Participant) {
            add(person.name)
            add(person.email)
        }

        add(summary)
        add(location)
        add(notes)
        for attendee in attendees {
            add(attendee)
        }
        if let organizer, !attendees.contains(where: { $0.address == organizer.address && $0.name == organizer.name }) {
            add(organizer)
        }
    }
}
