import CalDates
import CalSupport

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

    private static let synonyms = [
        "tmrw": "tomorrow", "tmr": "tomorrow", "tmw": "tomorrow", "tonite": "tonight", "weds": "wednesday",
        "biweekly": "fortnightly", "bi-weekly": "fortnightly", "everyday": "daily", "til": "until", "till": "until",
        "thru": "through", "2moro": "tomorrow", "2morrow": "tomorrow", "tomoz": "tomorrow", "2nite": "tonight",
    ]
    /// Words of other languages that stand before a day or a time, by the English word for them. Locales have no such data.
    private static let leadingWords: [String: Set<String>] = [
        "every": ["jeden", "jede", "chaque", "elke", "iedere", "cada", "ogni", "varje", "hver"],
        "next": ["nächsten", "nächster", "kommenden", "volgende", "próximo", "prossimo", "nästa"],
        "at": ["um", "à", "om", "às", "alle", "kl"], "on": ["am", "le", "op", "el"], "to": ["bis", "tot"],
    ]
    /// What follows a time on a clock of 24 hours.
    private static let clockWords: Set = ["uhr", "uur", "heures"]

    private(set) var words: [Word] = []

    init(_ text: String, vocabulary: DateParser.Vocabulary) {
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
        translate(from: vocabulary)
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

        key = Self.synonyms[key] ?? key
        if key.first?.isNumber == true, key.hasSuffix("ish") {
            key = key.dropLast("ish".count).droppingSuffix(of: ["-"])
        }

        let previous = self[words.count - 1]
        let weekdays = key.fields(separatedBy: "/")
        if weekdays.count > 1, weekdays.allSatisfy(ClauseFinder.isWeekday) {
            key = weekdays.joined(separator: ",")
        } else if Self.clockWords.contains(key), let time = Self.clockTime(previous, separator: ":") {
            words[words.count - 1] = Word(typed: words[words.count - 1].typed + " " + typed, key: time)
            return
        } else if key.contains("h"), !["for", "in", "me"].contains(previous), !ClauseFinder.looksLikeTime(previous) {
            // "14h30" is a time, and "2h" a length.
            let times = key.fields(separatedBy: "-").map { Self.clockTime($0, separator: "h") }
            if let start = times[0], start >= "06", !times.contains(nil) {
                key = times.compactMap(\.self).joined(separator: "-")
            }
        }

        // In "May 5 pm" the number belongs to the time.
        let endsTime = key == "am" || key == "pm" || key.hasPrefix("am-") || key.hasPrefix("pm-")
        guard endsTime, self[words.count - 1].utf8.last?.isDigit == true else {
            words.append(Word(typed: typed, key: key))
            return
        }
        words[words.count - 1].typed += " " + typed
        words[words.count - 1].key += key
    }

    /// Gives the locale's words the keys of the English ones.
    private mutating func translate(from vocabulary: DateParser.Vocabulary) {
        for index in words.indices {
            let precedesNumber = self[index + 1].first?.isNumber == true
            let short = precedesNumber ? vocabulary.shortWeekdays[words[index].key] : nil
            words[index].key = vocabulary.names[words[index].key] ?? short ?? words[index].key

            if ClauseFinder.isMonth(self[index]), self[index - 1] == "de" {
                words[index - 1].key = "of"
            }

            let saysWhen = ClauseFinder.isWeekday(self[index]) || self[index].first?.isNumber == true
            if saysWhen, !vocabulary.names.isEmpty,
                let english = Self.leadingWords.first(where: { $0.value.contains(self[index - 1]) })?.key
            {
                words[index - 1].key = english
            }
        }
    }

    /// `9h`, `14h30` or `9:30` as `HH:MM`, which leaves no doubt about the half of the day.
    private static func clockTime(_ text: String, separator: Unicode.Scalar) -> String? {
        let fields = text.fields(separatedBy: separator)
        let minutes = fields.count == 2 && !fields[1].isEmpty ? fields[1] : "00"
        guard fields.count <= 2, ClauseFinder.isBareHour(fields[0]), minutes.utf8.count == 2,
            Int(digits: minutes.utf8) != nil
        else { return nil }
        return Int(fields[0]).map { $0.padded(to: 2) + ":" + minutes }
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
