import CalSupport

/// Text to look for in titles, places, descriptions and attendees.
///
/// Case and accents are ignored, and any part of a word matches. No character has a special meaning.
public struct SearchQuery: Hashable, Sendable {
    /// The text in the form that ``Event/searchableText`` has.
    package let folded: [UInt8]

    /// A search for `text`.
    public init(_ text: String) {
        var folded: [UInt8] = []
        folded.appendFolded(text)
        self.folded = Array(folded.trimmed)
    }

    /// Whether there is nothing to look for, once white space and accents are taken away.
    public var isEmpty: Bool { folded.isEmpty }

    /// Whether `event` holds the text.
    public func matches(_ event: Event) -> Bool {
        event.searchableText.withUnsafeBytes(matches(searchableText:))
    }

    package func matches(searchableText text: UnsafeRawBufferPointer) -> Bool {
        folded.withUnsafeBytes { text.firstOffset(of: $0) != nil }
    }
}

extension Event {
    /// All text that a search looks at, folded, with a line feed between fields so that no match spans two.
    package var searchableText: [UInt8] {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(256)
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
        if let organizer {
            add(organizer)
        }
        return bytes
    }
}
