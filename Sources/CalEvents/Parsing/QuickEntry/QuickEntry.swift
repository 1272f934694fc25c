import CalDates
import CalSupport

/// A new event as one sentence: `Lunch with Sam tomorrow 12:30-13:30`.
///
/// The words that say when are taken out, and the rest is the title. Words in double quotes always stay in it.
///
/// ```swift
/// let entry = try QuickEntry(parsing: "Choir every monday 19:00 for 2 hours", with: parser)
/// let event = try editor.makeEvent(entry.title, typed: entry.changes)
/// ```
public struct QuickEntry: Hashable, Sendable {
    /// Words of the sentence, and what they were taken for.
    public struct Reading: Hashable, Sendable, CustomStringConvertible {
        /// The words as they were typed.
        public let words: String
        /// What they give, in English: "the day", "how long".
        public let role: String

        /// Both together: `"tomorrow" as the day`.
        public var description: String { "\(words.quoted) as \(role)" }
    }

    /// The sentence without the words that say when.
    public var title: String
    /// The start, the end and the repetition, for ``SeriesEditor/makeEvent(_:typed:)``.
    public var changes: TypedChanges
    /// How it was read, in the order of the sentence.
    public let readings: [Reading]

    /// Reads a sentence in English.
    ///
    /// - Parameters:
    ///   - text: The sentence.
    ///   - parser: Knows the present, the zone and the order of day and month.
    ///   - defaultDays: The first and last day of an event whose sentence names no day, such as those chosen in a
    ///     grid. Without them a time alone is today, and a sentence has to say when.
    ///   - system: The calendar by which `every year` counts.
    /// - Throws: ``EventError`` if there is no title or no time, or the sentence can be read in two ways.
    public init(
        parsing text: String, with parser: DateParser, defaultDays: ClosedRange<Day>? = nil,
        system: CalendarSystem = .gregorian
    ) throws(EventError) {
        let sentence = Sentence(text)
        do {
            let clauses = try ClauseFinder(sentence: sentence, parser: parser).clauses()
            changes = try Schedule(clauses, parser: parser, defaultDays: defaultDays, system: system).changes()
            title = sentence.text(without: clauses.map(\.words))
            readings = clauses.map { Reading(words: sentence.text(of: $0.words), role: $0.meaning.role) }
        } catch {
            throw error as? EventError ?? EventError(.invalidEdit, "\(error)")
        }

        guard !title.isEmpty else {
            throw EventError(.invalidEdit, "\(text.quoted) has no title; say what happens, as in \"Lunch friday noon\"")
        }
    }
}

extension EventError {
    /// Words that may say when, or may belong to the title.
    static func unclear(_ problem: String, remedy: String) -> EventError {
        EventError(.invalidEdit, "\(problem); \(remedy), or put words of the title in double quotes")
    }
}

/// The words of a quick entry.
struct Sentence {
    struct Word {
        /// As it stands in a title.
        var typed: String
        /// In lower case, without the punctuation around it. It is empty for words in quotes, so that they match nothing.
        var key: String
    }

    private static let quotes: Set<Character> = ["\"", "“", "”"]
    private static let punctuation: Set<Character> = [",", ";", ".", ":", "!", "?", "(", ")"]
    private static let separators: Set<Character> = [",", ";", ":", "-", "–", "—", " "]
    private static let numbers = [
        "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    ]

    private(set) var words: [Word] = []

    init(_ text: String) {
        var rest = text.drop(while: \.isWhitespace)
        while let first = rest.first {
            if Self.quotes.contains(first), let close = rest.dropFirst().firstIndex(where: Self.quotes.contains) {
                let tail = rest[close...].dropFirst().prefix { !$0.isWhitespace }
                words.append(Word(typed: String(rest[..<close].dropFirst() + tail), key: ""))
                rest = rest[tail.endIndex...]
            } else {
                let word = rest.prefix { !$0.isWhitespace }
                append(String(word))
                rest = rest[word.endIndex...]
            }
            rest = rest.drop(while: \.isWhitespace)
        }
    }

    /// The key of a word, or an empty one beyond either end.
    subscript(index: Int) -> String {
        words.indices.contains(index) ? words[index].key : ""
    }

    /// The key, with digits for a small number that is spelled out.
    func inDigits(_ index: Int) -> String {
        Self.numbers.firstIndex(of: self[index]).map { String($0 + 1) } ?? self[index]
    }

    func isCapitalized(_ index: Int) -> Bool {
        words.indices.contains(index) && words[index].typed.first?.isUppercase == true
    }

    /// The keys of so many words, with spaces between them.
    func keys(_ index: Int, count: Int) -> String {
        (index..<(index + count)).map { self[$0] }.joined(separator: " ")
    }

    func text(of range: Range<Int>) -> String {
        let text = words[range.clamped(to: words.indices)].map(\.typed).joined(separator: " ")
        return Self.withoutPunctuation(text)
    }

    /// What is left, without the commas and dashes that set it off from the rest.
    func text(without ranges: [Range<Int>]) -> String {
        let taken = Set(ranges.joined())
        let runs = words.indices.split(whereSeparator: taken.contains)

        let parts = runs.map { run in
            var kept = run.map { words[$0].typed }[...]
            if kept.first?.allSatisfy(Self.separators.contains) == true {
                kept.removeFirst()
            }
            return kept.joined(separator: " ").droppingSuffix(of: Self.separators)
        }
        return parts.filter { !$0.isEmpty }.joined(separator: " ")
    }

    private mutating func append(_ typed: String) {
        var key = Self.withoutPunctuation(typed.lowercased())
        key = key.replacing("–", with: "-").replacing("’", with: "'")
        key = key.replacing("a.m", with: "am").replacing("p.m", with: "pm")

        // In "May 5 pm" the number belongs to the time.
        let endsTime = key == "am" || key == "pm" || key.hasPrefix("am-") || key.hasPrefix("pm-")
        guard endsTime, self[words.count - 1].utf8.last?.isDigit == true else {
            words.append(Word(typed: typed, key: key))
            return
        }
        words[words.count - 1].typed += " " + typed
        words[words.count - 1].key += key
    }

    private static func withoutPunctuation(_ text: String) -> String {
        text.drop(while: punctuation.contains).droppingSuffix(of: punctuation)
    }
}

extension StringProtocol {
    fileprivate func droppingSuffix(of characters: Set<Character>) -> String {
        String(dropLast(reversed().prefix(while: characters.contains).count))
    }
}
