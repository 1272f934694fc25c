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

    /// Reads a sentence in English, in which months, weekdays and dates may also be written as the locale does.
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
        try self.init(text, parser: parser, defaultDays: defaultDays, system: system, isToDo: false)
    }

    fileprivate init(
        _ text: String, parser: DateParser, defaultDays: ClosedRange<Day>?, system: CalendarSystem, isToDo: Bool
    ) throws(EventError) {
        let vocabulary = parser.vocabulary
        let sentence = Sentence(text, vocabulary: vocabulary)
        do {
            let finder = ClauseFinder(sentence: sentence, parser: parser, isToDo: isToDo)
            let clauses = try finder.clauses(localNames: vocabulary.names)
            guard !isToDo || !clauses.isEmpty else {
                (title, changes, readings) = (text, TypedChanges(), [])
                return
            }

            let hint = Clause.PartOfDay(suggestedBy: sentence)
            changes = try Schedule(clauses, hint: hint, parser: parser, defaultDays: defaultDays, system: system)
                .changes()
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

extension ToDoChanges {
    /// A new to-do as one sentence: `Call mum friday 5pm`. One that says no time is all title.
    ///
    /// - Throws: ``EventError`` if there is no title, or the sentence can be read in two ways.
    public init(parsing text: String, with parser: DateParser, system: CalendarSystem = .gregorian) throws(EventError) {
        let entry = try QuickEntry(text, parser: parser, defaultDays: nil, system: system, isToDo: true)
        let times = entry.changes.times
        guard times.end == nil else { throw .unclear("a to-do is due at one time", remedy: "give only that") }

        self.init(summary: entry.title, due: times.start.map(Due.at), repetition: entry.changes.repetition)
        alarms = entry.changes.details.alarms?.map(\.countedFromEnd)
    }
}

extension EventError {
    /// Words that may say when, or may belong to the title.
    static func unclear(_ problem: String, remedy: String) -> EventError {
        EventError(.invalidEdit, "\(problem); \(remedy), or put words of the title in double quotes")
    }
}
