import CalSupport
import Foundation

/// Terms that an event or a to-do must all pass, as a person types them.
///
/// ```swift
/// let work = try store.filtered(by: EventFilter(parsing: "category:work -stand-up"))
/// print(try work.agenda(for: week, in: berlin).occurrences.map(\.summary))
/// ```
///
/// A word is looked for as in a search. The other terms are `category:NAME`, `with:PERSON`, `is:unanswered`,
/// `is:tentative` and `is:repeating`. A leading `-` negates a term, and double quotes join words.
public struct EventFilter: Hashable, Sendable, CustomStringConvertible {
    private enum State: String, CaseIterable {
        case unanswered, tentative, repeating
    }

    private enum Test: Hashable {
        case text(SearchQuery)
        case category(SearchQuery)
        case person(SearchQuery)
        case state(State)
    }

    private struct Term: Hashable {
        let test: Test
        let isNegated: Bool
    }

    /// The text that it was read from.
    public let description: String

    private let terms: [Term]

    /// Reads a filter. An empty one lets everything pass.
    ///
    /// - Throws: ``EventError`` for an unknown key or state, a key without a value, or a quote that is not closed.
    public init(parsing text: String) throws(EventError) {
        var isQuoted = false
        let words = text.split { character in
            isQuoted = isQuoted != (character == "\"")
            return character.isWhitespace && !isQuoted
        }
        guard !isQuoted else { throw EventError(.unreadableFilter, "the filter has an odd double quote; close it") }

        description = text
        terms = try words.map(Self.term)
    }

    private static func term(_ word: Substring) throws(EventError) -> Term {
        let isNegated = word.count > 1 && word.hasPrefix("-")
        let word = word.dropFirst(isNegated ? 1 : 0)
        let key = word.prefix { $0.isASCII && $0.isLetter }
        let hasKey = !key.isEmpty && word.dropFirst(key.count).hasPrefix(":") && !word.contains("://")
        let value = word.dropFirst(hasKey ? key.count + 1 : 0).filter { $0 != "\"" }
        let query = SearchQuery(allOf: [String(value)])
        guard !query.isEmpty else {
            throw EventError(
                .unreadableFilter, "\(String(word).quoted) has nothing to look for; write it like category:work")
        }

        switch hasKey ? key.lowercased() : nil {
        case nil: return Term(test: .text(query), isNegated: isNegated)
        case "category": return Term(test: .category(query), isNegated: isNegated)
        case "with": return Term(test: .person(query), isNegated: isNegated)
        case "is":
            guard let state = State(rawValue: value.lowercased()) else {
                let states = State.allCases.map { "is:" + $0.rawValue }
                throw EventError(.unreadableFilter, "unknown state \(String(word).quoted); use \(states.listed("or"))")
            }
            return Term(test: .state(state), isNegated: isNegated)
        case let key?:
            throw EventError(
                .unreadableFilter,
                "unknown key \(key.quoted); use category:, with: or is:, or put the word in double quotes")
        }
    }

    /// Whether an event passes. An override counts as repeating.
    public func matches(_ event: Event) -> Bool {
        passes { test in
            switch test {
            case .text(let query): query.matches(event)
            case .category(let query): event.categories.contains(where: query.equals)
            case .person(let query):
                query.matches(fields: (event.attendees + [event.organizer]).flatMap { [$0?.name, $0?.email] })
            case .state(.unanswered): event.organizer != nil && event.ownAnswer == .needsAction
            case .state(.tentative): event.status == .tentative || event.ownAnswer == .tentative
            case .state(.repeating): event.repeats || event.recurrenceID != nil
            }
        }
    }

    /// Whether a to-do passes. It has no people, and is neither unanswered nor tentative.
    public func matches(toDo: ToDo) -> Bool {
        passes { test in
            switch test {
            case .text(let query): query.matches(toDo: toDo)
            case .category(let query): toDo.categories.contains(where: query.equals)
            case .state(.repeating): toDo.repeats
            case .person, .state: false
            }
        }
    }

    /// Whether something passes that has no text and no state, as a busy period.
    var passesBlanks: Bool { passes { _ in false } }

    private func passes(_ holds: (Test) -> Bool) -> Bool {
        terms.allSatisfy { holds($0.test) != $0.isNegated }
    }
}
