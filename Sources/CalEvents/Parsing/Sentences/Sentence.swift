import CalSupport

/// The words of a quick entry.
struct Sentence {
    struct Word {
        /// As it stands in a title.
        var typed: String
        /// In lower case, without the punctuation around it. It is empty for words in quotes, which so match nothing.
        var key: String
    }

    private static let quotes: Set<Character> = ["\"", "“", "”"]
    private static let punctuation: Set<Character> = [",", ";", ".", ":", "!", "?", "(", ")"]
    private static let separators: Set<Character> = [",", ";", ":", "-", "–", "—", " "]
    private static let numbers: [String] = [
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
        guard words.indices.contains(index) else { return "" }
        return words[index].key
    }

    /// The key, with digits for a small number that is spelled out.
    func inDigits(_ index: Int) -> String {
        guard let position = Self.numbers.firstIndex(of: self[index]) else { return self[index] }
        return String(position + 1)
    }

    func isCapitalized(_ index: Int) -> Bool {
        words.indices.contains(index) && words[index].typed.first?.isUppercase == true
    }

    func keys(_ range: Range<Int>) -> String {
        range.map { self[$0] }.joined(separator: " ")
    }

    func text(of range: Range<Int>) -> String {
        let text = words[range.clamped(to: words.indices)].map(\.typed).joined(separator: " ")
        return Self.trimming(Self.punctuation, from: text)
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

            var text = kept.joined(separator: " ")
            while text.last.map(Self.separators.contains) == true {
                text.removeLast()
            }
            return text
        }
        return parts.filter { !$0.isEmpty }.joined(separator: " ")
    }

    private mutating func append(_ typed: String) {
        var key = Self.trimming(Self.punctuation, from: typed.lowercased())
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

    private static func trimming(_ characters: Set<Character>, from text: String) -> String {
        var rest = text.drop(while: characters.contains)
        while rest.last.map(characters.contains) == true {
            rest.removeLast()
        }
        return String(rest)
    }
}
